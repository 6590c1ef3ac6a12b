use std::ops::Range;

use super::remark::TOPICS;
use crate::{Seed, Vocabulary};

/// The remarks of one seat that still stand: its latest on each topic.
// Bit `i` is set if the remark with index `i` stands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Claims(pub(crate) u32);

const _: () = assert!(Vocabulary::LATEST.size() < u32::BITS as usize);

impl Claims {
    /// The remark with this index replaces the one before it on its topic.
    pub(crate) fn hear(&mut self, index: usize) {
        let topic = TOPICS.iter().find(|topic| topic.contains(&index));
        self.0 &= !mask(topic.expect("each remark has a topic"));
        self.0 |= 1 << index;
    }

    /// The indices of the remarks that stand.
    pub(crate) fn indices(self) -> impl Iterator<Item = usize> {
        (0..Vocabulary::LATEST.size()).filter(move |index| (self.0 >> index) & 1 == 1)
    }

    /// A bit for each index of `remarks` that stands, the first of them lowest.
    #[inline]
    pub(crate) fn bits(self, remarks: &Range<usize>) -> u64 {
        u64::from((self.0 & mask(remarks)) >> remarks.start)
    }

    /// Other remarks on the same topics, drawn evenly.
    pub(crate) fn scrambled(self, seed: Seed) -> Self {
        let mut scrambled = Self::default();
        for topic in &TOPICS {
            if self.bits(topic) != 0 {
                let drawn = seed.child(topic.start as u64).below(topic.len());
                scrambled.hear(topic.start + drawn);
            }
        }
        scrambled
    }
}

#[inline]
fn mask(indices: &Range<usize>) -> u32 {
    (1 << indices.end) - (1 << indices.start)
}
