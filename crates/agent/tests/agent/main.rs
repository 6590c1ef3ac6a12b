//! Players, checkpoints, beliefs and search, through the public interface.

mod beliefs;
mod characters;
mod checkpoints;
mod formulas;
mod games;
mod packing;
mod players;
mod search;
mod solver;
mod talk;
