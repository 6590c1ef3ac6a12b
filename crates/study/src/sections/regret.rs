//! How far from solved play is it, among allies who have told their hands?

use std::sync::atomic::Ordering;

use zugzwang_agent::{OpenHands, SeatedGame};
use zugzwang_arena::Tally;
use zugzwang_env::{Action, Assignment, Moment, Objective, Seat};
use zugzwang_files::Error;

use crate::{
    company::{Company, Hearing},
    figure::{Figure, Style, Unit},
    lab::Lab,
    quote::{all_quotes, highest},
    section::{Conclusion, Need, Section},
    story::Story,
    watching::watched,
};

pub(super) const SECTION: Section = Section {
    name: "regret",
    title: "How far is it from solved play?",
    figures: &["regret", "regret_by_round", "regret_by_seat"],
    needs: &[Need::Talk, Need::Vocabulary2],
    measure,
    conclude,
};

/// The solver's budget for each card. With hands of 11 it solves most from the seventh round outright.
const NODES: u64 = 2_000_000;
/// Each turn puts a card on the pile, so no game has more rounds than this.
const MAX_ROUNDS: usize = 52 / Seat::COUNT;
const SEATS: [&str; Seat::COUNT] = [
    "the crowned",
    "the helper after it",
    "the helper opposite",
    "the helper before it",
];
const ALL: &str = "all cards";
const SOLVED: &str = "solved outright";
const ESTIMATED: &str = "estimated";
const TOO_LOW: &str = "a higher card was best";
const TOO_HIGH: &str = "a lower card was best";

/// One card, beside the solver's best.
struct Judged {
    regret: f64,
    certainty: &'static str,
    direction: &'static str,
    round: usize,
    seat: &'static str,
}

/// Which cards a cell adds up, in each game.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Cell {
    All,
    Certainty(&'static str),
    Round(&'static str, usize),
    Seat(&'static str, &'static str),
}

impl Cell {
    fn counts(self, card: &Judged) -> bool {
        match self {
            Self::All => true,
            Self::Certainty(certainty) => certainty == card.certainty,
            Self::Round(certainty, round) => (certainty, round) == (card.certainty, card.round),
            Self::Seat(direction, seat) => (direction, seat) == (card.direction, card.seat),
        }
    }

    /// The index of its figure, and its series and label there.
    fn place(self) -> (usize, &'static str, String) {
        match self {
            Self::All => (0, "regret", ALL.into()),
            Self::Certainty(certainty) => (0, "regret", certainty.into()),
            Self::Round(certainty, round) => (1, certainty, round.to_string()),
            Self::Seat(direction, seat) => (2, direction, seat.into()),
        }
    }
}

fn measure(lab: &Lab) -> Result<Vec<Figure>, Error> {
    let mut cells = vec![Cell::All];
    cells.extend([SOLVED, ESTIMATED].map(Cell::Certainty));
    for round in 2..=MAX_ROUNDS {
        cells.extend([SOLVED, ESTIMATED].map(|certainty| Cell::Round(certainty, round)));
    }
    for direction in [TOO_LOW, TOO_HIGH] {
        cells.extend(SEATS.map(|seat| Cell::Seat(direction, seat)));
    }

    let crowned = Story::Truth.told_by(lab.bot.clone(), Assignment::fixed(Objective::Win));
    let helper = Company::Helpers.member(lab, Hearing::Checks);
    let contest = watched(lab.contest(&crowned, &helper, 2));
    let tallies = lab.tally_beside(&contest, &[], |played, _, cases| {
        if contest.stop.load(Ordering::Relaxed) {
            return Err(Error::Stopped);
        }
        let moments = played.game.moments();
        let cards: Vec<Judged> = moments.iter().flat_map(|it| judge(played, it)).collect();
        for &cell in &cells {
            let counted = cards.iter().filter(|card| cell.counts(card));
            cases.add(cell, counted.fold(0.0, |sum, card| sum + card.regret));
        }
        Ok(())
    })?;

    let mut figures = blank_figures();
    for cell in cells {
        let (figure, series, label) = cell.place();
        let point = tallies.mean(cell, Tally::SHARES);
        // Many rounds have no such position, and their intervals would dwarf the rest.
        if point.value > 0.0 || !matches!(cell, Cell::Round(..)) {
            figures[figure].add(series, label, point);
        }
    }
    Ok(figures.into())
}

/// The card of this `moment`, if it was a choice and every hand had been told.
fn judge(played: &SeatedGame, moment: &Moment) -> Option<Judged> {
    let (turn, view) = (moment.turn, &moment.view);
    let Some(Action::Play(card)) = moment.action else {
        return None;
    };
    let is_judged = turn >= Seat::COUNT && view.legal().is_choice();
    let open = OpenHands::as_told(view).filter(|_| is_judged)?;
    let solution = open.solve(NODES)?;
    let mut best = solution.cards.filter(|&it| solution.regret(it) == 0.0);
    let is_too_low = best.all(|best| best > card);
    Some(Judged {
        regret: solution.regret(card),
        certainty: if solution.is_optimal {
            SOLVED
        } else {
            ESTIMATED
        },
        direction: if is_too_low { TOO_LOW } else { TOO_HIGH },
        round: turn / Seat::COUNT + 1,
        seat: SEATS[view.seat().distance_from(played.seats[0])],
    })
}

fn blank_figures() -> [Figure; 3] {
    let blank = || Figure {
        value_axis: "Regret in a game, in points",
        ..Figure::blank(Style::Bars, Unit::Points)
    };
    let total = Figure {
        name: "regret",
        title: "The wins that its cards give up",
        method: "Three copies help a fourth, the crowned, and all four tell their hands in the first round. Each later \
                 card is put to the solver, and the regrets of a game are added up. Late positions are solved outright. \
                 Earlier ones are too large, so the solver tries only a few cards other than the lowest on each line: \
                 those regrets are estimates, which the solver's own errors raise.",
        label_axis: "Cards",
        ..blank()
    };
    let by_round = Figure {
        name: "regret_by_round",
        title: "When it gives them up",
        method: "The same regret, by the round of four turns in which the card was played. Rounds that cost \
                 nothing are left out.",
        series_axis: "Positions",
        label_axis: "Round",
        ..blank()
    };
    let by_seat = Figure {
        name: "regret_by_seat",
        title: "Who gives them up, and how",
        method: "The same regret, by the seat that played the card, and by where the best card lay.",
        series_axis: "Mistake",
        label_axis: "Seat",
        ..blank()
    };
    [total, by_round, by_seat]
}

fn conclude(figures: &[Figure]) -> Option<Conclusion> {
    let [total, by_round, by_seat] = figures else {
        return None;
    };
    let (all, solved) = (total.quote("regret", ALL)?, total.quote("regret", SOLVED)?);
    let answer = format!(
        "Among allies who tell their hands, its cards give up {solved} of the crowned seat's wins in positions that \
         were solved outright. With the earlier ones, where the estimate runs high, it is {all}."
    );
    let seat = highest(all_quotes(by_seat))?;
    let detail = match highest(all_quotes(by_round)) {
        None => "In these games none of its cards gave anything up.".into(),
        Some(round) => format!(
            "In these games it lost most in round {} ({round}, {}), and as {} where {} ({seat}).",
            round.label, round.series, seat.label, seat.series
        ),
    };
    Some(Conclusion { answer, detail })
}
