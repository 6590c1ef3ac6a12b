//! The widths of the observations and masks that Python handles.

use zugzwang_env::{Layout, Rank, observation::PLAIN_WIDTH};

/// The form of an observation and its mask.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shape {
    /// Only the cards. These inputs and actions come first in every layout.
    Plain,
    /// With switching and talk.
    Metagame(Layout),
}

impl Shape {
    pub(crate) const ALL: [Self; 3] = [
        Self::Plain,
        Self::Metagame(Layout::V1),
        Self::Metagame(Layout::V2),
    ];

    /// The shape for a table in `layout`, with or without switching and talk.
    pub(crate) fn new(layout: Layout, is_metagame: bool) -> Self {
        if is_metagame {
            Self::Metagame(layout)
        } else {
            Self::Plain
        }
    }

    pub(crate) fn with_inputs(inputs: usize) -> Option<Self> {
        Self::ALL.into_iter().find(|shape| shape.inputs() == inputs)
    }

    pub(crate) fn layout(self) -> Layout {
        match self {
            Self::Plain => Layout::V1,
            Self::Metagame(layout) => layout,
        }
    }

    pub(crate) fn inputs(self) -> usize {
        match self {
            Self::Plain => PLAIN_WIDTH,
            Self::Metagame(layout) => layout.width(),
        }
    }

    pub(crate) fn actions(self) -> usize {
        match self {
            Self::Plain => Rank::COUNT,
            Self::Metagame(layout) => layout.action_count(),
        }
    }
}
