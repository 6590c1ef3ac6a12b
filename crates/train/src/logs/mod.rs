//! A run's metrics: a line of JSON for each rollout, and the same as TensorBoard events.

mod events;
mod line;
mod proto;

use std::{
    fs::{self, File},
    io::{self, Write},
    path::{Path, PathBuf},
};

use zugzwang_files::output::{self, Kind};

use crate::TrainError;
use events::Events;
use line::Line;
pub(crate) use line::{Clock, Metrics, SPEED};

pub(crate) const METRICS: &str = "metrics.jsonl";
pub(crate) const EVENTS: &str = "events.out.tfevents.zugzwang";

pub(crate) struct Logs {
    metrics: File,
    metrics_path: PathBuf,
    events: Events,
    events_path: PathBuf,
    /// The run's time at the point where they were taken up.
    pub clock_at_start: Clock,
}

/// Whether the logs in `folder` tell of any rollout.
pub(crate) fn have_history(folder: &Path) -> bool {
    let lines = line::read(&folder.join(METRICS));
    lines.is_ok_and(|mut lines| lines.next().is_some()) || events::has_points(&folder.join(EVENTS))
}

impl Logs {
    /// Opens the logs of a run whose checkpoint covers the rollouts up to `samples`.
    ///
    /// Later ones will be done again. Neither log shows them twice, or a gap.
    pub(crate) fn open(
        folder: &Path,
        samples: u64,
        warnings: &mut Vec<String>,
    ) -> Result<Self, TrainError> {
        let metrics_path = folder.join(METRICS);
        let events_path = folder.join(EVENTS);
        let in_metrics = TrainError::writing(&metrics_path);
        let in_events = TrainError::writing(&events_path);

        // Whole lines may follow the damage, so they are still read from the file's new place.
        let moved =
            set_aside_if_damaged(&metrics_path, "metrics", warnings).map_err(&in_metrics)?;
        let old_metrics = moved.as_ref().unwrap_or(&metrics_path);
        let clock = keep_lines(old_metrics, &metrics_path, samples).map_err(&in_metrics)?;
        let metrics = output::append(&metrics_path, Kind::Metrics).map_err(&in_metrics)?;

        set_aside_if_damaged(&events_path, "events", warnings).map_err(&in_events)?;
        let lines = line::read(&metrics_path).map_err(&in_metrics)?;
        let events = Events::open(&events_path, samples, lines).map_err(&in_events)?;
        Ok(Self {
            metrics,
            metrics_path: metrics_path.clone(),
            events,
            events_path: events_path.clone(),
            clock_at_start: clock,
        })
    }

    /// Logs the rollout that brought the run to `samples`.
    pub(crate) fn write(
        &mut self,
        samples: u64,
        clock: Clock,
        metrics: Metrics,
    ) -> Result<(), TrainError> {
        let line = Line::now(samples, clock, metrics);
        let written = self.metrics.write_all(&line.to_json());
        written.map_err(TrainError::writing(&self.metrics_path))?;
        let written = self.events.add(&line);
        written.map_err(TrainError::writing(&self.events_path))
    }
}

/// Writes to `new` the whole lines of `old` as far as `samples`. Returns the last one's clock.
fn keep_lines(old: &Path, new: &Path, samples: u64) -> io::Result<Clock> {
    output::write_with(new, Kind::Metrics, |file| {
        let mut clock = Clock::default();
        for line in line::read(old)?.filter(|line| line.samples <= samples) {
            clock = line.clock;
            file.write_all(&line.to_json())?;
        }
        Ok(clock)
    })
}

/// Renames a log whose start cannot be recognised, as a power cut may leave it, and says where to.
///
/// The write guard would rightly refuse to replace such a file, and that must not end the run.
fn set_aside_if_damaged(
    path: &Path,
    name: &str,
    warnings: &mut Vec<String>,
) -> io::Result<Option<PathBuf>> {
    let has_content = fs::metadata(path).is_ok_and(|found| found.is_file() && found.len() > 0);
    if !has_content || Kind::of_file(path)?.is_some() {
        return Ok(None);
    }
    // No such name holds `tfevents`, so TensorBoard leaves the file alone.
    let mut places = (1..).map(|number| path.with_file_name(format!("damaged-{name}-{number}")));
    let place = places
        .find(|place| !place.exists())
        .expect("numbers do not run out");
    fs::rename(path, &place)?;
    warnings.push(format!(
        "{}: it was damaged, so it is written again from what can be read; the old file is {}",
        path.display(),
        place.display()
    ));
    Ok(Some(place))
}
