//! A figure's numbers, as a sentence writes them.

use std::fmt;

use crate::figure::{Figure, Point, Unit};

/// A share whose interval is wider than this is given as that interval alone.
const WIDE: f64 = 0.2;

/// A point that has an interval, and so can be quoted. It displays as `value ± reach`. For a mean
/// over seeds, its interval allows for their spread too.
#[derive(Clone, Copy)]
pub(crate) struct Quote<'a> {
    figure: &'a Figure,
    pub series: &'a str,
    pub label: &'a str,
    pub value: f64,
    pub low: f64,
    pub high: f64,
}

/// Each point of `figure` that can be quoted, in order.
pub(crate) fn all_quotes(figure: &Figure) -> impl Iterator<Item = Quote<'_>> {
    figure.points.iter().filter_map(move |point: &Point| {
        let mut ends = point.interval?;
        if let Some(seeds) = &point.seeds {
            ends = seeds.widen(point.value, ends);
        }
        let [low, high] = match figure.unit {
            Unit::Share => ends.map(|end| end.clamp(0.0, 1.0)),
            Unit::Points | Unit::Plain => ends,
        };
        Some(Quote {
            figure,
            series: &point.series,
            label: &point.label,
            value: point.value,
            low,
            high,
        })
    })
}

impl Figure {
    pub(crate) fn quote(&self, series: &str, label: &str) -> Option<Quote<'_>> {
        all_quotes(self).find(|quote| quote.series == series && quote.label == label)
    }

    /// Those of a series, in order.
    pub(crate) fn quotes(&self, series: &str) -> Vec<Quote<'_>> {
        let all = all_quotes(self);
        all.filter(|quote| quote.series == series).collect()
    }
}

impl Quote<'_> {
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

impl fmt::Display for Quote<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let show = |number| self.figure.show(number);
        let value = show(self.value);
        let reach = (self.high - self.low) / 2.0;
        if self.figure.unit != Unit::Plain && self.high - self.low > WIDE {
            let unit = if self.figure.unit == Unit::Points {
                " points"
            } else {
                ""
            };
            return write!(
                f,
                "anything from {} to {}{unit}",
                show(self.low),
                show(self.high)
            );
        }
        // Near 0% or 100% an interval lies to one side, and ± would mislead.
        if (self.value - (self.low + reach)).abs() > reach / 2.0 {
            return write!(f, "{value} [{} to {}]", show(self.low), show(self.high));
        }
        write!(f, "{value}\u{a0}±\u{a0}")?;
        match self.figure.unit {
            Unit::Share => write!(f, "{:.2}", 100.0 * reach),
            Unit::Points => write!(f, "{} points", show(reach)),
            Unit::Plain => write!(f, "{}", show(reach)),
        }
    }
}

/// The quote with the highest value.
pub(crate) fn highest<'a>(quotes: impl IntoIterator<Item = Quote<'a>>) -> Option<Quote<'a>> {
    quotes
        .into_iter()
        .max_by(|a, b| a.value.total_cmp(&b.value))
}

/// The same, if its interval is above all the others'.
pub(crate) fn clearly_highest<'a>(quotes: &[Quote<'a>]) -> Option<Quote<'a>> {
    let first = highest(quotes.iter().copied())?;
    let in_reach = quotes.iter().filter(|other| other.high >= first.low);
    (in_reach.count() == 1).then_some(first)
}

/// The labels and values of the `quotes` that pass `test`: "a (1 ± 0.1) and b (2 ± 0.1)". `None` if
/// none does.
pub(crate) fn listed<'a>(quotes: &[Quote<'a>], test: impl Fn(Quote<'a>) -> bool) -> Option<String> {
    let passed = quotes.iter().filter(|&&quote| test(quote));
    let mut items: Vec<String> = passed
        .map(|quote| format!("{} ({quote})", quote.label))
        .collect();
    let last = items.pop()?;
    if items.is_empty() {
        return Some(last);
    }
    Some(format!("{} and {last}", items.join(", ")))
}
