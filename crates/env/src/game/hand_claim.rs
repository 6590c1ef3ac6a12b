//! Which claims about hands the cards on the table have shown to be false.

use crate::{Hand, History, PublicTurn, Remark, Seat, Table};

/// A claim about a hand, as an onlooker can judge it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct HandClaim {
    /// The turn on which it was made, from 0.
    pub turn: usize,
    /// Who made it.
    pub seat: Seat,
    /// What was said.
    pub remark: Remark,
    /// The first turn after which no hand could fit both it and the pile, if there was one.
    pub disproved_on: Option<usize>,
}

impl History {
    /// Every claim about a hand so far, in order, each held against the cards that all have seen.
    ///
    /// ```
    /// use zugzwang_env::Position;
    ///
    /// // Seat 0 says that it has two Kings, and three others turn up.
    /// let position: Position = r#"{"hand_size": 3, "hand": ["2", "4"], "pile": [
    ///     {"card": "K", "by": "duck"}, {"card": "A", "by": 0, "say": "count:K:2"},
    ///     {"card": "K", "by": 1}, {"card": "A", "by": 2}, {"card": "K", "by": 3}]}"#.parse()?;
    /// assert_eq!(position.history()?.claims()[0].disproved_on, Some(3));
    /// # Ok::<(), zugzwang_env::InputError>(())
    /// ```
    pub fn claims(&self) -> Vec<HandClaim> {
        let mut table = Table::new(self.hand_size, self.opening);
        let mut claims: Vec<HandClaim> = Vec::new();
        // For each claim, the cards that its speaker has played since.
        let mut played_since: Vec<Hand> = Vec::new();
        for (number, turn) in self.turns.iter().enumerate() {
            table.follow(turn);
            for (claim, played) in claims.iter().zip(&mut played_since) {
                if claim.seat == turn.seat && !turn.by_duck {
                    played.add(turn.card);
                }
            }
            if let Some(remark) = turn.remark.filter(|remark| remark.is_about_cards()) {
                claims.push(HandClaim {
                    turn: number,
                    seat: turn.seat,
                    remark,
                    disproved_on: None,
                });
                played_since.push(Hand::default());
            }
            for (claim, &played) in claims.iter_mut().zip(&played_since) {
                if claim.disproved_on.is_none() && !claim.could_be_true(played, &table) {
                    claim.disproved_on = Some(number);
                }
            }
        }
        claims
    }

    /// The turn after which the cards that `seat` has [told](Table::told) could not all be its own.
    /// It may be that no one claim is disproved by then, as when two contradict each other.
    pub fn exposed_on(&self, seat: Seat) -> Option<usize> {
        let mut table = Table::new(self.hand_size, self.opening);
        self.turns.iter().position(|turn| {
            table.follow(turn);
            if let Some(remark) = turn.remark {
                table.hear(turn.seat, remark);
            }
            table.told(seat).is_exposed()
        })
    }
}

impl Table {
    fn follow(&mut self, turn: &PublicTurn) {
        if turn.by_duck {
            self.duck_plays(turn.card);
        } else {
            self.play(turn.card);
        }
    }
}

impl HandClaim {
    /// Whether some hand that the speaker may hold now, with the cards `played_since`, fits it.
    fn could_be_true(&self, played_since: Hand, table: &Table) -> bool {
        let claimed = self.remark.bounds();
        let left = claimed.and_then(|bounds| bounds.after(played_since));
        let possible = table.possible_cards(self.seat);
        left.is_some_and(|bounds| bounds.fit(possible, table.cards_left(self.seat)))
    }
}
