//! Whatever must not be guessed: table ids, seat tokens and the seeds of deals.

use serde::{Deserialize, Serialize};
use sha2::{Digest as _, Sha256};
use zugzwang_env::Seed;
use zugzwang_files::{InputError, refuse};
use zugzwang_room::Refusal;

/// The hex digits in a secret, which make 128 bits.
const DIGITS: usize = 32;

/// The SHA-256 of a token or a history key. Only these are kept, so the data file opens no seat, and
/// the time that a comparison takes says nothing of a token.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Digest(String);

impl Digest {
    pub(crate) fn of(secret: &str) -> Self {
        Self(format!("{:x}", Sha256::digest(secret)))
    }

    /// A page makes its own history key, so this checks that it is long enough to be a secret.
    pub(crate) fn of_history_key(key: &str) -> Result<Self, InputError> {
        if key.len() != DIGITS || !key.bytes().all(|byte| byte.is_ascii_hexdigit()) {
            refuse!("a history key is {DIGITS} random hex digits");
        }
        Ok(Self::of(key))
    }

    /// The same for a request that may have none.
    pub(crate) fn of_any_history_key(key: Option<&str>) -> Result<Option<Self>, InputError> {
        key.map(Self::of_history_key).transpose()
    }

    pub(crate) fn as_str(&self) -> &str {
        &self.0
    }
}

pub(crate) fn new_secret() -> Result<String, Refusal> {
    Ok(format!("{:016x}{:016x}", random()?, random()?))
}

pub(crate) fn new_seed() -> Result<Seed, Refusal> {
    Ok(Seed::new(random()?))
}

fn random() -> Result<u64, Refusal> {
    getrandom::u64().map_err(Refusal::failed)
}
