//! Stopping from inside any stage.
//!
//! A stage that sees the flag gives up and leaves the state as it found it. So the state can always
//! be saved, and a resumed run does that stage again, to the same result.

use std::sync::{
    Arc,
    atomic::{AtomicBool, Ordering},
};

use zugzwang_files::Error;

/// The flag by which the caller stops a run. Nobody sets the default.
#[derive(Clone, Default)]
pub(crate) struct Stop(pub Arc<AtomicBool>);

impl Stop {
    #[inline]
    pub(crate) fn check(&self) -> Result<(), Error> {
        if self.0.load(Ordering::Relaxed) {
            return Err(Error::Stopped);
        }
        Ok(())
    }
}
