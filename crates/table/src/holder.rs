//! Which browser each person is at, and how it is known again.

use serde::{Deserialize, Serialize};

use crate::secret::Digest;

/// These fields are part of the data file's format.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Holder {
    pub token: Digest,
    pub history_key: Option<Digest>,
    /// What the person was called here before, by which their finished games are found.
    #[serde(default)]
    pub earlier_names: Vec<String>,
}

/// A browser that gave up a place during the present deal, and so has seen its hand.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Leaver {
    #[serde(alias = "player")]
    pub place: usize,
    pub holder: Holder,
}

/// What a request shows of the browser that sent it.
pub(crate) struct Browser<'a> {
    pub history_key: Option<Digest>,
    pub tokens: &'a [Digest],
}

impl Holder {
    pub(crate) fn has_key(&self, history_key: Option<&Digest>) -> bool {
        history_key.is_some() && self.history_key.as_ref() == history_key
    }

    pub(crate) fn is(&self, browser: &Browser) -> bool {
        self.has_key(browser.history_key.as_ref()) || browser.tokens.contains(&self.token)
    }
}
