//! What a section found, in words that are worked out from its numbers.

use crate::figure::{Figure, Point};

#[derive(Clone, Debug)]
pub(crate) struct Conclusion {
    /// The answer to the section's question, for the summary too.
    pub answer: String,
    /// What else is worth knowing.
    pub detail: String,
}

impl Conclusion {
    /// For a section that lacks a figure, or an interval, that its answer needs.
    pub(crate) fn too_few_games() -> Self {
        Self {
            answer: "There were too few games to say.".into(),
            detail: String::new(),
        }
    }
}

/// A point that has an interval, and so can be quoted. It displays as `value ± reach`.
#[derive(Clone, Copy)]
pub(crate) struct Quote<'a> {
    figure: &'a Figure,
    point: &'a Point,
    pub value: f64,
    pub low: f64,
    pub high: f64,
}

impl Figure {
    pub(crate) fn quote(&self, series: &str, label: &str) -> Option<Quote<'_>> {
        self.quotes(series)
            .into_iter()
            .find(|quote| quote.label() == label)
    }

    /// Those of a series, in order.
    pub(crate) fn quotes(&self, series: &str) -> Vec<Quote<'_>> {
        let mut quotes = Vec::new();
        for point in self.of_series(series) {
            if let Some(interval) = point.interval {
                quotes.push(Quote {
                    figure: self,
                    point,
                    value: point.value,
                    low: interval.low,
                    high: interval.high,
                });
            }
        }
        quotes
    }
}

impl<'a> Quote<'a> {
    pub(crate) fn series(self) -> &'a str {
        &self.point.series
    }

    pub(crate) fn label(self) -> &'a str {
        &self.point.label
    }

    pub(crate) fn is_clearly_positive(self) -> bool {
        self.low > 0.0
    }

    pub(crate) fn is_clearly_negative(self) -> bool {
        self.high < 0.0
    }

    /// The same without its sign.
    pub(crate) fn size(self) -> Self {
        if self.value >= 0.0 {
            return self;
        }
        Self {
            value: -self.value,
            low: -self.high,
            high: -self.low,
            ..self
        }
    }

    /// A paired difference as what something does: "raises X by 0.5 ± 0.1", "lowers …", or neither.
    pub(crate) fn effect_on(self, what: &str) -> String {
        let size = self.size();
        if self.is_clearly_positive() {
            format!("raises {what} by {size}")
        } else if self.is_clearly_negative() {
            format!("lowers {what} by {size}")
        } else {
            format!("makes no clear difference to {what} ({self})")
        }
    }
}

impl std::fmt::Display for Quote<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Self {
            figure,
            value,
            low,
            high,
            ..
        } = *self;
        let reach = (high - low) / 2.0;
        // Near 0% or 100% an interval lies to one side, and ± would mislead.
        let is_lopsided = (value - (low + reach)).abs() > reach / 2.0;
        if is_lopsided {
            let [value, low, high] = [value, low, high].map(|number| figure.show(number));
            return write!(f, "{value} [{low} to {high}]");
        }
        f.write_str(&figure.show_with_reach(value, reach))
    }
}

/// The quote with the highest value.
pub(crate) fn highest<'a>(quotes: impl IntoIterator<Item = Quote<'a>>) -> Option<Quote<'a>> {
    quotes
        .into_iter()
        .max_by(|a, b| a.value.total_cmp(&b.value))
}

/// The labels and values of the `quotes` that pass `test`: "a (1 ± 0.1) and b (2 ± 0.1)". `None` if
/// none does.
pub(crate) fn listed<'a>(quotes: &[Quote<'a>], test: impl Fn(Quote<'a>) -> bool) -> Option<String> {
    let passed = quotes.iter().filter(|&&quote| test(quote));
    let mut items: Vec<String> = passed
        .map(|quote| format!("{} ({quote})", quote.label()))
        .collect();
    let last = items.pop()?;
    if items.is_empty() {
        return Some(last);
    }
    Some(format!("{} and {last}", items.join(", ")))
}
