//! Who is asking.

use std::net::{IpAddr, Ipv6Addr};

use axum::http::HeaderMap;

use crate::{secret::Digest, site::Site};

/// Not `Authorization`, which a proxy may need for a password.
const TOKENS: &str = "zugzwang-tokens";
/// A device holds at most four seats. The rest allows for tokens that it has not yet learned are dead.
const MAX_TOKENS: usize = 16;

/// The other end of a connection.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Peer(pub IpAddr);

/// The sender of a request. The guard works it out for the handlers.
#[derive(Clone, Debug)]
pub(crate) struct Client {
    /// What its requests are counted under.
    pub address: IpAddr,
    /// Whatever it gave as `Zugzwang-Tokens: ONE,TWO`: its people's tokens, or a history key.
    pub tokens: Vec<Digest>,
}

impl Client {
    pub(crate) fn of(peer: Peer, headers: &HeaderMap, site: &Site) -> Self {
        let text_of = |name| headers.get_all(name).iter().next_back()?.to_str().ok();
        let tokens = text_of(TOKENS).into_iter().flat_map(|list| list.split(','));

        let mut address = peer.0.to_canonical();
        // Anyone can send this header, so it is believed only of a proxy on this machine, and only
        // its last entry, which that proxy wrote.
        if site.is_behind_proxy() && address.is_loopback() {
            let last = text_of("x-forwarded-for").and_then(|list| list.rsplit(',').next());
            let forwarded = last.and_then(|entry| entry.trim().parse().ok());
            address = forwarded.unwrap_or(address);
        }
        Self {
            address: household(address),
            tokens: tokens
                .take(MAX_TOKENS)
                .map(str::trim)
                .map(Digest::of)
                .collect(),
        }
    }
}

/// In IPv6 one household has every address that starts with the same 64 bits.
fn household(address: IpAddr) -> IpAddr {
    match address.to_canonical() {
        IpAddr::V6(v6) => Ipv6Addr::from_bits((v6.to_bits() >> 64) << 64).into(),
        v4 => v4,
    }
}
