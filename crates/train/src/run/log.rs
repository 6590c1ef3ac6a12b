//! A run's metrics: a line of JSON for each rollout, and the same as TensorBoard events.

use std::{
    fs::{self, File},
    io::{self, BufRead, BufReader, Write},
    path::{Path, PathBuf},
    time::Instant,
};

use serde::{Deserialize, Serialize};
use zugzwang_files::{
    Error,
    output::{self, Kind},
};

use super::events::{self, Events};
use crate::state::{Iteration, Metrics, State};

const METRICS: &str = "metrics.jsonl";
const EVENTS: &str = "events.out.tfevents.zugzwang";

/// One line of the metrics.
#[derive(Default, Serialize, Deserialize)]
struct Line {
    samples: u64,
    /// Seconds since 1970.
    time: f64,
    /// How long the run has taken, the time before any resume included.
    seconds: f64,
    /// The part of that spent collecting and updating.
    training_seconds: f64,
    #[serde(flatten)]
    metrics: Metrics,
}

impl Line {
    fn write_to(&self, file: &mut (impl Write + ?Sized)) -> io::Result<()> {
        file.write_all((serde_json::to_string(self)? + "\n").as_bytes())
    }
}

/// The two logs of a run, which also keep its time.
pub(super) struct Log {
    metrics: File,
    events: Events,
    opened_at: Instant,
    /// The run's time at that point.
    earlier_seconds: f64,
    training_seconds: f64,
}

/// Whether the logs in `folder` tell of any rollout.
pub(super) fn has_history(folder: &Path) -> bool {
    let lines = lines(&folder.join(METRICS));
    lines.is_ok_and(|mut lines| lines.next().is_some()) || events::has_points(&folder.join(EVENTS))
}

impl Log {
    /// Takes up the logs in `folder` from the point that `state` has reached.
    ///
    /// Later rollouts will be done again. Neither log shows them twice, or a gap.
    pub(super) fn open(
        folder: &Path,
        state: &State,
        warnings: &mut Vec<String>,
    ) -> Result<Self, Error> {
        // An iteration is logged at its end, so one that is not over has its line still to come.
        let unlogged = u64::from(!state.iteration.is_over());
        let samples = state.counts.samples.saturating_sub(unlogged);
        let [metrics, events] = [METRICS, EVENTS].map(|name| folder.join(name));

        // Whole lines may follow the damage, so they are still read from the file's new place.
        let old = set_aside_if_damaged(&metrics, "metrics", warnings)?;
        let last = keep_lines(&old, &metrics, samples)?;
        set_aside_if_damaged(&events, "events", warnings)?;
        let mut log = Self {
            metrics: output::append(&metrics, Kind::Metrics)?,
            events: Events::open(&events, samples)?,
            opened_at: Instant::now(),
            earlier_seconds: last.seconds,
            training_seconds: last.training_seconds,
        };
        for line in lines(&metrics)? {
            log.events.add(line.samples, line.time, &line.metrics)?;
        }
        Ok(log)
    }

    /// Logs the iteration that brought the run to `samples`.
    pub(super) fn write(&mut self, samples: u64, iteration: Iteration) -> Result<(), Error> {
        self.training_seconds += iteration.training_seconds;
        let line = Line {
            samples,
            time: events::unix_time(),
            seconds: self.seconds(),
            training_seconds: self.training_seconds,
            metrics: iteration.metrics,
        };
        line.write_to(&mut self.metrics)?;
        Ok(self.events.add(samples, line.time, &line.metrics)?)
    }

    /// The run's time so far.
    pub(super) fn seconds(&self) -> f64 {
        self.earlier_seconds + self.opened_at.elapsed().as_secs_f64()
    }

    /// The samples a second of collecting and updating; zero before any.
    pub(super) fn speed(&self, state: &State) -> f64 {
        let seconds = self.training_seconds + state.iteration.training_seconds;
        if seconds > 0.0 {
            state.counts.samples as f64 / seconds
        } else {
            0.0
        }
    }
}

/// The whole lines of a metrics file. A missing file has none.
fn lines(path: &Path) -> io::Result<impl Iterator<Item = Line> + use<>> {
    let file = path.exists().then(|| File::open(path)).transpose()?;
    let texts = file.map(|file| BufReader::new(file).split(b'\n').map_while(io::Result::ok));
    let parse = |text: Vec<u8>| serde_json::from_slice(&text).ok();
    Ok(texts.into_iter().flatten().filter_map(parse))
}

/// Writes to `new` the whole lines of `old` as far as `samples`. Returns the last.
fn keep_lines(old: &Path, new: &Path, samples: u64) -> Result<Line, Error> {
    output::write_with(new, Kind::Metrics, |file| {
        let mut last = Line::default();
        for line in lines(old)?.filter(|line| line.samples <= samples) {
            line.write_to(file)?;
            last = line;
        }
        Ok(last)
    })
}

/// Renames a log whose start cannot be recognised, as a power cut may leave it. Returns where the
/// log now is.
///
/// The write guard would rightly refuse to replace such a file, and that must not end the run.
fn set_aside_if_damaged(
    path: &Path,
    name: &str,
    warnings: &mut Vec<String>,
) -> io::Result<PathBuf> {
    let has_content = fs::metadata(path).is_ok_and(|found| found.is_file() && found.len() > 0);
    if !has_content || Kind::of_file(path)?.is_some() {
        return Ok(path.into());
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
    Ok(place)
}
