//! Endings that no hidden card and no choice can change.

use crate::{Hand, Outcome, Ranks, Seat, Table, View};

/// The search gives up after so many positions. A forced ending is nearly always a short one.
const MOST_POSITIONS: usize = 20_000;

impl View {
    /// The outcome, if the seat can prove that the game has no other.
    pub fn forced_outcome(&self) -> Option<Outcome> {
        let mut search = Search {
            seat: self.seat(),
            found: None,
            positions: 0,
        };
        search.visit(self.table(), self.hand())?;
        search.found
    }
}

/// Tries every card that each seat and the Duck may hold.
struct Search {
    seat: Seat,
    found: Option<Outcome>,
    positions: usize,
}

impl Search {
    /// `None` once a second outcome has turned up, or the search has grown too long.
    fn visit(&mut self, table: &Table, own: Hand) -> Option<()> {
        self.positions += 1;
        let nobody_can_win = !Seat::ALL.into_iter().any(|seat| table.can_win(seat));
        if let Some(outcome) = table.outcome().or(nobody_can_win.then_some(Outcome::Duck)) {
            let is_alone = *self.found.get_or_insert(outcome) == outcome;
            return (is_alone && self.positions < MOST_POSITIONS).then_some(());
        }

        let next = table.next_seat();
        let possible = if next == self.seat {
            own
        } else {
            table.possible_cards(next).without(own)
        };
        for card in possible.playable_on(table.top()) {
            let (mut after, mut own) = (*table, own);
            after.play(card);
            if next == self.seat {
                own.remove(card);
            }
            self.visit(&after, own)?;
        }

        let unplayable = possible.among(Ranks::ALL.without(table.top().followers()));
        if unplayable.len() >= table.cards_left(next) {
            for card in table.played().rest_of_deck().without(own).ranks() {
                let mut after = *table;
                after.duck_plays(card);
                self.visit(&after, own)?;
            }
        }
        Some(())
    }
}
