//! Training, through its public interface.

mod configs;
mod conventions;
mod folders;
mod formulas;
mod learning;
mod resume;
mod runs;
mod scores;
mod seeds;
mod stopping;
mod teacher;
mod verdict;
mod vocabularies;
mod warnings;
