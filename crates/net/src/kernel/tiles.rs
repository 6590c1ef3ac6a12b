//! Cutting rows into tiles: as many vectors as stay in registers while a kernel works on them.

use std::ops::Range;

use super::lanes::Lanes;
use crate::floats::LINE;

/// A narrower band would take as long, since each sum waits for the one before it.
const NARROWEST_BAND: usize = 64;

/// Cuts rows of `width`, of which so many `columns` are wanted, into bands of whole lines. With each
/// comes a mask of the rows that want any of it. So a card is spared the outputs for the remarks.
pub(super) fn bands(columns: &[usize], width: usize) -> impl Iterator<Item = (Range<usize>, u64)> {
    let most = columns.iter().copied().max().unwrap_or(0);
    assert!(width.is_multiple_of(LINE) && most <= width && columns.len() <= 64);
    let mut end = 0;
    std::iter::from_fn(move || {
        let first = end;
        let (mut rows, mut least) = (0, most);
        for (row, &wanted) in columns.iter().enumerate() {
            rows |= u64::from(wanted > first) << row;
            least = least.min(if wanted > first { wanted } else { most });
        }
        end = most
            .min(least.max(first + NARROWEST_BAND))
            .next_multiple_of(LINE);
        (rows != 0).then_some((first..end, rows))
    })
}

/// A kernel that works on one tile of every row at a time.
pub(super) trait Tiled {
    /// Works on `N` vectors from column `first`. They must lie within a row.
    unsafe fn tile<V: Lanes, const N: usize>(&mut self, first: usize);
}

/// Runs `kernel` on these `columns` of its rows, a whole number of vectors.
#[inline(always)]
pub(super) unsafe fn in_tiles<V: Lanes>(mut kernel: impl Tiled, columns: Range<usize>) {
    let mut first = columns.start;
    while first < columns.end {
        let vectors = match (columns.end - first) / V::WIDTH {
            16.. if V::REGISTERS >= 32 => 16,
            left => left.min(8),
        };
        // SAFETY: the caller checked the shapes, and the tile ends within `columns`.
        unsafe {
            match vectors {
                16 => kernel.tile::<V, 16>(first),
                8 => kernel.tile::<V, 8>(first),
                7 => kernel.tile::<V, 7>(first),
                6 => kernel.tile::<V, 6>(first),
                5 => kernel.tile::<V, 5>(first),
                4 => kernel.tile::<V, 4>(first),
                3 => kernel.tile::<V, 3>(first),
                2 => kernel.tile::<V, 2>(first),
                _ => kernel.tile::<V, 1>(first),
            }
        }
        first += vectors * V::WIDTH;
    }
}

/// The words of one row's mask, each with the column of its lowest bit, and without the bits from
/// column `depth` on.
#[inline(always)]
pub(super) fn words_of(mask: &[u64], depth: usize) -> impl Iterator<Item = (usize, Ones)> {
    let words = depth.div_ceil(64);
    let last_word = u64::MAX >> (64 * words - depth);
    mask[..words].iter().enumerate().map(move |(index, &word)| {
        let kept = if index + 1 == words {
            last_word
        } else {
            u64::MAX
        };
        (64 * index, Ones(word & kept))
    })
}

/// The places of the ones in a word, the lowest first.
pub(super) struct Ones(pub u64);

impl Iterator for Ones {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        if self.0 == 0 {
            return None;
        }
        let lowest = self.0.trailing_zeros() as usize;
        self.0 &= self.0 - 1;
        Some(lowest)
    }
}

/// The same address, which the compiler must now hold whole. Left alone, it would add a row's offset
/// again within each instruction that reads the row, and Intel's cores split each of those in two.
#[inline(always)]
pub(super) fn in_one_register<T>(pointer: *const T) -> *const T {
    #[cfg(target_arch = "x86_64")]
    let pointer = pointer.map_addr(|mut address| {
        // SAFETY: it is a comment, and changes nothing.
        unsafe {
            std::arch::asm!("/* {0} */", inout(reg) address, options(pure, nomem, nostack, preserves_flags));
        }
        address
    });
    pointer
}
