//! The outcomes that are still open, whatever is hidden and however anyone plays.

use zugzwang_env::{Objective, Outcome, Rank, Seat, View};

/// By outcome: whether it can still happen. False is certain; true may be hopeful.
pub(super) fn open_outcomes(view: &View) -> [bool; Outcome::COUNT] {
    let table = view.table();
    let outcomes = Outcome::all_from(Seat::ALL[0]);
    let next = Seat::ALL[table.turns() % Seat::COUNT];
    let top_is_ace = table.top() == Rank::ACE;
    // Any last card goes on an Ace.
    let goes_out = (top_is_ace && table.cards_left(next) == 1).then_some(Outcome::Seat(next));
    if let Some(certain) = view.outcome().or(goes_out) {
        return outcomes.map(|outcome| outcome == certain);
    }

    let mut open = outcomes.map(|outcome| match outcome {
        Outcome::Seat(seat) => table.can_win(seat),
        Outcome::Duck => true,
    });
    // A hand of Aces is never stuck, so it goes out after a known number of everyone's turns.
    let aces = view.hand().count(Rank::ACE);
    if aces == view.hand().len() {
        let turns_first = view.seat().distance_from(next);
        for rival in view.seat().others() {
            let turns = aces - 1 + usize::from(rival.distance_from(next) < turns_first);
            open[rival.index()] &= table.cards_left(rival) <= turns;
        }
        // Whoever follows an Ace cannot be stuck.
        let can_be_stuck =
            turns_first.saturating_sub(top_is_ace.into()) + (Seat::COUNT - 2) * (aces - 1);
        open[Outcome::Duck.index()] = can_be_stuck >= table.duck_left();
    }
    open
}

/// Whether `objective` can still come true for the seat with `view`.
pub(super) fn is_open(view: &View, objective: Objective) -> bool {
    open_outcomes(view)[objective.outcome(view.seat()).index()]
}
