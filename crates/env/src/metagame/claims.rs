use std::ops::Range;

use super::remark::{self, TOPICS};
use crate::Seed;

/// The remarks of one seat that still stand: its latest on each topic. The cards that it has told
/// change as it plays, and are kept in a [`Told`](crate::Told).
// Each remark that stands sets its bit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Claims(pub(crate) u64);

/// The counts and the hand never stand here, so any remark after them has a bit this much lower.
const TOLD: usize = remark::WHOLE_HAND + 1 - remark::COUNTS.start;
const _: () = assert!(remark::COUNT - TOLD < u64::BITS as usize);

impl Claims {
    /// The remark with this index replaces the one before it on its topic.
    pub(crate) fn hear(&mut self, index: usize) {
        let Some(topic) = TOPICS.iter().find(|topic| topic.contains(&index)) else {
            return;
        };
        self.0 &= !mask(topic);
        // A limit is a request too, though its indices come later.
        if *topic == remark::REQUESTS || *topic == remark::LIMITS {
            self.0 &= !(mask(&remark::REQUESTS) | mask(&remark::LIMITS));
        }
        self.0 |= 1 << bit_of(index);
    }

    /// These claims without any request for a card. A request for help stays.
    pub(crate) fn without_card_requests(self) -> Self {
        Self(self.0 & !(mask(&remark::LOW_OR_HIGH) | mask(&remark::LIMITS)))
    }

    /// The indices of the remarks that stand.
    pub(crate) fn indices(self) -> impl Iterator<Item = usize> {
        let mut left = self.0;
        std::iter::from_fn(move || {
            let lowest = (left != 0).then(|| left.trailing_zeros() as usize)?;
            left &= left - 1;
            Some(if lowest < remark::COUNTS.start {
                lowest
            } else {
                lowest + TOLD
            })
        })
    }

    /// A bit for each index of `remarks` that stands, the first of them lowest.
    #[inline]
    pub(crate) fn bits(self, remarks: &Range<usize>) -> u64 {
        (self.0 & mask(remarks)) >> bit_of(remarks.start)
    }

    /// Other remarks on the same topics, drawn evenly.
    pub(crate) fn scrambled(self, seed: Seed) -> Self {
        let mut scrambled = Self::default();
        for topic in TOPICS {
            if self.bits(topic) != 0 {
                let drawn = seed.child(topic.start as u64).below(topic.len());
                scrambled.hear(topic.start + drawn);
            }
        }
        scrambled
    }
}

#[inline]
fn bit_of(index: usize) -> usize {
    if index < remark::COUNTS.start {
        index
    } else {
        index - TOLD
    }
}

#[inline]
fn mask(indices: &Range<usize>) -> u64 {
    ((1 << indices.len()) - 1) << bit_of(indices.start)
}
