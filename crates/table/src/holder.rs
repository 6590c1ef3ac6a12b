//! Who holds a place, and how a browser is known again.

use serde::{Deserialize, Serialize};

use crate::secret::Digest;

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Holder {
    pub token: Digest,
    pub history_key: Option<Digest>,
}

/// Someone who gave up a place during the present deal, and so has seen its hand.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Leaver {
    pub player: usize,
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
