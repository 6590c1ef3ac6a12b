//! Limits on how often each address or seat may do something.

use std::{hash::Hash, net::IpAddr};

use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter};
use zugzwang_room::{Code, Refusal};

use crate::{limits::Limits, secret::Digest};

pub(crate) struct Rates {
    pub requests_per_seat: RateLimit<Digest>,
    pub requests_per_address: RateLimit<IpAddr>,
    pub new_tables: RateLimit<IpAddr>,
    pub chat: RateLimit<Digest>,
}

impl Rates {
    pub(crate) fn new(limits: &Limits) -> Self {
        Self {
            requests_per_seat: RateLimit::new(limits.requests_per_seat, "requests"),
            requests_per_address: RateLimit::new(limits.requests_per_address, "requests"),
            new_tables: RateLimit::new(limits.new_tables_per_address, "new tables"),
            chat: RateLimit::new(limits.chat_per_seat, "messages"),
        }
    }

    /// Drops whoever has their whole allowance back, to bound the memory.
    pub(crate) fn forget_the_quiet(&self) {
        self.requests_per_seat.limiter.retain_recent();
        self.requests_per_address.limiter.retain_recent();
        self.new_tables.limiter.retain_recent();
        self.chat.limiter.retain_recent();
    }
}

pub(crate) struct RateLimit<Key: Clone + Eq + Hash> {
    limiter: DefaultKeyedRateLimiter<Key>,
    /// What a refusal says that there were too many of.
    what: &'static str,
}

impl<Key: Clone + Eq + Hash> RateLimit<Key> {
    fn new(quota: Quota, what: &'static str) -> Self {
        let limiter = RateLimiter::keyed(quota);
        Self { limiter, what }
    }

    /// Counts one deed of `key`, or refuses it.
    pub(crate) fn spend(&self, key: &Key) -> Result<(), Refusal> {
        self.limiter.check_key(key).map_err(|_| {
            let message = format!("too many {} too quickly; wait a moment", self.what);
            Refusal::new(Code::TooFast, message)
        })
    }
}
