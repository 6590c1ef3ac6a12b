use std::ops::Range;

/// A set of action indices. It iterates in ascending order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Mask(pub(crate) u128);

impl Mask {
    /// The set of all of `indices`.
    #[inline]
    pub fn all(indices: Range<usize>) -> Self {
        Self((1 << indices.end) - (1 << indices.start))
    }

    /// Puts `index` in the set.
    #[inline]
    pub fn insert(&mut self, index: usize) {
        self.0 |= 1 << index;
    }

    /// The indices that are in both sets.
    #[inline]
    #[must_use]
    pub fn among(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    /// The indices of this set that are not in `other`.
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

    /// Whether the set has more than one index.
    #[inline]
    pub(crate) fn has_several(self) -> bool {
        self.0 & self.0.wrapping_sub(1) != 0
    }

    /// The same actions, counted from the index `first`: from the start of one step's, say.
    #[inline]
    #[must_use]
    pub fn counted_from(self, first: usize) -> Self {
        Self(self.0 >> first)
    }
}

impl FromIterator<usize> for Mask {
    #[inline]
    fn from_iter<I: IntoIterator<Item = usize>>(indices: I) -> Self {
        Self(indices.into_iter().fold(0, |bits, index| bits | 1 << index))
    }
}

impl Iterator for Mask {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        let lowest = (self.0 != 0).then(|| self.0.trailing_zeros() as usize)?;
        self.0 &= self.0 - 1;
        Some(lowest)
    }
}
