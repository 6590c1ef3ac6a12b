//! Training, through its public interface.

mod configs;
mod folders;
mod formulas;
mod learning;
mod resume;
mod runs;
mod scores;
mod stopping;
mod vocabularies;
mod warnings;
