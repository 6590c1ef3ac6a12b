//! When a bot takes a person's turns.

use zugzwang_files::refuse;

use super::{
    Lobby, own,
    player::{Kind, StandIn},
};
use crate::Refusal;

impl Lobby {
    /// Whether this is a person with a place, who takes their own turns.
    pub fn is_playing(&self, player: usize) -> bool {
        self.stand_in(player) == Some(StandIn::None)
    }

    /// Whether a bot plays for this person until they connect again.
    pub fn is_lost(&self, player: usize) -> bool {
        self.stand_in(player) == Some(StandIn::LostConnection)
    }

    /// The person whose turn the game is waiting for, if they take their own.
    pub fn awaited(&self) -> Option<usize> {
        let seated = &self.room.as_ref()?.seated;
        let player = self.places[seated.player_at(seated.game.to_move()?)];
        self.is_playing(player).then_some(player)
    }

    /// Has a bot stand in for a person who can no longer be reached.
    pub fn lose(&mut self, player: usize) {
        if self.is_playing(player) {
            self.set_stand_in(player, StandIn::LostConnection);
        }
    }

    /// Gives a person who was lost their turns back.
    pub fn welcome_back(&mut self, player: usize) {
        if self.is_lost(player) {
            self.set_stand_in(player, StandIn::None);
        }
    }

    pub(super) fn ask_for_stand_in(
        &mut self,
        yours: &[usize],
        player: usize,
        on: bool,
    ) -> Result<(), Refusal> {
        self.check_is_person(player)?;
        if self.place_of(player).is_none() {
            refuse!("{} has no seat for a bot to play", self.name_of(player));
        }
        if !on {
            self.set_stand_in(own(yours, player)?, StandIn::None);
            return Ok(());
        }
        if !yours.contains(&player) {
            self.check_host(yours, "have a bot stand in for someone else")?;
        }
        // Someone who is lost stays so, and gets their turns back by connecting.
        if self.is_playing(player) {
            self.set_stand_in(player, StandIn::Asked);
        }
        Ok(())
    }

    /// A stand-in plays so that others need not wait. With nobody to wait, the game waits.
    pub(super) fn is_paused(&self) -> bool {
        !self.places.iter().any(|&player| self.is_playing(player))
    }

    /// `None` unless this is a person with a place.
    pub(super) fn stand_in(&self, player: usize) -> Option<StandIn> {
        match self.players[player].kind {
            Kind::Person { stand_in } => Some(stand_in),
            _ => None,
        }
    }

    pub(super) fn set_stand_in(&mut self, player: usize, stand_in: StandIn) {
        if self.stand_in(player) == Some(stand_in) {
            return;
        }
        self.players[player].kind = Kind::Person { stand_in };
        let name = self.name_of(player);
        self.notify(match stand_in {
            StandIn::None => format!("{name} is back."),
            _ if self.is_paused() => format!("{name} is away, and the game waits."),
            StandIn::LostConnection => format!("{name} cannot be reached, so a bot stands in."),
            StandIn::Asked => format!("A bot stands in for {name}."),
        });
    }
}
