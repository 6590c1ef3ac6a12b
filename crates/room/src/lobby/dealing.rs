//! Starting a lobby's games.

use zugzwang_env::{Deal, Seed};
use zugzwang_files::refuse;

use super::{DealCommand, Lobby};
use crate::{Code, Occupant, Refusal, Room, Score};

impl Lobby {
    pub(super) fn deal(&mut self, yours: &[usize], command: &DealCommand) -> Result<(), Refusal> {
        self.check_may_deal(yours, command)?;
        if command.same_deal {
            self.deal_again(command)?;
        } else {
            for (player, change) in command.players.iter().flatten().enumerate() {
                if let Some(change) = change {
                    self.refill(player, change)?;
                }
            }
            let next_seat = self.room.as_ref().map_or(self.seat, Room::next_seat);
            self.seat = command.seat.unwrap_or(next_seat);
            self.rules.hand_size = command.hand_size.unwrap_or(self.rules.hand_size);
            self.deal_new_cards();
        }
        if let Some(room) = self.room.as_mut().filter(|_| command.reset_score) {
            room.score = Score::default();
        }
        Ok(())
    }

    pub(super) fn deal_new_cards(&mut self) {
        let seed = self.next_seed;
        self.next_seed = seed.named("next deal");
        self.begin(self.dealt(seed));
    }

    /// Starts a game with the cards of `deal`, in which the bots draw from `seed`.
    pub(super) fn deal_for_practice(&mut self, deal: Deal, seed: Seed) {
        self.rules.hand_size = deal.hand_size();
        let mut room = self.dealt(seed);
        room.practise(deal);
        self.begin(room);
    }

    fn deal_again(&mut self, command: &DealCommand) -> Result<(), Refusal> {
        let Some(room) = &self.room else {
            refuse!("there is no deal to play again yet");
        };
        if command.changes_the_game() {
            refuse!("the same deal has the same hand size, seats and players; leave those out");
        }
        self.deal_for_practice(*room.seated.game.deal(), room.seated.seed);
        Ok(())
    }

    fn check_may_deal(&self, yours: &[usize], command: &DealCommand) -> Result<(), Refusal> {
        if command.game != self.game {
            return Err(Refusal::new(
                Code::Stale,
                "the cards have been dealt already",
            ));
        }
        let Some(room) = &self.room else {
            return self.check_host(yours, "start the first game");
        };
        if !room.is_over() {
            self.check_host(yours, "give up a game")?;
            if !command.abandon && !room.practice {
                refuse!("this game is not over; finish it, or give it up as one that nobody won");
            }
        }
        if command.changes_the_game() || command.reset_score {
            self.check_host(yours, "change the game or wipe the score")?;
        }
        Ok(())
    }

    fn dealt(&self, seed: Seed) -> Room {
        let occupants = std::array::from_fn(|player| match self.places[player].agent() {
            Some(agent) => self.roster.occupant(agent, player, seed),
            None => Occupant::Person,
        });
        Room::dealt(occupants, seed, self.rules, self.seat)
    }

    fn begin(&mut self, mut room: Room) {
        if let Some(previous) = &self.room {
            room.follow(previous);
        }
        self.room = Some(room);
        self.game += 1;
        self.has_failed = Default::default();
    }
}

impl DealCommand {
    fn changes_the_game(&self) -> bool {
        let changes_a_player = self.players.iter().flatten().any(Option::is_some);
        changes_a_player || self.hand_size.is_some() || self.seat.is_some()
    }
}
