//! A lobby as it is stored. These fields are part of the stored formats.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use zugzwang_agent::SeatedGame;
use zugzwang_env::{Game, HandSize, Record, Rules, Seat, Seed, Vocabulary};
use zugzwang_files::{InputError, refuse};

use super::{
    Chat, Ending, Evening, Lobby, MOST_PLAYERS, Player, Roster,
    player::{Kind, Tally},
};
use crate::{Occupant, Room, Score, points::Handover};

/// All of a lobby, every hand included. Format 1 knew only four players, each at a place of their
/// own, and had no evening: its room kept the score.
#[derive(Serialize, Deserialize)]
pub struct SavedLobby {
    #[serde(alias = "places")]
    players: Vec<Player>,
    /// The player at each place.
    #[serde(default = "first_four")]
    seated: [usize; Seat::COUNT],
    host: Option<usize>,
    /// Where place 0 is.
    seat: Seat,
    hand_size: HandSize,
    #[serde(default = "first_vocabulary")]
    vocabulary: Vocabulary,
    next_seed: u64,
    room: Option<SavedRoom>,
    game: u64,
    #[serde(default)]
    evening: Evening,
    ending: Option<Ending>,
    chat: Chat,
    revision: u64,
}

fn first_four() -> [usize; Seat::COUNT] {
    [0, 1, 2, 3]
}

fn first_vocabulary() -> Vocabulary {
    Vocabulary::V1
}

#[derive(Serialize, Deserialize)]
struct SavedRoom {
    /// By place: the agent that plays this game, or none for a person.
    bots: [Option<String>; Seat::COUNT],
    record: Record,
    /// The turn in progress. A record alone cannot say that a stuck seat has yet to speak.
    turn: usize,
    seed: u64,
    /// Only in format 1.
    #[serde(skip_serializing)]
    score: Option<Score>,
    #[serde(default)]
    handovers: Vec<Handover>,
    practice: bool,
    revision: u64,
}

impl Lobby {
    /// What to store.
    pub fn save(&self) -> SavedLobby {
        SavedLobby {
            players: self.players.clone(),
            seated: self.places,
            host: self.host,
            seat: self.seat,
            hand_size: self.rules.hand_size,
            vocabulary: self.rules.vocabulary,
            next_seed: self.next_seed.to_bits(),
            room: self.room.as_ref().map(SavedRoom::of),
            game: self.game,
            evening: self.evening.clone(),
            ending: self.ending.clone(),
            chat: self.chat.clone(),
            revision: self.revision,
        }
    }

    /// The lobby as it was saved, with its bots taken from `roster`.
    pub fn restore(saved: SavedLobby, roster: Arc<Roster>) -> Result<Self, InputError> {
        let sitters = saved.ending.iter().flat_map(|ending| ending.sitters);
        let mut named = saved.seated.into_iter().chain(saved.host).chain(sitters);
        let count = saved.players.len();
        if count > MOST_PLAYERS || named.any(|player| player >= count) {
            refuse!("it names a player that it does not have");
        }
        if let Some(ending) = &saved.ending {
            ending.game.recorded(None)?;
        }
        let score_by_place = saved.room.as_ref().and_then(|room| room.score);
        let room = saved.room.map(|room| room.restore(saved.seat, &roster));
        let mut lobby = Self {
            roster,
            players: saved.players,
            places: saved.seated,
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
            evening: saved.evening,
            ending: saved.ending,
            chat: saved.chat,
            has_failed: Default::default(),
            revision: saved.revision,
        };
        if let Some(score) = score_by_place {
            lobby.take_over(score);
        }
        lobby.replace_missing_bots();
        Ok(lobby)
    }

    /// Makes the score of format 1 that of an evening with no limit of deals.
    fn take_over(&mut self, score: Score) {
        let deals = score.wins.iter().sum::<u64>() + score.duck_wins;
        self.evening.played = deals;
        self.evening.duck_wins = score.duck_wins;
        self.evening.abandoned = score.abandoned;
        for (place, player) in self.places.into_iter().enumerate() {
            let (wins, points) = (score.wins[place], score.payoffs[place]);
            self.players[player].tally = Tally {
                deals,
                wins,
                points,
            };
        }
        self.keep_ending();
    }

    /// An agent from a file is on offer only while the table is started with that file.
    fn replace_missing_bots(&mut self) {
        for player in &mut self.players {
            let Kind::Bot { agent } = &mut player.kind else {
                continue;
            };
            if !self.roster.has(agent) {
                let name = &player.name;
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
            score: None,
            handovers: room.handovers.clone(),
            practice: room.practice,
            revision: room.revision,
        }
    }

    fn restore(self, first_seat: Seat, roster: &Roster) -> Result<Room, InputError> {
        let seed = Seed::from_bits(self.seed);
        let occupants = std::array::from_fn(|place| match &self.bots[place] {
            Some(agent) => roster.occupant(agent, place, seed),
            None => Occupant::Person,
        });
        let seats = std::array::from_fn(|place| first_seat.after(place));
        let game = self.game()?;
        let mut room = Room::around(occupants, SeatedGame { game, seats, seed });
        room.handovers = self.handovers;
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
