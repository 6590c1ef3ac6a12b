use std::{fmt, ops::Range};

use serde::Serialize;

use crate::{
    Hand, Mask, Objective, Outcome, Rank, Remark, Seat, Standing, Vocabulary, metagame::remark,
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
    /// The indices of this step's actions.
    #[inline]
    pub const fn actions(self) -> Range<usize> {
        match self {
            Self::Card => 0..OBJECTIVES,
            Self::Objective => OBJECTIVES..SILENCE,
            Self::Remark => SILENCE..Action::COUNT,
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
    /// The number of action indices: the cards, the objectives, silence and the remarks.
    pub const COUNT: usize = REMARKS + remark::COUNT;

    /// The number of indices up to the last remark of `vocabulary`.
    pub(crate) const fn count_in(vocabulary: Vocabulary) -> usize {
        REMARKS + vocabulary.size()
    }

    /// The action that `index` stands for at `seat`, which holds `hand`. Indices name seats by distance.
    #[inline]
    pub(crate) fn from_index(index: usize, seat: Seat, hand: Hand) -> Option<Self> {
        Some(match index {
            ..OBJECTIVES => Self::Play(Rank(index as u8)),
            OBJECTIVES..SILENCE => Self::Hold(Objective::all_at(seat)[index - OBJECTIVES]),
            SILENCE => Self::Say(None),
            TELL_HAND => Self::Say(Some(Remark::telling(hand)?)),
            Self::COUNT.. => return None,
            _ => Self::Say(Some(Remark::from_index(index - REMARKS, seat))),
        })
    }

    /// The index of the action at `seat`, which every hand shares; `None` if it could never take it.
    #[inline]
    pub(crate) fn index(self, seat: Seat) -> Option<usize> {
        match self {
            Self::Play(rank) => Some(rank.index()),
            Self::Hold(Objective::Help(target)) if target == seat => None,
            Self::Hold(objective) => Some(OBJECTIVES + objective.index_from(seat)),
            Self::Say(None) => Some(SILENCE),
            Self::Say(Some(remark)) => Some(REMARKS + remark.index(seat)?),
        }
    }

    /// The token of each index, for a player at seat 0. The last tells its hand, and is just `hand`.
    pub fn tokens() -> impl Iterator<Item = String> {
        let action = |index| Self::from_index(index, Seat::ALL[0], Hand::EMPTY);
        (0..Self::COUNT).map(move |index| action(index).map_or("hand".into(), |it| it.to_string()))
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

const _: () = assert!(Action::COUNT < u128::BITS as usize);

/// The actions that are open to one seat.
///
/// It iterates in the order of their indices. Of the many hands that the seat could claim to hold,
/// it yields only the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Actions {
    mask: Mask,
    seat: Seat,
    hand: Hand,
}

impl Actions {
    /// Those of a seat with this `standing` and `hand`, at `step`, where the pile shows `top`.
    #[inline(always)]
    pub(crate) fn at(
        step: Option<Step>,
        top: Rank,
        hand: Hand,
        standing: &Standing,
        vocabulary: Vocabulary,
    ) -> Self {
        let mask = match step {
            Some(Step::Card) => Mask(hand.playable_on(top).0.into()),
            Some(Step::Objective) => open_objectives(standing),
            Some(Step::Remark) => Mask::all(SILENCE..Action::count_in(vocabulary)),
            None => Mask::default(),
        };
        let seat = standing.seat;
        Self { mask, seat, hand }
    }

    /// Their indices.
    #[inline]
    pub fn mask(self) -> Mask {
        self.mask
    }

    /// Whether `action` is open. A false hand is, if it has as many cards as the true one.
    #[inline]
    pub fn contains(self, action: Action) -> bool {
        if let Action::Say(Some(Remark::Hand(named))) = action
            && named.hand().len() != self.hand.len()
        {
            return false;
        }
        let index = action.index(self.seat);
        index.is_some_and(|index| self.mask.contains(index))
    }

    /// Whether there is more than one action.
    #[inline]
    pub fn is_choice(self) -> bool {
        self.mask.has_several()
    }
}

/// The objective held, and any other with a stake.
pub(crate) fn open_objectives(standing: &Standing) -> Mask {
    let mut mask = 0u32;
    for (index, objective) in Objective::all_at(standing.seat).into_iter().enumerate() {
        let open = objective == standing.objective || standing.temperament.stake(objective) > 0.0;
        mask |= u32::from(open) << (OBJECTIVES + index);
    }
    Mask(mask.into())
}

impl Iterator for Actions {
    type Item = Action;

    #[inline]
    fn next(&mut self) -> Option<Action> {
        Action::from_index(self.mask.next()?, self.seat, self.hand)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let len = self.mask.0.count_ones() as usize;
        (len, Some(len))
    }
}

impl ExactSizeIterator for Actions {}
