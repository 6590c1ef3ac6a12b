//! What Ctrl-C, a hang-up and the other signals that end a process do.
//!
//! They end a command with the usual status, once it has put things in order: the tables' file is
//! whole, programs have saved and gone, and no partial file is left. A command that has work to
//! save can ask to be told instead, with [`StopFlag`].

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod platform;
mod response;

pub(crate) use platform::listen;
pub(crate) use response::{StopFlag, before_ending, yield_to_any_ending};
