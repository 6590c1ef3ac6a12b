//! The outcomes that are still open, whatever is hidden and however anyone plays.

use zugzwang_env::{Action, Objective, Outcome, Rank, Seat, View};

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

/// Whether the seat's cards and words can still change what it is paid. Under one prize they cannot
/// once its objective is lost, but a formula may pay for anything.
pub(super) fn has_stake_left(view: &View) -> bool {
    !view.payoff().is_one_prize() || is_open(view, view.standing().objective)
}

/// The least and the most that `card` could score in any world: 1 if the objective comes true and
/// else 0, or the payoff under a formula that is more than one prize.
pub(super) fn score_bounds(view: &View, card: Rank) -> [f64; 2] {
    let after = view.after(Action::Play(card)).expect("the card is legal");
    let open = open_outcomes(&after);
    let wanted = view.standing().objective.outcome(view.seat());
    let mut scores = Vec::new();
    for outcome in Outcome::all_from(view.seat()) {
        if !open[outcome.index()] {
            continue;
        }
        if view.payoff().is_one_prize() {
            scores.push((outcome == wanted).into());
        } else {
            scores.extend(after.payouts(outcome));
        }
    }
    [f64::min, f64::max].map(|pick| scores.iter().copied().reduce(pick).unwrap_or(0.0))
}

#[cfg(test)]
mod tests {
    use zugzwang_env::{HandSize, Rules, Seed};

    use super::*;

    #[test]
    fn no_game_ends_in_an_outcome_that_any_seat_had_ruled_out() {
        let (mut closed_by_aces, mut forced_early) = (0, 0);
        for number in 0..20_000 {
            let seed = Seed::new(number);
            let hand_size = HandSize::new([2, 3, 9, 10, 11, 12][number as usize % 6]).unwrap();
            let mut game = Rules {
                hand_size,
                ..Rules::default()
            }
            .deal(seed);
            let mut views = Vec::new();
            while let Some(view) = game.view_to_move() {
                views.extend(Seat::ALL.map(|seat| game.view(seat)));
                // Mostly the lowest card, or nobody would live to hold only Aces.
                let draw = view.luck(seed);
                let index = if draw.named("odd").unit() < 0.1 {
                    draw.below(view.legal().len())
                } else {
                    0
                };
                game.apply(view.legal().nth(index).unwrap()).unwrap();
            }
            for view in views {
                let open = open_outcomes(&view);
                assert!(open[game.outcome().unwrap().index()], "{view}");
                if number < 300
                    && let Some(forced) = view.forced_outcome()
                {
                    assert_eq!(Some(forced), game.outcome(), "{view}");
                    forced_early += usize::from(open.iter().filter(|&&open| open).count() > 1);
                }
                closed_by_aces += usize::from(!open[Outcome::Duck.index()]);
            }
        }
        assert!(
            closed_by_aces > 1000 && forced_early > 100,
            "{forced_early}"
        );
    }
}
