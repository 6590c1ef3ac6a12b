//! A party as one device sees it.

use serde::Serialize;
use zugzwang_env::{HandSize, Seat, Vocabulary};

use super::{ChatLine, Party, places::FilledBy};
use crate::{Room, Scene};

/// All that a caller may see of a party.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct PartyState {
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
    #[cfg_attr(feature = "ts", ts(type = "number"))]
    pub hand_size: HandSize,
    #[cfg_attr(feature = "ts", ts(type = "number"))]
    pub vocabulary: Vocabulary,
    /// The latest lines, the oldest first.
    pub chat: Vec<ChatLine>,
    /// What everyone may see of the game; none before the first deal.
    pub scene: Option<Scene>,
    /// What each of `yours` may see, in that order; empty before the first deal.
    pub scenes: Vec<Scene>,
}

/// Who fills one place.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct PlayerState {
    pub kind: PlayerKind,
    pub name: String,
    /// A bot's agent as it was chosen, so that a character stays "character".
    pub agent: Option<String>,
    /// Where the player sits in the present game.
    #[cfg_attr(feature = "ts", ts(type = "Seat | null"))]
    pub seat: Option<Seat>,
    /// Whether this is a person who has the table open.
    pub connected: bool,
    /// Whether this is a person for whom a bot is playing.
    pub stand_in: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub enum PlayerKind {
    Person,
    Open,
    Bot,
}

impl Party {
    /// The party as it is seen by a caller who is the players in `yours`.
    pub fn state(&self, yours: &[usize], connected: [bool; Seat::COUNT]) -> PartyState {
        let mut scenes = Vec::new();
        if let Some(room) = &self.room {
            for &player in yours {
                scenes.push(self.scene(room, Some(room.seat_of(player))));
            }
        }
        PartyState {
            revision: self.revision,
            players: std::array::from_fn(|player| self.player_state(player, connected[player])),
            host: self.host,
            yours: yours.into(),
            game: self.game,
            hand_size: self.options.hand_size,
            vocabulary: self.options.vocabulary,
            chat: self.chat.lines(),
            scene: self.room.as_ref().map(|room| self.scene(room, None)),
            scenes,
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
