//! A lobby as one device sees it.

use serde::Serialize;
use zugzwang_env::{HandSize, Seat};

use super::{ChatLine, Ending, Lobby, Scoreboard, player::Kind};
use crate::{HonestRemarks, Room, Scene, Score};

/// All that a caller may see of a lobby.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct LobbyState {
    /// Goes up with every change, but for who is connected.
    pub revision: u64,
    /// By player.
    pub players: Vec<PlayerState>,
    /// The player at each place.
    pub places: [usize; Seat::COUNT],
    /// The player who deals first and fills the places.
    pub host: Option<usize>,
    /// The players that the caller is. A spectator is none.
    pub yours: Vec<usize>,
    /// The number of deals so far.
    pub game: u64,
    /// That of the present game, or else of the first.
    pub hand_size: HandSize,
    /// How the evening stands.
    pub evening: Scoreboard,
    /// Whether every person with a place is away, so that no bot stands in for them.
    pub is_paused: bool,
    /// The latest lines, the oldest first.
    pub chat: Vec<ChatLine>,
    /// What everyone may see of the game; none before the first deal.
    pub scene: Option<Scene>,
    /// What each of `yours` who has a seat in that game may see, in that order.
    pub scenes: Vec<Scene>,
    /// What each of them could say without lying, until the game is over.
    pub honest: Vec<HonestRemarks>,
    /// The latest game that was finished, even if another has begun.
    pub ending: Option<EndingState>,
}

/// A finished game as one device sees it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct EndingState {
    /// Its number among the deals.
    pub game: u64,
    /// It says "you" if the caller had one seat, and otherwise names everybody.
    pub scene: Scene,
    /// The seats that the caller had.
    pub yours: Vec<Seat>,
    /// The place of each seat.
    pub places: [usize; Seat::COUNT],
    /// The evening as this game left it.
    pub evening: Scoreboard,
}

/// One person or bot.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct PlayerState {
    /// What they are.
    pub kind: PlayerKind,
    /// A bot and an open place go by the name of a bird.
    pub name: String,
    /// A bot's agent as it was chosen, so that a character stays "character".
    pub agent: Option<String>,
    /// Where the player sits in the present game.
    pub seat: Option<Seat>,
    /// Whether this is a person who waits, and gets a place at the next deal.
    pub is_promised: bool,
    /// Whether this is a person who has the table open.
    pub connected: bool,
    /// Whether this is a person for whom a bot is playing.
    pub stand_in: bool,
}

/// What a player is. The first three have a place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub enum PlayerKind {
    /// Someone who has sat down.
    Person,
    /// It waits for a person, and a bot plays it meanwhile.
    Open,
    /// A bot that was chosen for it.
    Bot,
    /// A person who has asked for a place.
    Waiting,
    /// A person who has left, or a bot that has made way for one.
    Gone,
}

impl Lobby {
    /// The lobby as it is seen by a caller who is the players in `yours`, while the people in
    /// `connected` have it open.
    pub fn state(&self, yours: &[usize], connected: &[usize]) -> LobbyState {
        let player_state = |player| self.player_state(player, connected.contains(&player));
        let mut state = LobbyState {
            revision: self.revision,
            players: (0..self.players.len()).map(player_state).collect(),
            places: self.places,
            host: self.host,
            yours: yours.into(),
            game: self.game,
            hand_size: self.rules.hand_size,
            evening: self.scoreboard(),
            is_paused: self.is_paused(),
            chat: self.chat.lines(),
            scene: None,
            scenes: Vec::new(),
            honest: Vec::new(),
            ending: self
                .ending
                .as_ref()
                .map(|ending| self.ending_state(ending, yours)),
        };
        if let Some(room) = self.room_in_play() {
            state.scene = Some(self.scene(room, None));
            for seat in yours.iter().filter_map(|&player| self.seat_of(player)) {
                state.scenes.push(self.scene(room, Some(seat)));
                state
                    .honest
                    .push(HonestRemarks::of(&room.seated.game.view(seat)));
            }
        } else if let Some(ending) = &self.ending {
            state.scene = Some(self.last_scene(ending, None));
            let own_scene = |seat| self.last_scene(ending, Some(seat));
            state.scenes = ending.seats_of(yours).into_iter().map(own_scene).collect();
        }
        state
    }

    fn scene(&self, room: &Room, reader: Option<Seat>) -> Scene {
        let sitters = Seat::ALL.map(|seat| self.player_at(seat));
        Scene {
            // The room knows which character each is. Until the end, people know only what they chose.
            bots: sitters.map(|player| self.players[player].agent().map(String::from)),
            score: self.score_of(sitters),
            ..Scene::of(room, &self.names(room, reader))
        }
    }

    fn last_scene(&self, ending: &Ending, reader: Option<Seat>) -> Scene {
        let recorded = ending.game.recorded(reader).expect("the game was played");
        let bots = ending.game.bots.clone();
        Scene {
            practice: ending.game.practice,
            score: self.score_of(ending.sitters),
            remarks: Vec::new(),
            reveal: Some(recorded.reveal()),
            ..Scene::of_game(&recorded.replay.game, bots, &recorded.names())
        }
    }

    fn ending_state(&self, ending: &Ending, yours: &[usize]) -> EndingState {
        let yours = ending.seats_of(yours);
        let reader = yours.first().filter(|_| yours.len() == 1);
        EndingState {
            game: ending.number,
            scene: self.last_scene(ending, reader.copied()),
            yours,
            places: Seat::ALL.map(|seat| seat.distance_from(ending.seat)),
            evening: ending.evening.clone(),
        }
    }

    fn score_of(&self, sitters: [usize; Seat::COUNT]) -> Score {
        let tallies = sitters.map(|player| self.players[player].tally);
        Score {
            wins: tallies.map(|tally| tally.wins),
            duck_wins: self.evening.duck_wins,
            abandoned: self.evening.abandoned,
            payoffs: tallies.map(|tally| tally.points),
        }
    }

    fn player_state(&self, number: usize, connected: bool) -> PlayerState {
        let player = &self.players[number];
        PlayerState {
            kind: match player.kind {
                Kind::Person { .. } => PlayerKind::Person,
                Kind::Open => PlayerKind::Open,
                Kind::Bot { .. } => PlayerKind::Bot,
                Kind::Waiting { .. } => PlayerKind::Waiting,
                Kind::Left | Kind::Benched => PlayerKind::Gone,
            },
            name: player.name.clone(),
            agent: player.agent().map(String::from),
            seat: self.room.as_ref().and(self.seat_of(number)),
            is_promised: matches!(player.kind, Kind::Waiting { promised: Some(_) }),
            connected,
            stand_in: self.stand_in(number).is_some() && !self.is_playing(number),
        }
    }
}

impl Ending {
    fn seats_of(&self, players: &[usize]) -> Vec<Seat> {
        let seat_of = |player| {
            Seat::ALL
                .into_iter()
                .find(|seat| self.sitters[seat.index()] == player)
        };
        players.iter().copied().filter_map(seat_of).collect()
    }
}
