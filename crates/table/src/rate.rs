//! Limits on how often something may be done, as a token bucket for each doer.

use std::{collections::HashMap, hash::Hash, sync::Mutex, time::Instant};

use crate::{
    limits::Rate,
    lock,
    refusal::{Code, Refusal},
};

pub(crate) struct RateLimit<Key> {
    rate: Rate,
    /// What a refusal says that there were too many of.
    what: &'static str,
    buckets: Mutex<HashMap<Key, Bucket>>,
}

struct Bucket {
    left: f64,
    counted_at: Instant,
}

impl Bucket {
    fn refill(&mut self, rate: Rate, now: Instant) {
        let seconds = now.duration_since(self.counted_at).as_secs_f64();
        self.left = (self.left + seconds * rate.per_second).min(rate.burst.into());
        self.counted_at = now;
    }
}

impl<Key: Eq + Hash> RateLimit<Key> {
    pub(crate) fn new(rate: Rate, what: &'static str) -> Self {
        Self {
            rate,
            what,
            buckets: Mutex::default(),
        }
    }

    /// Counts one deed of `key`, or refuses it.
    pub(crate) fn spend(&self, key: Key) -> Result<(), Refusal> {
        let now = Instant::now();
        let mut buckets = lock(&self.buckets);
        let bucket = buckets.entry(key).or_insert(Bucket {
            left: self.rate.burst.into(),
            counted_at: now,
        });
        bucket.refill(self.rate, now);
        if bucket.left < 1.0 {
            let message = format!("too many {} too quickly; wait a moment", self.what);
            return Err(Refusal::new(Code::TooFast, message));
        }
        bucket.left -= 1.0;
        Ok(())
    }

    /// A full bucket is as good as none, so those are dropped to bound the memory.
    pub(crate) fn forget_the_quiet(&self) {
        let now = Instant::now();
        lock(&self.buckets).retain(|_, bucket| {
            bucket.refill(self.rate, now);
            bucket.left < self.rate.burst.into()
        });
    }
}
