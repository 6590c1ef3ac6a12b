//! One browser tab's games against three bots.

use axum::http::StatusCode;
use zugzwang_env::{Seat, Seed};
use zugzwang_room::{Move, Room};

use crate::{
    offer::Offer,
    payloads::{DealRequest, GameState, TurnRequest},
    refusal::Refusal,
};

/// The person's number among the room's players.
const PERSON: usize = 0;

#[derive(Clone)]
pub(crate) struct Sitting {
    pub id: String,
    pub room: Room,
    /// An index into the offer.
    opponents: usize,
}

impl Sitting {
    pub(crate) fn new(
        id: String,
        seed: Seed,
        request: &DealRequest,
        offer: &Offer,
    ) -> Result<Self, Refusal> {
        let opponents = request.opponents.unwrap_or(0);
        let seat = request.seat.unwrap_or(Seat::ALL[0]);
        let room = Room::starting_at(seat, offer.occupants(opponents)?, seed)?;
        Ok(Self {
            id,
            room,
            opponents,
        })
    }

    /// Where the person sits.
    pub(crate) fn seat(&self) -> Seat {
        self.room.seat_of(PERSON)
    }

    pub(crate) fn state(&self, offer: &Offer) -> GameState {
        GameState {
            id: self.id.clone(),
            offer: offer.names(),
            opponents: self.opponents,
            scene: self.room.scene(self.seat()),
        }
    }

    pub(crate) fn take_turn(&mut self, request: &TurnRequest) -> Result<(), Refusal> {
        self.check_revision(request.revision)?;
        let mut turn = Move::playing(request.card);
        turn.objective = request.objective;
        turn.say = request.say;
        Ok(self.room.take_turn(self.seat(), turn)?)
    }

    pub(crate) fn deal(&mut self, request: &DealRequest, offer: &Offer) -> Result<(), Refusal> {
        if let Some(revision) = request.revision {
            self.check_revision(revision)?;
        }
        if request.same_deal == Some(true) {
            return Ok(self.room.replay_deal()?);
        }
        let opponents = request.opponents.unwrap_or(self.opponents);
        let newcomers = if opponents == self.opponents {
            None
        } else {
            Some(offer.occupants(opponents)?)
        };
        self.room.next_deal(request.seat, newcomers)?;
        self.opponents = opponents;
        Ok(())
    }

    fn check_revision(&self, revision: u64) -> Result<(), Refusal> {
        if revision == self.room.revision() {
            return Ok(());
        }
        let message = "the game has moved on, so this was not played; look again";
        Err(Refusal::new(StatusCode::CONFLICT, message))
    }
}
