//! How the built-in characters behave, so that people can follow them.
//!
//! These are rules and not a network, so a character answers and heeds whichever network plays its
//! cards. There is an agent for each step: [`TakingSides`], [`Heeding`] and [`Manner`].

mod cards;
mod conversation;
mod face;
mod lies;
mod promise;
mod sides;
mod speech;
mod suspicion;

pub(crate) use cards::Heeding;
pub(crate) use face::Manner;
pub(crate) use sides::TakingSides;
pub(crate) use speech::speak;
