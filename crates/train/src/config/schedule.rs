use serde::{Deserialize, Serialize};

/// A number that may change over a run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(
    untagged,
    expecting = "expected a number, or a list of numbers such as [0.001, 0]"
)]
pub(crate) enum Schedule {
    Constant(f64),
    /// Values at even intervals from the first sample to the last, joined by straight lines.
    Points(Vec<f64>),
}

impl Schedule {
    pub(crate) fn points(&self) -> &[f64] {
        match self {
            Self::Constant(value) => std::slice::from_ref(value),
            Self::Points(points) => points,
        }
    }

    /// The greatest value. No schedule goes below zero.
    pub(crate) fn peak(&self) -> f64 {
        self.points().iter().copied().fold(0.0, f64::max)
    }

    /// The value when `progress`, from 0 to 1, of the run is done.
    pub(crate) fn at(&self, progress: f64) -> f64 {
        let points = self.points();
        let place = progress.clamp(0.0, 1.0) * (points.len() - 1) as f64;
        let before = points[place.floor() as usize];
        let after = points[place.ceil() as usize];
        before + (after - before) * place.fract()
    }
}
