use std::{fmt, ops::Range};

use serde::Serialize;

use crate::{
    Objective, Outcome, Rank, Ranks, Remark, Seat, Standing, Vocabulary, metagame::remark,
};

// Where each kind of action starts among the indices. The cards come first.
const OBJECTIVES: usize = Rank::COUNT;
const SILENCE: usize = OBJECTIVES + Outcome::COUNT;
const REMARKS: usize = SILENCE + 1;
/// The index that tells the speaker's hand. What it says depends on that hand.
pub(crate) const TELL_HAND: usize = REMARKS + remark::WHOLE_HAND;

/// A part of a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Step {
    /// Keep or switch your objective, in private.
    Objective,
    /// Play a card.
    Card,
    /// Make a remark, or keep silent.
    Remark,
}

impl Step {
    /// The indices of this step's actions in layout 1.
    #[inline]
    pub const fn actions(self) -> Range<usize> {
        self.actions_in(Vocabulary::V1)
    }

    #[inline]
    pub(crate) const fn actions_in(self, vocabulary: Vocabulary) -> Range<usize> {
        match self {
            Self::Card => 0..OBJECTIVES,
            Self::Objective => OBJECTIVES..SILENCE,
            Self::Remark => SILENCE..REMARKS + vocabulary.size(),
        }
    }
}

/// What a player does at one step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Action {
    /// Hold this objective, which is a switch unless it is held already.
    Hold(Objective),
    /// Play a card of this rank.
    Play(Rank),
    /// Make this remark, or keep silent.
    Say(Option<Remark>),
}

impl Action {
    /// The number of action indices in layout 1: 13 cards, 5 objectives, silence and 21 remarks.
    pub const COUNT: usize = Step::Remark.actions().end;

    /// The action that `index` stands for at `seat` in layout 1, which names seats by distance.
    #[inline]
    pub fn from_index(index: usize, seat: Seat) -> Option<Self> {
        Self::from_index_in(Vocabulary::V1, index, seat)
    }

    /// The index of the action at `seat` in layout 1; `None` if it has none for that seat.
    #[inline]
    pub fn index(self, seat: Seat) -> Option<usize> {
        self.index_in(Vocabulary::V1, seat)
    }

    /// `None` for [`TELL_HAND`] too.
    #[inline]
    pub(crate) fn from_index_in(vocabulary: Vocabulary, index: usize, seat: Seat) -> Option<Self> {
        match index {
            ..OBJECTIVES => Some(Self::Play(Rank(index as u8))),
            OBJECTIVES..SILENCE => {
                let wanted = Outcome::all_from(seat)[index - OBJECTIVES];
                Some(Self::Hold(Objective::wanting(wanted, seat)))
            }
            SILENCE => Some(Self::Say(None)),
            REMARKS.. if index - REMARKS >= vocabulary.size() || index == TELL_HAND => None,
            REMARKS.. => Some(Self::Say(Some(Remark::from_index(index - REMARKS, seat)))),
        }
    }

    #[inline]
    pub(crate) fn index_in(self, vocabulary: Vocabulary, seat: Seat) -> Option<usize> {
        match self {
            Self::Play(rank) => Some(rank.index()),
            Self::Hold(Objective::Help(target)) if target == seat => None,
            Self::Hold(objective) => Some(OBJECTIVES + objective.index_from(seat)),
            Self::Say(None) => Some(SILENCE),
            Self::Say(Some(remark)) => {
                let index = remark.index(seat)?;
                (index < vocabulary.size()).then_some(REMARKS + index)
            }
        }
    }

    /// The step that the action belongs to.
    #[inline]
    pub fn step(self) -> Step {
        match self {
            Self::Hold(_) => Step::Objective,
            Self::Play(_) => Step::Card,
            Self::Say(_) => Step::Remark,
        }
    }
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Hold(objective) => objective.fmt(f),
            Self::Play(rank) => rank.fmt(f),
            Self::Say(Some(remark)) => remark.fmt(f),
            Self::Say(None) => f.write_str("silence"),
        }
    }
}

/// The actions of layout 1 that are open to one seat. It iterates in the order of their indices.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Actions {
    mask: u64,
    seat: Seat,
}

impl Actions {
    #[inline]
    pub(crate) fn cards(ranks: Ranks, seat: Seat) -> Self {
        Self {
            mask: ranks.0.into(),
            seat,
        }
    }

    /// The objective held, and any other with a stake.
    pub(crate) fn objectives(standing: &Standing) -> Self {
        let seat = standing.seat;
        let mut mask = 0;
        for (index, outcome) in Outcome::all_from(seat).into_iter().enumerate() {
            let objective = Objective::wanting(outcome, seat);
            let open =
                objective == standing.objective || standing.temperament.stake(objective) > 0.0;
            mask |= u64::from(open) << (OBJECTIVES + index);
        }
        Self { mask, seat }
    }

    pub(crate) fn remarks(seat: Seat) -> Self {
        Self {
            mask: (1 << Action::COUNT) - (1 << SILENCE),
            seat,
        }
    }

    /// Bit `i` is set if the action with index `i` is open.
    #[inline]
    pub fn mask(self) -> u64 {
        self.mask
    }

    /// Whether `action` is open.
    #[inline]
    pub fn contains(self, action: Action) -> bool {
        action
            .index(self.seat)
            .is_some_and(|index| (self.mask >> index) & 1 == 1)
    }

    /// Whether there is more than one action.
    #[inline]
    pub fn is_choice(self) -> bool {
        self.mask & self.mask.wrapping_sub(1) != 0
    }
}

impl Iterator for Actions {
    type Item = Action;

    #[inline]
    fn next(&mut self) -> Option<Action> {
        let action = Action::from_index(self.mask.trailing_zeros() as usize, self.seat)?;
        self.mask &= self.mask - 1;
        Some(action)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let len = self.mask.count_ones() as usize;
        (len, Some(len))
    }
}

impl ExactSizeIterator for Actions {}
