//! Working a position out exactly, by expectimax: the best card at a choice, and the mean over what
//! may come where chance decides.
//!
//! It solves two kinds of [`Tree`]: [`OpenHands`], and the search's small endings. A *departure* is
//! any choice but the usual one. With a limit on the departures along each line, the value is still
//! that of a real way to play, so it is a lower bound that rises with the limit.

mod open_hands;

pub use open_hands::{OpenHands, Solution};

/// A difference this small is rounding, not a gain.
pub(crate) const ROUNDING: f64 = 1e-9;
/// More departures than a game has cards.
pub(crate) const ANY_DEPARTURES: u8 = 63;
/// The sizes of the memory: the first, the factor from each to the next, and the last. A larger one
/// saves fewer nodes than it loses in waiting for the main memory.
const FIRST_PLACES: usize = 1 << 9;
const MORE_PLACES: usize = 8;
const MAX_PLACES: usize = 1 << 15;

/// A game of choices against chance. Its values are the chances of `N` outcomes.
pub(crate) trait Tree<const N: usize> {
    type Node;

    /// The index of the outcome that the choices are made for.
    fn wanted(&self) -> usize;
    /// What happens next at `node`.
    fn fork(&self, node: &Self::Node) -> Fork<N>;
    /// Where the usual choice leads, and where each departure does.
    fn choices(&self, node: &Self::Node) -> (Self::Node, impl Iterator<Item = Self::Node>);
    /// Where chance may lead, and how likely each is.
    fn draws(&self, node: &Self::Node) -> impl Iterator<Item = (Self::Node, f64)>;
}

pub(crate) enum Fork<const N: usize> {
    /// The value is plain.
    Settled([f64; N]),
    Choice,
    /// Nodes that have the same `key` have the same value. One without a key is not remembered.
    Chance {
        key: Option<u64>,
    },
}

/// The value of a chance node with so many departures left.
#[derive(Clone, Copy)]
struct Remembered<const N: usize> {
    key: u64,
    departures: u8,
    is_limited: bool,
    value: [f64; N],
}

/// The work on one tree.
pub(crate) struct Solver<'a, T, const N: usize> {
    tree: &'a T,
    /// Each key has one place, where the latest to come replaces the one before. It starts small, as
    /// most trees are, and is replaced by a larger one whenever it has been filled.
    memory: Vec<Option<Remembered<N>>>,
    /// The values that have been put in it.
    remembered: usize,
    /// The nodes that may still be visited.
    pub nodes_left: u64,
    /// Whether the limit on departures has left any untried.
    pub is_limited: bool,
}

impl<'a, T: Tree<N>, const N: usize> Solver<'a, T, N> {
    /// A solver that gives up after so many `nodes`. Unlike time, they are the same on any machine.
    pub(crate) fn new(tree: &'a T, nodes: u64) -> Self {
        Self {
            tree,
            memory: vec![None; FIRST_PLACES],
            remembered: 0,
            nodes_left: nodes,
            is_limited: false,
        }
    }

    /// The value of `node` with at most so many `departures` along any line; `None` if the nodes
    /// run out.
    pub(crate) fn value(&mut self, mut node: T::Node, departures: u8) -> Option<[f64; N]> {
        // Most nodes are on lines that have no departure left, and a loop walks those fastest.
        loop {
            self.nodes_left = self.nodes_left.checked_sub(1)?;
            match self.tree.fork(&node) {
                Fork::Settled(value) => return Some(value),
                Fork::Chance { key: None } => return self.mean(&node, departures),
                Fork::Chance { key: Some(key) } => return self.recall(key, &node, departures),
                Fork::Choice if departures > 0 => return self.best(&node, departures),
                Fork::Choice => {
                    let (usual, mut others) = self.tree.choices(&node);
                    self.is_limited |= others.next().is_some();
                    drop(others);
                    node = usual;
                }
            }
        }
    }

    /// The value of the best choice. Of equal ones it is the first, which still decides how the
    /// other outcomes fare.
    fn best(&mut self, node: &T::Node, departures: u8) -> Option<[f64; N]> {
        let wanted = self.tree.wanted();
        let (usual, others) = self.tree.choices(node);
        let mut best = self.value(usual, departures)?;
        for other in others {
            if best[wanted] > 1.0 - ROUNDING {
                break;
            }
            let value = self.value(other, departures - 1)?;
            if value[wanted] > best[wanted] + ROUNDING {
                best = value;
            }
        }
        Some(best)
    }

    /// The mean over the draws.
    fn mean(&mut self, node: &T::Node, departures: u8) -> Option<[f64; N]> {
        let mut sums = [0.0; N];
        let mut total = 0.0;
        for (drawn, weight) in self.tree.draws(node) {
            let value = self.value(drawn, departures)?;
            for (sum, chance) in sums.iter_mut().zip(value) {
                *sum += weight * chance;
            }
            total += weight;
        }
        Some(sums.map(|sum| sum / total))
    }

    /// The same from memory, if it is there.
    fn recall(&mut self, key: u64, node: &T::Node, departures: u8) -> Option<[f64; N]> {
        let known = self.place(key, departures);
        let known = known.filter(|known| (known.key, known.departures) == (key, departures));
        if let Some(known) = known {
            self.is_limited |= known.is_limited;
            return Some(known.value);
        }

        let was_limited = std::mem::take(&mut self.is_limited);
        let value = self.mean(node, departures)?;
        self.remembered += 1;
        if self.remembered == self.memory.len() && self.remembered < MAX_PLACES {
            self.memory = vec![None; self.remembered * MORE_PLACES];
        }
        *self.place(key, departures) = Some(Remembered {
            key,
            departures,
            is_limited: self.is_limited,
            value,
        });
        self.is_limited |= was_limited;
        Some(value)
    }

    #[inline]
    fn place(&mut self, key: u64, departures: u8) -> &mut Option<Remembered<N>> {
        // Fibonacci hashing: the product's high bits depend on all of the others.
        let hash =
            (key.rotate_left(u8::BITS) | u64::from(departures)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let place = hash >> (u64::BITS - self.memory.len().ilog2());
        &mut self.memory[place as usize]
    }
}
