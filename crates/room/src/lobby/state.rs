//! A lobby as one device sees it.

use serde::Serialize;
use zugzwang_env::{HandSize, Seat};

use super::{ChatLine, Lobby, place::FilledBy};
use crate::{HonestRemarks, Room, Scene};

/// All that a caller may see of a lobby.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct LobbyState {
    /// Goes up with every change, but for who is connected.
    pub revision: u64,
    /// By player.
    pub players: [PlayerState; Seat::COUNT],
    /// The player who deals first and fills the places.
    pub host: Option<usize>,
    /// The players that the caller is. A spectator is none.
    pub yours: Vec<usize>,
    /// The number of deals so far.
    pub game: u64,
    /// That of the present game, or else of the first.
    pub hand_size: HandSize,
    /// The latest lines, the oldest first.
    pub chat: Vec<ChatLine>,
    /// What everyone may see of the game; none before the first deal.
    pub scene: Option<Scene>,
    /// What each of `yours` may see, in that order; empty before the first deal.
    pub scenes: Vec<Scene>,
    /// What each of them could say without lying, likewise.
    pub honest: Vec<HonestRemarks>,
}

/// Who fills one place.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct PlayerState {
    /// A person, a bot or nobody yet.
    pub kind: PlayerKind,
    /// A bot and an open place go by the name of a bird.
    pub name: String,
    /// A bot's agent as it was chosen, so that a character stays "character".
    pub agent: Option<String>,
    /// Where the player sits in the present game.
    pub seat: Option<Seat>,
    /// Whether this is a person who has the table open.
    pub connected: bool,
    /// Whether this is a person for whom a bot is playing.
    pub stand_in: bool,
}

/// What fills a place.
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
}

impl Lobby {
    /// The lobby as it is seen by a caller who is the players in `yours`.
    pub fn state(&self, yours: &[usize], connected: [bool; Seat::COUNT]) -> LobbyState {
        let mut scenes = Vec::new();
        let mut honest = Vec::new();
        if let Some(room) = &self.room {
            for &player in yours {
                let seat = room.seat_of(player);
                scenes.push(self.scene(room, Some(seat)));
                honest.push(HonestRemarks::of(&room.seated.game.view(seat)));
            }
        }
        LobbyState {
            revision: self.revision,
            players: std::array::from_fn(|player| self.player_state(player, connected[player])),
            host: self.host,
            yours: yours.into(),
            game: self.game,
            hand_size: self.rules.hand_size,
            chat: self.chat.lines(),
            scene: self.room.as_ref().map(|room| self.scene(room, None)),
            scenes,
            honest,
        }
    }

    fn scene(&self, room: &Room, reader: Option<Seat>) -> Scene {
        let mut scene = Scene::of(room, &self.names(room, reader));
        if !scene.over {
            // The room knows which character each is. Until the end, people know only what they chose.
            let chosen_at = |seat| self.places[room.seated.player_at(seat)].agent();
            scene.bots = Seat::ALL.map(|seat| chosen_at(seat).map(String::from));
        }
        scene
    }

    fn player_state(&self, player: usize, connected: bool) -> PlayerState {
        let place = &self.places[player];
        PlayerState {
            kind: match place.filled_by {
                FilledBy::Person { .. } => PlayerKind::Person,
                FilledBy::Open => PlayerKind::Open,
                FilledBy::Bot { .. } => PlayerKind::Bot,
            },
            name: place.name.clone(),
            agent: place.agent().map(String::from),
            seat: self.room.as_ref().map(|room| room.seat_of(player)),
            connected,
            stand_in: self.is_person(player) && !self.is_playing(player),
        }
    }
}
