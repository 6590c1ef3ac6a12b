//! Starting a lobby's games.

use zugzwang_env::{Deal, Seed};
use zugzwang_files::refuse;

use super::{DealCommand, Lobby};
use crate::{Code, Occupant, Refusal, Room};

impl Lobby {
    pub(super) fn deal(&mut self, yours: &[usize], command: &DealCommand) -> Result<(), Refusal> {
        self.check_may_deal(yours, command)?;
        // Only the host can do more than deal, and may be one of several round a screen.
        let own_host = self.host.filter(|host| yours.contains(host));
        let dealer = self.name_of(own_host.unwrap_or(yours[0])).to_owned();
        if self.room_in_play().is_some_and(|room| !room.practice) {
            self.evening.abandoned += 1;
            self.chat
                .notify(format!("{dealer} gave up the deal, and nobody won it."));
        }
        if command.same_deal {
            self.chat.notify(format!(
                "{dealer} dealt the same cards again, for no points."
            ));
            return self.deal_again(command);
        }

        // A deal that was given up does not count, so its leader leads again.
        self.seat = self.finished_room().map_or(self.seat, Room::next_seat);
        self.change_game(&dealer, command)?;
        self.deal_new_cards();
        Ok(())
    }

    /// Makes the changes that wait for new cards: to the players, the hand size and the evening.
    fn change_game(&mut self, dealer: &str, command: &DealCommand) -> Result<(), Refusal> {
        for (place, change) in command.players.iter().flatten().enumerate() {
            if let Some(change) = change {
                self.refill(place, change)?;
            }
        }
        self.keep_promises();
        if let Some(cards) = command
            .hand_size
            .filter(|&cards| cards != self.rules.hand_size)
        {
            self.rules.hand_size = cards;
            self.chat.notify(format!(
                "{dealer} changed the hand size to {}.",
                cards.get()
            ));
        }
        if command.deals.is_some() || self.evening.is_over() {
            self.begin_evening(command.deals.unwrap_or(self.evening.deals))?;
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
            refuse!("the same deal has the same hand size, players and evening; leave those out");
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
        if command.changes_the_game() {
            self.check_host(yours, "change the game")?;
        }
        if yours.iter().all(|&player| self.place_of(player).is_none()) {
            self.check_host(yours, "deal without a seat")?;
        }
        Ok(())
    }

    fn dealt(&self, seed: Seed) -> Room {
        let occupants =
            std::array::from_fn(|place| match self.players[self.places[place]].agent() {
                Some(agent) => self.roster.occupant(agent, place, seed),
                None => Occupant::Person,
            });
        Room::dealt(occupants, seed, self.rules, self.seat)
    }

    fn begin(&mut self, mut room: Room) {
        if let Some(previous) = &self.room {
            room.revision = previous.revision + 1;
        }
        self.room = Some(room);
        self.game += 1;
        self.has_failed = Default::default();
    }
}

impl DealCommand {
    fn changes_the_game(&self) -> bool {
        let changes_a_player = self.players.iter().flatten().any(Option::is_some);
        changes_a_player || self.hand_size.is_some() || self.deals.is_some()
    }
}
