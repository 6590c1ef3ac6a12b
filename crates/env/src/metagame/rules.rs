use serde::{Deserialize, Serialize};

use crate::{HandSize, Payoff, Vocabulary};

/// The settings of a game. Every table, match, study and run holds one of these.
///
/// Switching and talk are only allowed here. A player takes them up if its
/// [`Assignment`](crate::Assignment) says so too.
///
/// ```
/// use zugzwang_env::{HandSize, Rules, Seed};
///
/// let rules = Rules { hand_size: HandSize::new(8)?, ..Rules::default() };
/// assert_eq!(rules.deal(Seed::new(0)).table().duck_left(), 19);
/// # Ok::<(), zugzwang_env::InputError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Rules {
    /// The cards dealt to each seat.
    pub hand_size: HandSize,
    /// How the seats are paid.
    pub payoff: Payoff,
    /// Whether objectives may be switched.
    pub switching: bool,
    /// Whether remarks may be made.
    pub talk: bool,
    /// Which remarks those are.
    pub vocabulary: Vocabulary,
}

impl Default for Rules {
    /// The whole game, with 11 cards.
    fn default() -> Self {
        Self {
            hand_size: HandSize::STANDARD,
            payoff: Payoff::default(),
            switching: true,
            talk: true,
            vocabulary: Vocabulary::default(),
        }
    }
}
