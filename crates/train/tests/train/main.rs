//! Training, through its public interface.

mod configs;
mod folders;
mod formulas;
mod layouts;
mod learning;
mod resume;
mod runs;
mod scores;
mod stopping;
mod warnings;
