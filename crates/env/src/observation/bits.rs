use serde::Serialize;

/// A named run of an observation's inputs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Field {
    /// Its name in the manual.
    pub name: &'static str,
    /// The index of its first input.
    pub offset: usize,
    /// The number of its inputs.
    pub width: usize,
}

impl Field {
    pub(super) const fn first(name: &'static str, width: usize) -> Self {
        Self {
            name,
            offset: 0,
            width,
        }
    }

    pub(super) const fn then(self, name: &'static str, width: usize) -> Self {
        Self {
            name,
            offset: self.end(),
            width,
        }
    }

    pub(super) const fn end(self) -> usize {
        self.offset + self.width
    }
}

const WORDS: usize = 14;

/// A row of zeros and ones, packed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Bits([u64; WORDS]);

impl Bits {
    pub(super) const CAPACITY: usize = 64 * WORDS;

    /// The row with a one wherever `ones` yields true. Inputs past the widest row are dropped.
    pub fn from_ones(ones: impl IntoIterator<Item = bool>) -> Self {
        let mut bits = Self::default();
        for (index, one) in ones.into_iter().take(Self::CAPACITY).enumerate() {
            bits.put(index, one.into());
        }
        bits
    }

    /// Whether the input at `index` is one.
    #[inline]
    pub fn get(&self, index: usize) -> bool {
        self.0
            .get(index / 64)
            .is_some_and(|word| (word >> (index % 64)) & 1 == 1)
    }

    /// The row in words of 64 inputs, the first input in the lowest bit.
    #[inline]
    pub fn words(&self) -> &[u64] {
        &self.0
    }

    /// Writes the first `row.len()` inputs as numbers.
    #[inline]
    pub fn unpack<T: From<u8> + Copy>(&self, row: &mut [T]) {
        for (index, input) in row.iter_mut().enumerate() {
            *input = u8::from(self.get(index)).into();
        }
    }

    /// Sets the ones of `value`, with its lowest bit at `offset`.
    #[inline(always)]
    pub(super) fn put(&mut self, offset: usize, value: u64) {
        let word = offset / 64;
        let shift = offset % 64;
        self.0[word] |= value << shift;
        if shift > 0 && word + 1 < WORDS {
            self.0[word + 1] |= value >> (64 - shift);
        }
    }
}
