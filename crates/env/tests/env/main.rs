//! The environment, through its public interface.

mod batch;
mod formulas;
mod games;
mod hearing;
mod metagame;
mod positions;
mod records;
mod remarks;
mod rules;
mod told;
mod views;
mod worlds;
