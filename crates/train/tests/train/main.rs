//! Training, through its public interface.

mod configs;
mod folders;
mod layouts;
mod learning;
mod resume;
mod runs;
mod scores;
mod stopping;
mod warnings;
