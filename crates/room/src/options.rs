use zugzwang_env::{HandSize, Seat, Vocabulary};

/// The kind of game that a [`Room`](crate::Room) plays.
///
/// ```
/// use zugzwang_env::{HandSize, Seat, Seed};
/// use zugzwang_room::{Occupant, Options, Room};
///
/// let mut options = Options::default();
/// options.hand_size = HandSize::new(8)?;
/// let room = Room::with_options([const { Occupant::Person }; 4], Seed::new(1), options)?;
/// assert_eq!(room.scene(Seat::ALL[0]).hand.len(), 8);
/// # Ok::<(), zugzwang_env::InputError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// Where player 0 sits, with the others after it. Seat 0 by default.
    pub seat: Seat,
    /// The cards dealt to each player. 11 by default.
    pub hand_size: HandSize,
    /// The remarks that may be made. Vocabulary 2 by default.
    pub vocabulary: Vocabulary,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            seat: Seat::ALL[0],
            hand_size: HandSize::STANDARD,
            vocabulary: Vocabulary::V2,
        }
    }
}
