//! What has been said at the table, and where that leaves each seat.

use zugzwang_env::{History, Objective, Remark, Seat, View, conventions};

use super::suspicion;

/// A remark that has gone unanswered for so many turns of the game is let go.
const PATIENCE: usize = 2 * Seat::COUNT;

/// One remark.
#[derive(Clone, Copy, Debug)]
pub(super) struct Said {
    pub seat: Seat,
    pub remark: Remark,
    /// How many turns of the game ago it was made.
    pub age: usize,
}

impl Said {
    /// The seat that the remark asks the table to crown, if it does.
    fn proposes(self) -> Option<Seat> {
        match self.remark {
            Remark::HelpMe => Some(self.seat),
            Remark::Back(candidate) => Some(candidate),
            _ => None,
        }
    }
}

/// The talk so far, as one seat has taken it in.
pub(super) struct Conversation<'a> {
    pub(super) view: &'a View,
    /// The oldest first.
    said: Vec<Said>,
    /// By seat, the winner that it last called for.
    calls: [Option<Seat>; Seat::COUNT],
    /// By seat, whether the cards have shown a claim about its hand to be false.
    exposed: [bool; Seat::COUNT],
    /// By seat, how well its cards fit a player who wants a winner.
    innocence: [f64; Seat::COUNT],
}

impl<'a> Conversation<'a> {
    /// Without a `history` it has only the remarks that still stand, and guesses their order.
    pub(super) fn new(view: &'a View, history: Option<&History>) -> Self {
        let said = match history {
            Some(history) => all_remarks(view, history),
            None => standing_remarks(view),
        };
        let mut exposed = Seat::ALL.map(|seat| view.told(seat).is_exposed());
        // The view follows counts and whole hands, but not the vaguer claims.
        let is_vague_claim = |said: &Said| {
            matches!(
                said.remark,
                Remark::HasAce | Remark::NoAce | Remark::NoneAbove(_)
            )
        };
        if let Some(history) = history.filter(|_| said.iter().any(is_vague_claim)) {
            for claim in history.claims() {
                exposed[claim.seat.index()] |= claim.disproved_on.is_some();
            }
        }
        Self {
            view,
            calls: calls(&said),
            said,
            exposed,
            innocence: Seat::ALL.map(|seat| suspicion::innocence(view, history, seat)),
        }
    }

    /// The winner that `seat` last called for, by asking, backing or saying whom it helps.
    pub(super) fn call_of(&self, seat: Seat) -> Option<Seat> {
        self.calls[seat.index()]
    }

    pub(super) fn is_exposed(&self, seat: Seat) -> bool {
        self.exposed[seat.index()]
    }

    /// Whether the cards of `other` would bear out an accusation.
    pub(super) fn plays_oddly(&self, other: Seat) -> bool {
        self.innocence[other.index()] < suspicion::ODD
    }

    /// Whether `other` has not owned up to the Duck, been caught lying, or played like a Duck-sider.
    pub(super) fn trusts(&self, other: Seat) -> bool {
        !conventions::owns_up(self.view, other)
            && !self.is_exposed(other)
            && self.innocence[other.index()] >= suspicion::BLATANT
    }

    /// Whether it makes sense to try to crown `other`: it is trusted, can win, and has not given up.
    pub(super) fn is_electable(&self, other: Seat) -> bool {
        let has_given_up = self.call_of(other).is_some_and(|winner| winner != other);
        self.view.table().can_win(other) && !has_given_up && self.trusts(other)
    }

    /// Whether `other` calls for `winner`, and is believed.
    pub(super) fn supports(&self, other: Seat, winner: Seat) -> bool {
        self.call_of(other) == Some(winner) && self.trusts(other)
    }

    /// Whether any other seat calls for `winner`, and is believed.
    pub(super) fn has_support(&self, winner: Seat) -> bool {
        let mut others = self.view.seat().others().into_iter();
        others.any(|other| self.supports(other, winner))
    }

    /// The other seats that have ever accused `seat`, once for each time.
    pub(super) fn accusers_of(&self, seat: Seat) -> impl Iterator<Item = Seat> {
        let charges = self.heard();
        charges.filter_map(move |said| (said.remark == Remark::Accuse(seat)).then_some(said.seat))
    }

    /// The recent remarks of the others, the latest first, that the seat has not followed with one
    /// for which `is_answer` holds.
    pub(super) fn unanswered(&self, is_answer: fn(Remark) -> bool) -> impl Iterator<Item = Said> {
        let answers = self.own().filter(|said| is_answer(said.remark));
        let since = answers.map(|said| said.age).min().unwrap_or(PATIENCE);
        let recent = move |said: &Said| said.age < since.min(PATIENCE);
        self.heard().rev().filter(recent)
    }

    /// The winner that was last proposed, unless the character has said where it stands since.
    pub(super) fn open_proposal(&self) -> Option<Seat> {
        let takes_a_stand = |remark| {
            matches!(
                remark,
                Remark::Objective(_) | Remark::HelpMe | Remark::Back(_) | Remark::Hand(_)
            )
        };
        // A known helper who backs its seat is only cheering, to those whose side is known.
        let has_stood = self.own().any(|said| takes_a_stand(said.remark));
        let is_cheer = |said: &Said| match said.remark {
            Remark::Back(winner) => {
                conventions::declared(self.view, said.seat) == Some(Objective::Help(winner))
            }
            _ => false,
        };
        let mut open = self
            .unanswered(takes_a_stand)
            .filter(|said| !(has_stood && is_cheer(said)));
        open.find_map(Said::proposes)
    }

    /// The seat's own remarks, the oldest first.
    pub(super) fn own(&self) -> impl DoubleEndedIterator<Item = Said> {
        let all = self.said.iter().copied();
        all.filter(|said| said.seat == self.view.seat())
    }

    /// The remarks of the others, the oldest first.
    pub(super) fn heard(&self) -> impl DoubleEndedIterator<Item = Said> {
        let all = self.said.iter().copied();
        all.filter(|said| said.seat != self.view.seat())
    }
}

fn all_remarks(view: &View, history: &History) -> Vec<Said> {
    let mut said = Vec::new();
    for (number, turn) in history.turns.iter().enumerate() {
        if let Some(remark) = turn.remark {
            said.push(Said {
                seat: turn.seat,
                remark,
                age: view.turn().saturating_sub(number),
            });
        }
    }
    said
}

/// The seat's own remarks count as the latest, so that it never answers the same one twice.
fn standing_remarks(view: &View) -> Vec<Said> {
    let mut said = Vec::new();
    for steps in 1..=Seat::COUNT {
        let seat = view.seat().after(steps);
        let mut remarks: Vec<Remark> = view.table().remarks(seat).collect();
        // A seat gives up after it has asked for help, and seldom before.
        remarks.sort_by_key(
            |remark| matches!(remark, Remark::Objective(objective) if *objective != Objective::Win),
        );
        let age = Seat::COUNT - steps;
        said.extend(remarks.into_iter().map(|remark| Said { seat, remark, age }));
    }
    said
}

fn calls(all: &[Said]) -> [Option<Seat>; Seat::COUNT] {
    let mut calls = [None; Seat::COUNT];
    for said in all {
        let call = &mut calls[said.seat.index()];
        *call = match said.remark {
            Remark::Objective(Objective::Help(target)) => Some(target),
            // It withdraws its help for another, but not a request for itself.
            Remark::Objective(Objective::Win) => call.filter(|&winner| winner == said.seat),
            Remark::Objective(_) => None,
            _ => said.proposes().or(*call),
        };
    }
    calls
}
