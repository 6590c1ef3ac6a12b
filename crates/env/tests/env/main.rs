//! The environment, through its public interface.

mod batch;
mod games;
mod metagame;
mod positions;
mod records;
mod rules;
mod views;
mod worlds;
