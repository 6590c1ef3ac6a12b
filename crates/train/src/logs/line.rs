//! One line of `metrics.jsonl`.

use std::{
    collections::BTreeMap,
    fs::File,
    io::{self, BufRead, BufReader},
    path::Path,
    time::SystemTime,
};

use serde::{Deserialize, Serialize};

/// Figures by their TensorBoard tag.
pub(crate) type Metrics = BTreeMap<String, f64>;

/// The tag of the only figure that depends on the clock.
pub(crate) const SPEED: &str = "train/samples_per_second";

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
pub(super) struct Line {
    pub samples: u64,
    /// Seconds since 1970.
    pub time: f64,
    #[serde(flatten)]
    pub clock: Clock,
    #[serde(flatten)]
    pub metrics: Metrics,
}

impl Line {
    pub(super) fn now(samples: u64, clock: Clock, metrics: Metrics) -> Self {
        Self {
            samples,
            time: unix_time(),
            clock,
            metrics,
        }
    }

    pub(super) fn to_json(&self) -> Vec<u8> {
        let mut json = serde_json::to_vec(self).expect("the keys are strings");
        json.push(b'\n');
        json
    }
}

/// The whole lines of a metrics file. A missing file has none.
pub(super) fn read(path: &Path) -> io::Result<impl Iterator<Item = Line> + use<>> {
    let reader: Box<dyn BufRead> = match File::open(path) {
        Ok(file) => Box::new(BufReader::new(file)),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Box::new(io::empty()),
        Err(error) => return Err(error),
    };
    let texts = reader.split(b'\n').map_while(Result::ok);
    Ok(texts.filter_map(|text| serde_json::from_slice(&text).ok()))
}

pub(super) fn unix_time() -> f64 {
    let elapsed = SystemTime::UNIX_EPOCH.elapsed();
    elapsed.unwrap_or_default().as_secs_f64()
}
