use std::ops::{Deref, DerefMut};

use bytemuck::{Pod, Zeroable};

/// The floats in a cache line, and in the widest vector register.
pub(crate) const LINE: usize = 16;
/// Floats of this size are whole numbers. So adding it rounds a small one, and leaves that in the
/// low bits. Unlike a cast, this is one vector instruction.
pub(crate) const ROUNDER: f32 = 1.5 * (1 << 23) as f32;

#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C, align(64))]
struct Line([f32; LINE]);

/// Floats that start on a cache line, so that no vector load straddles two.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Floats(Vec<Line>);

impl Floats {
    /// At least `len` zeros: a whole number of lines.
    pub fn zeros(len: usize) -> Self {
        Self(vec![Line::zeroed(); len.div_ceil(LINE)])
    }
}

impl Deref for Floats {
    type Target = [f32];

    #[inline]
    fn deref(&self) -> &[f32] {
        bytemuck::must_cast_slice(&self.0)
    }
}

impl DerefMut for Floats {
    #[inline]
    fn deref_mut(&mut self) -> &mut [f32] {
        bytemuck::must_cast_slice_mut(&mut self.0)
    }
}
