//! Players and checkpoints, through the public interface.

mod checkpoints;
mod players;
