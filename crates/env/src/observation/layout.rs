use std::ops::Range;

use super::{Bits, FIELDS, Field, LOWEST_RUNS, REMARKS, state, talk};
use crate::{Action, Game, Remark, Seat, Step, View, Vocabulary, game::action::TELL_HAND};

/// One version of a network's inputs and actions.
///
/// Each model carries the layout that it was trained on, so networks of different layouts can sit
/// at one table. A later layout only adds to an earlier one: no input or action index ever moves.
///
/// ```
/// use zugzwang_env::{Layout, Rules, Seed};
///
/// let game = Rules::default().deal(Seed::new(0));
/// let view = game.view_to_move().expect("somebody can play");
/// let mut inputs = vec![0u8; Layout::V1.width()];
/// Layout::V1.observe(&view).unpack(&mut inputs);
/// let lowest = Layout::V1.mask(&view).next().expect("whoever is asked has an action");
/// assert_eq!(Layout::V1.action(lowest, &view), view.legal().next());
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Layout {
    /// Hears and speaks vocabulary 1.
    #[default]
    V1,
    /// Hears and speaks vocabulary 2.
    V2,
}

impl Layout {
    const ALL: [Self; 2] = [Self::V1, Self::V2];
    /// The newest layout, which is the widest.
    #[doc(hidden)]
    pub const LATEST: Self = Self::ALL[Self::ALL.len() - 1];

    /// The layout with this version, if this release knows it.
    pub fn from_version(version: u32) -> Option<Self> {
        Self::ALL
            .into_iter()
            .find(|layout| layout.version() == version)
    }

    /// The newest layout for `vocabulary`.
    pub fn speaking(vocabulary: Vocabulary) -> Self {
        let speaks = |layout: &Self| layout.vocabulary() == vocabulary;
        Self::ALL
            .into_iter()
            .rfind(speaks)
            .expect("each vocabulary has a layout")
    }

    /// The number that checkpoints and exported files carry.
    pub const fn version(self) -> u32 {
        self as u32 + 1
    }

    /// The remarks that it has inputs and actions for.
    pub const fn vocabulary(self) -> Vocabulary {
        match self {
            Self::V1 => Vocabulary::V1,
            Self::V2 => Vocabulary::V2,
        }
    }

    /// The number of inputs for the metagame. The plain game's are the same in every layout.
    pub const fn width(self) -> usize {
        match self {
            Self::V1 => REMARKS.end(),
            Self::V2 => LOWEST_RUNS.end(),
        }
    }

    /// The fields of an observation, in order.
    pub const fn fields(self) -> &'static [Field] {
        let mut count = 0;
        while count < FIELDS.len() && FIELDS[count].offset < self.width() {
            count += 1;
        }
        FIELDS.split_at(count).0
    }

    /// The observation of `view`.
    #[inline(always)]
    pub fn observe(self, view: &View) -> Bits {
        let mut bits = view.first_fields();
        if self >= Self::V2 {
            talk::put(&mut bits, view);
        }
        bits
    }

    /// The number of action indices.
    pub const fn action_count(self) -> usize {
        self.actions(Step::Remark).end
    }

    /// The indices of the actions of `step`.
    #[inline]
    pub const fn actions(self, step: Step) -> Range<usize> {
        step.actions_in(self.vocabulary())
    }

    /// The action that `index` stands for at `view`. The last index of layout 2 tells the seat's
    /// hand, truly.
    #[inline]
    pub fn action(self, index: usize, view: &View) -> Option<Action> {
        if index == TELL_HAND && self >= Self::V2 {
            return Some(Action::Say(Some(Remark::telling(view.hand())?)));
        }
        Action::from_index_in(self.vocabulary(), index, view.seat())
    }

    /// The index of `action` at `view`; `None` if the layout has none for it, as for a false hand.
    #[inline]
    pub fn index(self, action: Action, view: &View) -> Option<usize> {
        match action {
            Action::Say(Some(remark @ Remark::Hand(_))) if view.is_lie(remark) => None,
            _ => action.index_in(self.vocabulary(), view.seat()),
        }
    }

    /// The indices of the actions that are open at `view`.
    #[inline]
    pub fn mask(self, view: &View) -> Mask {
        if view.step() == Some(Step::Remark) {
            // A network says only what both it and the table know.
            let shared = self.vocabulary().min(view.vocabulary());
            Mask::all(Step::Remark.actions_in(shared))
        } else {
            Mask(view.legal().mask().into())
        }
    }

    /// The number of the critic's inputs for the metagame.
    #[doc(hidden)]
    pub const fn state_width(self) -> usize {
        state::width(self)
    }

    /// What the critic sees of `game`, with `seat` first.
    #[doc(hidden)]
    #[inline]
    pub fn state(self, game: &Game, seat: Seat) -> Bits {
        state::encode(self, game, seat)
    }
}

const _: () = {
    assert!(Layout::LATEST.action_count() < u128::BITS as usize);
    assert!(Layout::LATEST.width() <= Bits::CAPACITY);
    assert!(Layout::LATEST.state_width() <= Bits::CAPACITY);
};

/// A set of action indices. It iterates in ascending order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Mask(u128);

impl Mask {
    /// The set of all of `indices`.
    #[doc(hidden)]
    #[inline]
    pub fn all(indices: Range<usize>) -> Self {
        Self((1 << indices.end) - (1 << indices.start))
    }

    /// Puts `index` in the set.
    #[doc(hidden)]
    #[inline]
    pub fn insert(&mut self, index: usize) {
        self.0 |= 1 << index;
    }

    /// The indices that are in both sets.
    #[doc(hidden)]
    #[inline]
    #[must_use]
    pub fn among(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    /// The indices of this set that are not in `other`.
    #[doc(hidden)]
    #[inline]
    #[must_use]
    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    /// Whether `index` is in the set.
    #[inline]
    pub fn contains(self, index: usize) -> bool {
        index < u128::BITS as usize && (self.0 >> index) & 1 == 1
    }

    /// The same actions, counted from the index `first`: from the start of one step's, say.
    #[doc(hidden)]
    #[inline]
    #[must_use]
    pub fn counted_from(self, first: usize) -> Self {
        Self(self.0 >> first)
    }
}

impl Iterator for Mask {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        if self.0 == 0 {
            return None;
        }
        let lowest = self.0.trailing_zeros() as usize;
        self.0 &= self.0 - 1;
        Some(lowest)
    }
}
