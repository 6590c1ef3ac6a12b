use super::{Bits, PLAIN_WIDTH, REMARKS, WIDTH, state};
use crate::{Action, Game, Rank, Rules, Seat, Vocabulary};

/// How much of the observation, the actions and the critic's state a game or a network uses.
///
/// There is one of each, ordered so that a simpler game needs only its front.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Widths {
    /// The inputs of the observation.
    pub inputs: usize,
    /// The action indices.
    pub actions: usize,
    /// The inputs of the critic's state.
    pub state: usize,
}

impl Widths {
    /// What the cards alone need.
    pub const PLAIN: Self = Self {
        inputs: PLAIN_WIDTH,
        actions: Rank::COUNT,
        state: state::PLAIN_WIDTH,
    };
    /// What switching needs, with or without the remarks of vocabulary 1.
    pub const NARROW: Self = Self {
        inputs: REMARKS.end(),
        actions: Action::count_in(Vocabulary::V1),
        state: state::NARROW_WIDTH,
    };
    /// All of each.
    pub const FULL: Self = Self {
        inputs: WIDTH,
        actions: Action::COUNT,
        state: state::WIDTH,
    };
    /// Every kind, the narrowest first.
    pub const ALL: [Self; 3] = [Self::PLAIN, Self::NARROW, Self::FULL];

    /// What talk in `vocabulary` needs.
    #[inline]
    pub const fn speaking(vocabulary: Vocabulary) -> Self {
        match vocabulary {
            Vocabulary::V1 => Self::NARROW,
            Vocabulary::V2 => Self::FULL,
        }
    }
}

impl Default for Widths {
    fn default() -> Self {
        Self::PLAIN
    }
}

const _: () = assert!(WIDTH <= Bits::CAPACITY && state::WIDTH <= Bits::CAPACITY);

impl Rules {
    /// The widths that hold all that can happen under these rules.
    pub fn widths(self) -> Widths {
        if self.talk {
            Widths::speaking(self.vocabulary)
        } else if self.switching {
            Widths::NARROW
        } else {
            Widths::PLAIN
        }
    }
}

impl Game {
    /// What a critic of these `widths` sees of the game, with `seat` first: every card, objective
    /// and stake.
    #[inline]
    pub fn state(&self, seat: Seat, widths: Widths) -> Bits {
        state::encode(self, seat, widths.state)
    }
}
