use crate::{Action, Objective, Rank, Remark, Seat, View};

/// One turn of a game as the referee saw it, the private parts included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Turn {
    /// Whose turn it was.
    pub seat: Seat,
    /// The card that landed.
    pub card: Rank,
    /// Whether the seat was stuck, so that the card is the Duck's.
    pub by_duck: bool,
    /// The objective that the seat switched to, if it did. Private.
    pub switch: Option<Objective>,
    /// What the seat said.
    pub remark: Option<Remark>,
    /// Whether that was a false claim. Private.
    pub lie: bool,
}

impl Turn {
    /// What fills the referee's log past the last turn.
    pub(crate) const UNPLAYED: Self = Self {
        seat: Seat::ALL[0],
        card: Rank::TWO,
        by_duck: false,
        switch: None,
        remark: None,
        lie: false,
    };
}

/// One step of a past game: what the seat on turn knew, and what it did.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Moment {
    /// The turn that the step belongs to, from 0.
    pub turn: usize,
    /// What the seat knew.
    pub view: View,
    /// What it did; `None` at the card step of a stuck seat.
    pub action: Option<Action>,
}
