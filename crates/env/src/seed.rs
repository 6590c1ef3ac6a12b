use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};

/// A source of chance that splits by name instead of advancing.
///
/// Each game, and each decision in it, draws from its own child of one seed.
/// So no result depends on batching, on threads or on what was drawn before.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Seed(u64);

impl Seed {
    /// The seed with this number.
    #[inline]
    pub fn new(number: u64) -> Self {
        // The SplitMix64 output function: neighbouring numbers give unrelated seeds.
        let mut z = number.wrapping_add(0x9e37_79b9_7f4a_7c15);
        z = (z ^ z >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        z = (z ^ z >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        Self(z ^ z >> 31)
    }

    /// The number that [`new`](Self::new) makes this seed from, for a report to quote.
    pub fn number(self) -> u64 {
        // Each step of `new`, undone, the last first. The factors are the inverses of its own.
        let unshift = |z: u64, bits: u32| z ^ (z >> bits) ^ (z >> (2 * bits));
        let mut z = unshift(self.0, 31).wrapping_mul(0x3196_42b2_d24d_8ec3);
        z = unshift(z, 27).wrapping_mul(0x96de_1b17_3f11_9089);
        unshift(z, 30).wrapping_sub(0x9e37_79b9_7f4a_7c15)
    }

    /// The seed as a number to store. [`from_bits`](Self::from_bits) gives it back.
    pub fn to_bits(self) -> u64 {
        self.0
    }

    /// The seed that [`to_bits`](Self::to_bits) stored.
    pub fn from_bits(bits: u64) -> Self {
        Self(bits)
    }

    /// An independent seed for the `index`th of many things.
    #[inline]
    #[must_use]
    pub fn child(self, index: u64) -> Self {
        Self::new(self.0 ^ index.wrapping_mul(0xd134_2543_de82_ef95))
    }

    /// An independent seed for one purpose.
    #[inline]
    #[must_use]
    pub fn named(self, purpose: &str) -> Self {
        let fnv = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        self.child(purpose.bytes().fold(0xcbf2_9ce4_8422_2325, fnv))
    }

    /// One draw from 0 up to, but not including, 1.
    #[inline]
    pub fn unit(self) -> f64 {
        (self.0 >> 11) as f64 / (1u64 << 53) as f64
    }

    /// One draw from `0..bound`.
    #[inline]
    pub fn below(self, bound: usize) -> usize {
        ((u128::from(self.0) * bound as u128) >> 64) as usize
    }

    /// The index of one of `weights`, drawn in proportion to them; `None` if none is positive.
    pub fn pick(self, weights: impl Iterator<Item = f64> + Clone) -> Option<usize> {
        let mut left = self.unit() * weights.clone().sum::<f64>();
        let mut picked = None;
        for (index, weight) in weights.enumerate().filter(|&(_, weight)| weight > 0.0) {
            picked = Some(index);
            left -= weight;
            if left < 0.0 {
                break;
            }
        }
        picked
    }

    /// A generator, for many draws.
    #[inline]
    pub fn rng(self) -> Xoshiro256PlusPlus {
        Xoshiro256PlusPlus::seed_from_u64(self.0)
    }

    /// Puts `items` in a random order.
    // Not rand's shuffle, whose order may change between its versions: a seed's deal must not.
    #[inline]
    pub fn shuffle<T>(self, items: &mut [T]) {
        use rand::Rng;
        let mut rng = self.rng();
        for last in (1..items.len()).rev() {
            items.swap(last, Self(rng.next_u64()).below(last + 1));
        }
    }
}
