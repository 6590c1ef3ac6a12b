//! A new lobby.

use std::sync::Arc;

use zugzwang_env::{Rules, Seat, Seed};
use zugzwang_files::refuse;

use super::{
    Chat, Lobby, Plan, PlayerChoice, Roster,
    evening::{Evening, USUAL_DEALS},
    player::{BIRDS, Kind, Player},
    text::checked_name,
};
use crate::{Refusal, recorded::Recorded};

impl Lobby {
    /// Fills the places as `plan` says, with the first as host. It deals from `seed` at once, unless
    /// a place is left open for a friend.
    pub fn open(plan: &Plan, roster: Arc<Roster>, seed: Seed) -> Result<Self, Refusal> {
        if !matches!(plan.players[0], PlayerChoice::Person { .. }) {
            refuse!("the first player is the host, and must be a person");
        }
        let bird = |place: usize| Player::new(BIRDS[place].into(), Kind::Open);
        let mut lobby = Self {
            players: (0..Seat::COUNT).map(bird).collect(),
            places: [0, 1, 2, 3],
            host: Some(0),
            rules: Rules {
                hand_size: plan.hand_size.unwrap_or_default(),
                ..roster.rules()
            },
            seat: plan.seat.unwrap_or(Seat::ALL[0]),
            roster,
            next_seed: seed,
            room: None,
            game: 0,
            evening: Evening::of(plan.deals.unwrap_or(USUAL_DEALS))?,
            ending: None,
            chat: Chat::default(),
            has_failed: Default::default(),
            revision: 0,
        };
        for (place, choice) in plan.players.iter().enumerate() {
            if let PlayerChoice::Person { name } = choice {
                lobby.name(place, name)?;
                lobby.players[place].kind = Kind::PLAYING;
            } else {
                lobby.refill(place, choice)?;
            }
        }

        let awaits_friends = lobby.open_places().next().is_some();
        match &plan.replay {
            Some(_) if awaits_friends => refuse!("a replay starts at once; fill the open seats"),
            Some(record) => {
                let recorded: Recorded = record.parse()?;
                lobby.seat_as_in(&recorded);
                lobby.deal_for_practice(*recorded.replay.game.deal(), seed);
            }
            None if awaits_friends => {}
            None => lobby.deal_new_cards(),
        }
        Ok(lobby)
    }

    /// Gives the bots the names and the agents of a record, as far as this table allows them. A
    /// person who is back at their own seat gets their name too.
    fn seat_as_in(&mut self, recorded: &Recorded) {
        for place in 0..Seat::COUNT {
            let seat = self.seat.after(place);
            let is_bot = !self.players[place].is_person();
            if let Some(agent) = recorded
                .agent(seat)
                .filter(|agent| is_bot && self.roster.has(agent))
            {
                let agent = agent.into();
                self.players[place].kind = Kind::Bot { agent };
            }
            let name = recorded.name(seat).and_then(|name| checked_name(name).ok());
            if let Some(name) = name.filter(|_| is_bot || recorded.own_seat() == Some(seat)) {
                let is_taken = |other: usize| other < place || self.players[other].is_person();
                if !self.player_called(&name).is_some_and(is_taken) {
                    self.name(place, &name).expect("the name is good, and free");
                }
            }
        }
    }
}
