//! A run's metrics: a line of JSON for each rollout, and the same as TensorBoard events.

use std::{
    fs::File,
    io::{self, BufRead, BufReader, Write},
    path::{Path, PathBuf},
    time::SystemTime,
};

use protobuf::Message;
use serde::{Deserialize, Serialize};
use tensorboard_proto::event::Event;
use tensorboard_rs::{record_writer::RecordWriter, summary::scalar};
use zugzwang_files::output::{self, Kind};

use crate::{TrainError, metrics::Metrics};

const METRICS: &str = "metrics.jsonl";
const EVENTS: &str = "events.out.tfevents.zugzwang";

/// How long a run has taken so far, over all its sittings.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Clock {
    pub seconds: f64,
    /// The part spent collecting and updating.
    pub training_seconds: f64,
}

impl Clock {
    /// The samples a second of collecting and updating; zero before any.
    pub(crate) fn speed(self, samples: u64) -> f64 {
        if self.training_seconds > 0.0 {
            samples as f64 / self.training_seconds
        } else {
            0.0
        }
    }
}

#[derive(Serialize, Deserialize)]
struct Line {
    samples: u64,
    /// Seconds since 1970.
    time: f64,
    #[serde(flatten)]
    clock: Clock,
    #[serde(flatten)]
    metrics: Metrics,
}

pub(crate) struct Logs {
    metrics: Log,
    events: Log,
    /// The run's time at the point where they were taken up.
    pub clock_at_start: Clock,
}

/// A file that is added to.
struct Log {
    file: File,
    path: PathBuf,
}

impl Log {
    fn open(path: PathBuf, kind: Kind) -> Result<Self, TrainError> {
        let file = output::append(&path, kind).map_err(TrainError::writing(&path))?;
        Ok(Self { file, path })
    }

    fn add(&mut self, bytes: io::Result<Vec<u8>>) -> Result<(), TrainError> {
        let written = bytes.and_then(|bytes| self.file.write_all(&bytes));
        written.map_err(TrainError::writing(&self.path))
    }
}

impl Logs {
    /// Opens the logs of a run that has done `samples`.
    ///
    /// Lines from after the checkpoint are dropped and the events are written afresh from the
    /// rest, so a resumed curve neither doubles back nor splits.
    pub(crate) fn open(folder: &Path, samples: u64) -> Result<Self, TrainError> {
        let metrics = folder.join(METRICS);
        let events = folder.join(EVENTS);
        let mut clock = Clock::default();
        let keep = |file: &mut (dyn Write + Send)| {
            for line in lines_up_to(&metrics, samples)? {
                clock = line.clock;
                file.write_all(&line.to_json())?;
            }
            Ok(())
        };
        output::write_with(&metrics, Kind::Metrics, keep).map_err(TrainError::writing(&metrics))?;
        let replay = |file: &mut (dyn Write + Send)| {
            let mut first = Event::new();
            first.set_file_version("brain.Event:2".into());
            first.set_wall_time(now());
            file.write_all(&record(&first)?)?;
            lines_up_to(&metrics, samples)?.try_for_each(|line| file.write_all(&line.to_event()?))
        };
        output::write_with(&events, Kind::Events, replay).map_err(TrainError::writing(&events))?;
        Ok(Self {
            metrics: Log::open(metrics, Kind::Metrics)?,
            events: Log::open(events, Kind::Events)?,
            clock_at_start: clock,
        })
    }

    pub(crate) fn write(
        &mut self,
        samples: u64,
        clock: Clock,
        metrics: Metrics,
    ) -> Result<(), TrainError> {
        let line = Line {
            samples,
            time: now(),
            clock,
            metrics,
        };
        self.metrics.add(Ok(line.to_json()))?;
        self.events.add(line.to_event())
    }
}

/// The whole lines of a metrics file, as far as `samples`.
fn lines_up_to(path: &Path, samples: u64) -> io::Result<impl Iterator<Item = Line>> {
    let file = match File::open(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => None,
        file => Some(file?),
    };
    let lines = file
        .into_iter()
        .flat_map(|file| BufReader::new(file).split(b'\n').map_while(Result::ok));
    Ok(lines
        .filter_map(|line| serde_json::from_slice(&line).ok())
        .filter(move |line: &Line| line.samples <= samples))
}

impl Line {
    fn to_json(&self) -> Vec<u8> {
        let mut json = serde_json::to_vec(self).expect("the keys are strings");
        json.push(b'\n');
        json
    }

    fn to_event(&self) -> io::Result<Vec<u8>> {
        let mut event = Event::new();
        event.set_step(self.samples as i64);
        event.set_wall_time(self.time);
        for (tag, &value) in &self.metrics {
            scalar(tag, value as f32)
                .take_value()
                .into_iter()
                .for_each(|value| event.mut_summary().mut_value().push(value));
        }
        record(&event)
    }
}

// Not `SummaryWriter`, which aborts the process when it cannot write.
fn record(event: &Event) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    RecordWriter::new(&mut bytes).write(&event.write_to_bytes().map_err(io::Error::other)?)?;
    Ok(bytes)
}

fn now() -> f64 {
    SystemTime::UNIX_EPOCH
        .elapsed()
        .map_or(0.0, |elapsed| elapsed.as_secs_f64())
}
