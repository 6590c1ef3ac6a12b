//! The metrics as TensorBoard reads them.
//!
//! An open TensorBoard reads on from where it was in the file, so the file is only ever added to.
//! After a crash it holds points from beyond the checkpoint. A resumed run makes the very same
//! points again, and skips them. If it takes another course, it tells TensorBoard to forget them.

use std::{
    collections::VecDeque,
    fs::{self, File},
    io::{self, BufReader, Read, Write},
    path::Path,
};

use prost::Message;
use zugzwang_files::output::{self, Kind};

use super::{
    line::{Line, SPEED, unix_time},
    proto::{Event, START, Scalar, SessionLog, Summary, frame},
};

/// The sizes of a record's parts; see [`frame`].
const LENGTH_BYTES: usize = 8;
const CHECKSUM_BYTES: usize = 4;
/// Far more than any event of ours. A greater length is damage.
const MAX_EVENT_BYTES: u64 = 1 << 20;

pub(super) struct Events {
    file: File,
    /// The step of the last point that is known to be on the run's course.
    last_step: i64,
    /// The points in the file that the run has yet to reach again.
    ahead: VecDeque<Event>,
}

/// Whether the file at `path` has any point of a curve.
pub(super) fn has_points(path: &Path) -> bool {
    Reader::open(path).is_ok_and(|mut events| events.any(|event| event.summary.is_some()))
}

impl Events {
    /// Opens the file of a run that goes on from `samples`, and adds any of `lines` that it lacks.
    pub(super) fn open(
        path: &Path,
        samples: u64,
        lines: impl Iterator<Item = Line>,
    ) -> io::Result<Self> {
        output::check(path, Kind::Events)?;
        if !path.exists() || Reader::open(path)?.next().is_none() {
            output::write(path, Kind::Events, &record(&header()))?;
        }
        let mut events = Self {
            file: output::append(path, Kind::Events)?,
            last_step: -1,
            ahead: VecDeque::new(),
        };

        let mut reader = Reader::open(path)?;
        for event in &mut reader {
            events.take_in(event, samples as i64);
        }
        // Readers stop at a torn record, and would never see what follows it.
        if reader.whole_bytes < fs::metadata(path)?.len() {
            let file = File::options().write(true).open(path)?;
            file.set_len(reader.whole_bytes)?;
        }

        for line in lines {
            if line.samples as i64 > events.last_step {
                events.add(&line)?;
            }
        }
        Ok(events)
    }

    /// Notes an event that is in the file already, as TensorBoard would take it.
    fn take_in(&mut self, event: Event, checkpoint_step: i64) {
        if event.session_log.is_some() {
            self.ahead.retain(|point| point.step < event.step);
            self.last_step = self.last_step.min(event.step - 1);
        } else if event.summary.is_some() && event.step > checkpoint_step {
            self.ahead.push_back(event);
        } else if event.summary.is_some() {
            self.last_step = event.step;
        }
    }

    pub(super) fn add(&mut self, line: &Line) -> io::Result<()> {
        let point = point(line);
        match self.ahead.pop_front() {
            Some(known) if is_same_point(&known, &point) => {}
            Some(_) => {
                self.forget_what_is_ahead()?;
                self.file.write_all(&record(&point))?;
            }
            None => self.file.write_all(&record(&point))?,
        }
        self.last_step = point.step;
        Ok(())
    }

    /// A restart makes TensorBoard drop every point from its step on.
    fn forget_what_is_ahead(&mut self) -> io::Result<()> {
        self.ahead.clear();
        let restart = Event {
            wall_time: unix_time(),
            step: self.last_step + 1,
            session_log: Some(SessionLog { status: START }),
            ..Event::default()
        };
        // Twice, because TensorBoard takes the first that it meets for the start of the run.
        self.file.write_all(&record(&restart).repeat(2))
    }
}

/// The event that every file opens with.
fn header() -> Event {
    Event {
        wall_time: unix_time(),
        file_version: Some("brain.Event:2".into()),
        ..Event::default()
    }
}

fn point(line: &Line) -> Event {
    let mut summary = Summary::default();
    for (tag, &figure) in &line.metrics {
        summary.values.push(Scalar {
            tag: tag.clone(),
            simple_value: figure as f32,
        });
    }
    Event {
        wall_time: line.time,
        step: line.samples as i64,
        summary: Some(summary),
        ..Event::default()
    }
}

/// Whether two points differ in nothing but their times.
fn is_same_point(one: &Event, other: &Event) -> bool {
    let [ours, theirs] = [one, other].map(|event| {
        let values = event.summary.iter().flat_map(|summary| &summary.values);
        values.filter(|value| value.tag != SPEED)
    });
    one.step == other.step && ours.eq(theirs)
}

fn record(event: &Event) -> Vec<u8> {
    frame(&event.encode_to_vec())
}

/// The events of a file, up to the first record that is not whole.
struct Reader {
    file: BufReader<File>,
    /// The length of the records read so far.
    whole_bytes: u64,
}

impl Reader {
    fn open(path: &Path) -> io::Result<Self> {
        Ok(Self {
            file: BufReader::new(File::open(path)?),
            whole_bytes: 0,
        })
    }
}

impl Iterator for Reader {
    type Item = Event;

    fn next(&mut self) -> Option<Event> {
        let mut length = [0; LENGTH_BYTES];
        self.file.read_exact(&mut length).ok()?;
        let length = u64::from_le_bytes(length);
        if length > MAX_EVENT_BYTES {
            return None;
        }
        let mut rest = vec![0; CHECKSUM_BYTES + length as usize + CHECKSUM_BYTES];
        self.file.read_exact(&mut rest).ok()?;

        // The checksums hold if writing the event again gives the same bytes.
        let bytes = &rest[CHECKSUM_BYTES..][..length as usize];
        let record = frame(bytes);
        if record[LENGTH_BYTES..] != rest {
            return None;
        }
        let event = Event::decode(bytes).ok()?;
        self.whole_bytes += record.len() as u64;
        Some(event)
    }
}
