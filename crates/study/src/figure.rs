//! One chart's description and numbers.

use crate::tallies::Measurement;

/// One chart, and one CSV file.
#[derive(Clone, Debug)]
pub(crate) struct Figure {
    /// The stem of its file's name.
    pub name: &'static str,
    pub title: &'static str,
    /// How it was measured.
    pub method: &'static str,
    pub style: Style,
    pub axes: Axes,
    pub unit: Unit,
    pub points: Vec<Point>,
}

/// How a figure is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Style {
    /// A line for each series, over evenly spaced labels.
    Lines,
    /// A group of bars for each label.
    Bars,
    /// A dot for each label, on an axis that need not reach 0.
    Dots,
    /// A coloured cell for each label and series.
    Map,
}

/// What a figure's series, labels and values stand for.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Axes {
    pub series: &'static str,
    pub label: &'static str,
    pub value: &'static str,
}

/// What kind of number a figure's values are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Unit {
    /// A part of 1, which is shown as a percentage.
    Share,
    /// The difference of two such, which is shown in percentage points.
    Points,
    /// A payoff or a loss, which is shown as it is.
    Plain,
}

#[derive(Clone, Debug)]
pub(crate) struct Point {
    pub series: String,
    pub label: String,
    pub value: f64,
    /// The 95% interval, unless there were too few games for one.
    pub interval: Option<Interval>,
    /// What the value is a mean over, such as decisions or players.
    pub cases: u64,
    pub games: u64,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Interval {
    pub low: f64,
    pub high: f64,
}

impl Point {
    /// Half the width of its interval.
    pub(crate) fn reach(&self) -> Option<f64> {
        self.interval
            .map(|interval| (interval.high - interval.low) / 2.0)
    }
}

impl Figure {
    /// Adds a point, unless the measurement had no case.
    pub(crate) fn add(
        &mut self,
        series: impl ToString,
        label: impl ToString,
        measurement: Measurement,
    ) {
        let Measurement { estimate, games } = measurement;
        if estimate.count == 0 {
            return;
        }
        let [low, high] = estimate.ci95;
        let has_interval = low.is_finite() && high.is_finite();
        self.points.push(Point {
            series: series.to_string(),
            label: label.to_string(),
            value: estimate.value,
            interval: has_interval.then_some(Interval { low, high }),
            cases: estimate.count,
            games,
        });
    }

    /// The series, in the order that they first appear.
    pub(crate) fn series(&self) -> Vec<&str> {
        distinct(self.points.iter().map(|point| point.series.as_str()))
    }

    /// The labels, in the order that they first appear.
    pub(crate) fn labels(&self) -> Vec<&str> {
        distinct(self.points.iter().map(|point| point.label.as_str()))
    }

    pub(crate) fn of_series(&self, series: &str) -> impl Iterator<Item = &Point> {
        self.points
            .iter()
            .filter(move |point| point.series == series)
    }

    /// All of its text.
    pub(crate) fn words(&self) -> String {
        let Axes {
            series,
            label,
            value,
        } = self.axes;
        let captions = vec![self.title, self.method, series, label, value];
        [captions, self.series(), self.labels()].concat().join(" ")
    }

    /// A value as a chart or a table writes it.
    pub(crate) fn show(&self, value: f64) -> String {
        match self.unit {
            Unit::Share => format!("{:.2}%", 100.0 * value),
            Unit::Points => format!("{:.2}", 100.0 * value),
            Unit::Plain => {
                // A formula may pay thousands, and a cell has room for about seven characters.
                let largest = self
                    .points
                    .iter()
                    .map(|point| point.value.abs())
                    .fold(0.0, f64::max);
                let whole_digits = (largest.max(0.1).log10().floor() + 1.0) as usize;
                format!("{value:.*}", 5_usize.saturating_sub(whole_digits))
            }
        }
    }

    /// A value and the `reach` of its interval, as a sentence writes them.
    pub(crate) fn show_with_reach(&self, value: f64, reach: f64) -> String {
        let value = self.show(value);
        match self.unit {
            Unit::Share => format!("{value}\u{a0}±\u{a0}{:.2}", 100.0 * reach),
            Unit::Points => format!("{value}\u{a0}±\u{a0}{} points", self.show(reach)),
            Unit::Plain => format!("{value}\u{a0}±\u{a0}{}", self.show(reach)),
        }
    }
}

fn distinct<'a>(names: impl Iterator<Item = &'a str>) -> Vec<&'a str> {
    let mut distinct = Vec::new();
    for name in names {
        if !distinct.contains(&name) {
            distinct.push(name);
        }
    }
    distinct
}
