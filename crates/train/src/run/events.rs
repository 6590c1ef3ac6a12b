//! The metrics as TensorBoard reads them, as one curve however often the run is resumed.
//!
//! An open TensorBoard reads on from where it was in the file, so the file is only ever added to.
//! After a crash it holds points from beyond the checkpoint. A resumed run makes the very same
//! points again, and skips them. If it takes another course, it tells TensorBoard to forget them.

use std::{
    collections::VecDeque,
    fs::{self, File},
    io::{self, Write},
    path::Path,
    time::SystemTime,
};

use protobuf::Message;
use tensorboard_proto::event::{Event, SessionLog_SessionStatus::START};
// Not its `SummaryWriter`, which begins a new file each time, and panics on a full disk.
use tensorboard_rs::{record_writer::RecordWriter, summary::scalar};
use zugzwang_files::{
    Error,
    output::{self, Kind},
};

use crate::state::{Metrics, SPEED};

/// What a record has before its event: the event's length, and a checksum of that.
const HEAD_BYTES: usize = 12;

pub(super) struct Events {
    file: File,
    /// The step of the last point that is known to be on the run's course.
    last_step: i64,
    /// The points in the file that the run has yet to reach again.
    ahead: VecDeque<Event>,
}

/// Whether the file at `path` has any point of a curve.
pub(super) fn has_points(path: &Path) -> bool {
    let bytes = fs::read(path).unwrap_or_default();
    let mut unread = &bytes[..];
    std::iter::from_fn(|| next_event(&mut unread)).any(|event| event.has_summary())
}

impl Events {
    /// Opens the file of a run that goes on from `samples`.
    pub(super) fn open(path: &Path, samples: u64) -> Result<Self, Error> {
        let mut events = Self {
            file: output::append(path, Kind::Events)?,
            last_step: -1,
            ahead: VecDeque::new(),
        };

        let bytes = fs::read(path)?;
        let mut unread = &bytes[..];
        while let Some(event) = next_event(&mut unread) {
            if event.has_session_log() {
                events.ahead.retain(|point| point.step < event.step);
                events.last_step = events.last_step.min(event.step.saturating_sub(1));
            } else if event.has_summary() && event.step > samples as i64 {
                events.ahead.push_back(event);
            } else if event.has_summary() {
                events.last_step = event.step;
            }
        }
        // Readers stop at a torn record, and would never see what follows it.
        let whole = (bytes.len() - unread.len()) as u64;
        File::options().write(true).open(path)?.set_len(whole)?;
        if whole == 0 {
            let mut header = Event::new();
            header.wall_time = unix_time();
            header.set_file_version("brain.Event:2".into());
            events.write(&[&header])?;
        }
        Ok(events)
    }

    /// Adds the point at `samples`, unless the file has it.
    pub(super) fn add(&mut self, samples: u64, time: f64, metrics: &Metrics) -> io::Result<()> {
        let mut point = Event::new();
        point.step = samples as i64;
        if point.step <= self.last_step {
            return Ok(());
        }
        point.wall_time = time;
        for (tag, &figure) in metrics {
            let values = scalar(tag, figure as f32).value;
            point.mut_summary().value.extend(values);
        }
        match self.ahead.pop_front() {
            Some(known) if is_same_point(&known, &point) => {}
            Some(_) => {
                // A restart makes TensorBoard drop every point from its step on.
                let mut restart = Event::new();
                restart.step = self.last_step + 1;
                restart.mut_session_log().status = START;
                // Twice, because TensorBoard takes the first that it meets for the run's start.
                self.write(&[&restart, &restart, &point])?;
                self.ahead.clear();
            }
            None => self.write(&[&point])?,
        }
        self.last_step = point.step;
        Ok(())
    }

    fn write(&mut self, events: &[&Event]) -> io::Result<()> {
        for event in events {
            self.file.write_all(&record(&event.write_to_bytes()?)?)?;
        }
        Ok(())
    }
}

/// Seconds since 1970.
pub(super) fn unix_time() -> f64 {
    let elapsed = SystemTime::UNIX_EPOCH.elapsed();
    elapsed.unwrap_or_default().as_secs_f64()
}

/// Whether two points differ in nothing but their times.
fn is_same_point(one: &Event, other: &Event) -> bool {
    let [ours, theirs] = [one, other].map(|event| {
        let values = event.get_summary().value.iter();
        values.filter(|value| value.tag != SPEED)
    });
    one.step == other.step && ours.eq(theirs)
}

/// An encoded event, with its length and the checksums.
fn record(event: &[u8]) -> io::Result<Vec<u8>> {
    let mut record = Vec::new();
    RecordWriter::new(&mut record).write(event)?;
    Ok(record)
}

/// Takes the first event off `unread`, if its record is whole.
fn next_event(unread: &mut &[u8]) -> Option<Event> {
    let length = usize::try_from(u64::from_le_bytes(*unread.first_chunk()?)).ok()?;
    let encoded = unread.get(HEAD_BYTES..)?.get(..length)?;
    // The checksums hold if writing the event again gives the same bytes.
    let rest = unread.strip_prefix(&record(encoded).ok()?[..])?;
    let event = Event::parse_from_bytes(encoded).ok()?;
    *unread = rest;
    Some(event)
}
