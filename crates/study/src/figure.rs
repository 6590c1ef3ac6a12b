use zugzwang_arena::Estimate;

use crate::lab::Tallies;

/// How a figure is drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Kind {
    /// A line for each series, over evenly spaced labels.
    #[default]
    Lines,
    /// A group of bars for each label.
    Bars,
    /// A coloured cell for each label and series.
    Map,
}

/// One chart, and one CSV file.
#[derive(Clone, Debug, Default)]
pub(crate) struct Figure {
    /// The stem of its file's name.
    pub name: &'static str,
    pub title: &'static str,
    /// How it was measured.
    pub method: &'static str,
    pub kind: Kind,
    /// What the series, the labels and the values are.
    pub axes: [&'static str; 3],
    /// Whether the values are payoffs. Otherwise they are shares, and are shown as percentages.
    pub payoffs: bool,
    pub points: Vec<Point>,
}

#[derive(Clone, Debug)]
pub(crate) struct Point {
    pub series: String,
    pub label: String,
    pub value: f64,
    pub ci95: [f64; 2],
    /// What the value is a mean over, such as decisions or players.
    pub cases: u64,
    pub games: u64,
}

impl Figure {
    /// Adds a cell of zeros and ones, unless it is empty.
    pub(crate) fn add_rate(
        &mut self,
        series: impl ToString,
        label: impl ToString,
        tallies: &Tallies,
        cell: usize,
    ) {
        self.add(series, label, tallies.cells[cell].rate(), tallies.games);
    }

    /// Adds a cell of any numbers, unless it is empty.
    pub(crate) fn add_mean(
        &mut self,
        series: impl ToString,
        label: impl ToString,
        tallies: &Tallies,
        cell: usize,
    ) {
        self.add(series, label, tallies.cells[cell].mean(), tallies.games);
    }

    pub(crate) fn add(
        &mut self,
        series: impl ToString,
        label: impl ToString,
        estimate: Estimate,
        games: u64,
    ) {
        let (
            series,
            label,
            Estimate {
                value, ci95, count, ..
            },
        ) = (series.to_string(), label.to_string(), estimate);
        self.points.extend((count > 0).then_some(Point {
            series,
            label,
            value,
            ci95,
            cases: count,
            games,
        }));
    }

    /// The series, then the labels, each in the order that they first appear.
    pub(crate) fn names(&self) -> [Vec<&str>; 2] {
        let mut names = [Vec::new(), Vec::new()];
        for point in &self.points {
            for (names, name) in names
                .iter_mut()
                .zip([point.series.as_str(), point.label.as_str()])
            {
                names.extend((!names.contains(&name)).then_some(name));
            }
        }
        names
    }

    /// A value as the report writes it.
    pub(crate) fn show(&self, value: f64) -> String {
        match (value.is_finite(), self.payoffs) {
            (false, _) => "-".into(),
            (true, true) => format!("{value:.5}"),
            (true, false) => format!("{:.2}%", 100.0 * value),
        }
    }
}
