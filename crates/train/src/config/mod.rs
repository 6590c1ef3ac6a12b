//! A run's config: its settings, their limits, and how it is read.

mod check;
mod load;
mod overrides;
mod players;
mod schedule;
mod settings;

pub(crate) use players::{Who, agent_of, file_of, is_path};
pub(crate) use schedule::Schedule;
pub(crate) use settings::{
    Config, Device, LineupSettings, NetworkSettings, PoolSettings, TeacherSettings,
};
