//! One chart's description and numbers.

use zugzwang_arena::{BySeed, Estimate};

/// One chart, and one CSV file.
#[derive(Clone, Debug)]
pub(crate) struct Figure {
    /// The stem of its file's name.
    pub name: &'static str,
    pub title: &'static str,
    /// How it was measured.
    pub method: &'static str,
    /// What its series, labels and values stand for.
    pub series_axis: &'static str,
    pub label_axis: &'static str,
    pub value_axis: &'static str,
    pub style: Style,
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

/// A measured value. It gets its series and label when it is added to a figure.
#[derive(Clone, Debug)]
pub(crate) struct Point {
    pub series: String,
    pub label: String,
    pub value: f64,
    /// The ends of the 95% interval, unless there were too few games for one.
    pub interval: Option<[f64; 2]>,
    /// What the value is a mean over, such as decisions or players.
    pub cases: u64,
    pub games: u64,
    /// If the value is a mean over seeds, how they differ. The interval leaves that out.
    pub seeds: Option<BySeed>,
}

impl Point {
    pub(crate) fn new(value: f64, ci95: [f64; 2], cases: u64, games: u64) -> Self {
        Self {
            series: String::new(),
            label: String::new(),
            value,
            interval: ci95.iter().all(|end| end.is_finite()).then_some(ci95),
            cases,
            games,
            seeds: None,
        }
    }

    /// The mean of the same point for each seed, which all played deals of their own.
    fn mean_of(seeds: &[&Self]) -> Self {
        let estimate =
            |it: &&Self| Estimate::new(it.value, it.interval.unwrap_or([f64::NAN; 2]), it.cases);
        let (mean, by_seed) = BySeed::pool(&seeds.iter().map(estimate).collect::<Vec<_>>());
        let games = seeds.iter().map(|point| point.games).sum();
        Self {
            seeds: by_seed,
            ..Self::new(mean.value, mean.ci95, mean.count, games)
        }
    }

    /// Each seed's own value; none if it is of one agent.
    pub(crate) fn seed_values(&self) -> &[f64] {
        self.seeds.as_ref().map_or(&[], |seeds| &seeds.values)
    }

    /// Half the width of its interval.
    pub(crate) fn reach(&self) -> Option<f64> {
        self.interval.map(|[low, high]| (high - low) / 2.0)
    }
}

impl Figure {
    /// One with no words and no points yet.
    pub(crate) fn blank(style: Style, unit: Unit) -> Self {
        Self {
            name: "",
            title: "",
            method: "",
            series_axis: "",
            label_axis: "",
            value_axis: "",
            style,
            unit,
            points: Vec::new(),
        }
    }

    /// The mean of the same figure for each seed. It has the points that all of them have.
    pub(crate) fn mean_of(seeds: &[&Self]) -> Self {
        let mut mean = Self {
            points: Vec::new(),
            ..seeds[0].clone()
        };
        for Point { series, label, .. } in &seeds[0].points {
            let each = seeds
                .iter()
                .map(|figure| figure.of_series(series).find(|point| point.label == *label));
            if let Some(each) = each.collect::<Option<Vec<_>>>() {
                mean.add(series, label, Point::mean_of(&each));
            }
        }
        mean
    }

    /// Whether any point is a mean over seeds.
    pub(crate) fn has_seeds(&self) -> bool {
        self.points.iter().any(|point| point.seeds.is_some())
    }

    /// Adds a point, unless it had no case.
    pub(crate) fn add(&mut self, series: impl ToString, label: impl ToString, mut point: Point) {
        if point.cases > 0 {
            point.series = series.to_string();
            point.label = label.to_string();
            self.points.push(point);
        }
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
        let axes = vec![self.series_axis, self.label_axis, self.value_axis];
        let parts = [
            vec![self.title, self.method],
            axes,
            self.series(),
            self.labels(),
        ];
        parts.concat().join(" ")
    }

    /// A value as a chart or a table writes it.
    pub(crate) fn show(&self, value: f64) -> String {
        match self.unit {
            Unit::Share => format!("{:.2}%", 100.0 * value),
            Unit::Points => format!("{:.2}", 100.0 * value),
            Unit::Plain => {
                // A formula may pay thousands, and a cell has room for about seven characters.
                let sizes = self.points.iter().map(|point| point.value.abs());
                let whole_digits = (sizes.fold(0.1, f64::max).log10().floor() + 1.0) as usize;
                format!("{value:.*}", 5_usize.saturating_sub(whole_digits))
            }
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
