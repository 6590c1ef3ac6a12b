//! A lobby as it is stored. These fields are part of the stored formats.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use zugzwang_agent::SeatedGame;
use zugzwang_env::{Game, HandSize, Record, Rules, Seat, Seed, Vocabulary};
use zugzwang_files::{InputError, refuse};

use super::{Chat, Lobby, Place, Roster, place::FilledBy};
use crate::{Occupant, Room, Score};

/// All of a lobby, every hand included.
#[derive(Serialize, Deserialize)]
pub struct SavedLobby {
    places: [Place; Seat::COUNT],
    host: Option<usize>,
    /// Where player 0 sits.
    seat: Seat,
    hand_size: HandSize,
    #[serde(default = "first_vocabulary")]
    vocabulary: Vocabulary,
    next_seed: u64,
    room: Option<SavedRoom>,
    game: u64,
    chat: Chat,
    revision: u64,
}

fn first_vocabulary() -> Vocabulary {
    Vocabulary::V1
}

#[derive(Serialize, Deserialize)]
struct SavedRoom {
    /// By player: the agent that plays this game, or none for a person.
    bots: [Option<String>; Seat::COUNT],
    record: Record,
    /// The turn in progress. A record alone cannot say that a stuck seat has yet to speak.
    turn: usize,
    seed: u64,
    score: Score,
    practice: bool,
    revision: u64,
}

impl Lobby {
    /// What to store.
    pub fn save(&self) -> SavedLobby {
        SavedLobby {
            places: self.places.clone(),
            host: self.host,
            seat: self.seat,
            hand_size: self.rules.hand_size,
            vocabulary: self.rules.vocabulary,
            next_seed: self.next_seed.to_bits(),
            room: self.room.as_ref().map(SavedRoom::of),
            game: self.game,
            chat: self.chat.clone(),
            revision: self.revision,
        }
    }

    /// The lobby as it was saved, with its bots taken from `roster`.
    pub fn restore(saved: SavedLobby, roster: Arc<Roster>) -> Result<Self, InputError> {
        if saved.host.is_some_and(|host| host >= Seat::COUNT) {
            refuse!("its host is not one of its players");
        }
        let room = saved.room.map(|room| room.restore(saved.seat, &roster));
        let mut lobby = Self {
            roster,
            places: saved.places,
            host: saved.host,
            seat: saved.seat,
            rules: Rules {
                hand_size: saved.hand_size,
                vocabulary: saved.vocabulary,
                ..Rules::default()
            },
            next_seed: Seed::from_bits(saved.next_seed),
            room: room.transpose()?,
            game: saved.game,
            chat: saved.chat,
            has_failed: Default::default(),
            revision: saved.revision,
        };
        lobby.replace_missing_bots();
        Ok(lobby)
    }

    /// An agent from a file is on offer only while the table is started with that file.
    fn replace_missing_bots(&mut self) {
        for place in &mut self.places {
            let FilledBy::Bot { agent } = &mut place.filled_by else {
                continue;
            };
            if !self.roster.has(agent) {
                let name = &place.name;
                self.chat.notify(format!(
                    "{agent} is no longer on offer, so the built-in bot plays for {name}."
                ));
                *agent = "bot".into();
            }
        }
    }
}

impl SavedRoom {
    fn of(room: &Room) -> Self {
        let bot_name = |occupant: &Occupant| occupant.bot_name().map(String::from);
        Self {
            bots: room.occupants.each_ref().map(bot_name),
            record: room.record(),
            turn: room.seated.game.turn(),
            seed: room.seated.seed.to_bits(),
            score: room.score,
            practice: room.practice,
            revision: room.revision,
        }
    }

    fn restore(self, first_seat: Seat, roster: &Roster) -> Result<Room, InputError> {
        let seed = Seed::from_bits(self.seed);
        let occupants = std::array::from_fn(|player| match &self.bots[player] {
            Some(agent) => roster.occupant(agent, player, seed),
            None => Occupant::Person,
        });
        let seats = std::array::from_fn(|player| first_seat.after(player));
        let game = self.game()?;
        let mut room = Room::around(occupants, SeatedGame { game, seats, seed });
        room.score = self.score;
        room.practice = self.practice;
        room.revision = self.revision;
        Ok(room)
    }

    /// The game at the start of the turn in progress. A replay runs on past any stuck seats.
    fn game(&self) -> Result<Game, InputError> {
        let replayed = self.record.replay()?;
        if replayed.turn() == self.turn {
            return Ok(replayed);
        }
        let mut game = Game::new(replayed.rules(), *replayed.deal(), *replayed.roles());
        for moment in replayed.moments() {
            if let Some(action) = moment.action.filter(|_| moment.turn < self.turn) {
                game.apply(action)?;
            }
        }
        Ok(game)
    }
}
