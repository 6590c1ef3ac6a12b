//! Training, through its public interface.

mod configs;
mod learning;
mod resume;
mod runs;
