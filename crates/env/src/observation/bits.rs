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
        Self { name, offset: 0, width }
    }

    pub(super) const fn then(self, name: &'static str, width: usize) -> Self {
        Self { name, offset: self.end(), width }
    }

    pub(super) const fn end(self) -> usize {
        self.offset + self.width
    }
}

const WORDS: usize = 10;

/// The eight bits of each byte, one to a byte.
const SPREAD: [[u8; 8]; 256] = {
    let mut table = [[0; 8]; 256];
    let mut index = 0;
    while index < 256 * 8 {
        table[index / 8][index % 8] = ((index / 8) >> (index % 8) & 1) as u8;
        index += 1;
    }
    table
};

/// A row of zeros and ones, packed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Bits([u64; WORDS]);

impl Bits {
    pub(super) const CAPACITY: usize = 64 * WORDS;

    /// The row with a one wherever `ones` yields true. Inputs past any layout's width are dropped.
    pub fn from_ones(ones: impl IntoIterator<Item = bool>) -> Self {
        let mut bits = Self::default();
        for (index, one) in ones.into_iter().take(Self::CAPACITY).enumerate() {
            bits.put(index, one.into());
        }
        bits
    }

    /// Whether the input at `index` is one.
    pub fn get(&self, index: usize) -> bool {
        self.0.get(index / 64).is_some_and(|word| word >> (index % 64) & 1 == 1)
    }

    /// The row in words of 64 inputs, the first input in the lowest bit.
    #[inline]
    pub fn words(&self) -> &[u64] {
        &self.0
    }

    /// Writes the first `row.len()` inputs as numbers.
    #[inline]
    pub fn unpack<T: From<u8> + Copy>(&self, row: &mut [T]) {
        unpack_words(&self.0, row);
    }

    /// Sets the ones of `value`, with its lowest bit at `offset`.
    #[inline(always)]
    pub(super) fn put(&mut self, offset: usize, value: u64) {
        let (word, shift) = (offset / 64, offset % 64);
        self.0[word] |= value << shift;
        if shift > 0 && word + 1 < WORDS {
            self.0[word + 1] |= value >> (64 - shift);
        }
    }
}

/// Writes the first `row.len()` bits of `words` as numbers.
#[inline]
pub(crate) fn unpack_words<T: From<u8> + Copy, const N: usize>(words: &[u64; N], row: &mut [T]) {
    let bytes = words.map(u64::to_le_bytes);
    let bytes = bytes.as_flattened();
    let (eights, rest) = row.as_chunks_mut::<8>();
    for (eight, &byte) in eights.iter_mut().zip(bytes) {
        *eight = SPREAD[usize::from(byte)].map(T::from);
    }
    let last = bytes.get(eights.len()).copied().unwrap_or(0);
    for (input, bit) in rest.iter_mut().zip(SPREAD[usize::from(last)]) {
        *input = bit.into();
    }
}
