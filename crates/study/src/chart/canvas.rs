//! What every kind of chart draws with.

use std::ops::Range;

use plotters::{
    coord::Shift,
    prelude::*,
    style::text_anchor::{HPos, Pos, VPos},
};
use zugzwang_files::input::printable;

use crate::figure::{Figure, Style, Unit};

/// Okabe and Ito's colours, which the colour-blind can tell apart.
const COLOURS: [RGBColor; 6] = [
    RGBColor(0, 114, 178),
    RGBColor(230, 159, 0),
    RGBColor(0, 158, 115),
    RGBColor(204, 121, 167),
    RGBColor(86, 180, 233),
    RGBColor(213, 94, 0),
];
pub(super) const GRID: RGBColor = RGBColor(228, 228, 228);

// In pixels.
pub(super) const WIDTH: i32 = 356;
/// The height of a line of text.
pub(super) const LINE: i32 = 19;
/// Plotters writes this size as a font of 13 pixels.
pub(super) const FONT: (&str, u32) = ("sans-serif", 16);
/// The width of an average character in it, on the generous side.
pub(super) const CHARACTER: f64 = 7.4;

pub(super) type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
pub(super) type Drawn<T = ()> = Result<T, DrawingAreaErrorKind<std::io::Error>>;

pub(super) fn colour(series: usize) -> RGBColor {
    COLOURS[series % COLOURS.len()]
}

/// The mark of one seed's own value.
pub(super) fn ring(place: (f64, f64)) -> Circle<(f64, f64), i32> {
    Circle::new(place, 3, BLACK.mix(0.6))
}

/// Writes `text` in black, with the middle of its height at `place`.
pub(super) fn write(area: &Area, text: &str, place: (i32, i32), anchor: HPos) -> Drawn {
    let font = TextStyle::from(FONT).pos(Pos::new(anchor, VPos::Center));
    area.draw(&Text::new(printable(text), place, font))
}

/// `text` with nothing left in it that a browser would take for markup, or refuse.
pub(crate) fn escape(text: &str) -> String {
    printable(text)
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
}

pub(super) fn text_width(text: &str) -> i32 {
    (CHARACTER * text.chars().count() as f64) as i32
}

/// The rounding drops the float's noise, as in 0.30000000000000004.
pub(super) fn tick_label(value: f64, unit: Unit) -> String {
    // Adding zero turns -0 into 0.
    let tidy = |number: f64| (number * 1e9).round() / 1e9 + 0.0;
    match unit {
        Unit::Share => format!("{}%", tidy(100.0 * value)),
        Unit::Points => tidy(100.0 * value).to_string(),
        Unit::Plain => tidy(value).to_string(),
    }
}

/// The range of a value axis: every value and interval, with a little room. All but dots show 0 too.
pub(super) fn value_range(figure: &Figure) -> Range<f64> {
    let mut values = Vec::new();
    if figure.style != Style::Dots {
        values.push(0.0);
    }
    for point in &figure.points {
        values.push(point.value);
        values.extend(point.interval.into_iter().flatten());
        values.extend(point.seed_values());
    }
    let Range { start, end } = extent(values);
    let room = 0.04 * (end - start);
    let start = if start == 0.0 && figure.style != Style::Dots {
        start
    } else {
        start - room
    };
    start..end + room
}

/// From the lowest of `values` to the highest. It is never empty, so that an axis can span it.
pub(super) fn extent(values: impl IntoIterator<Item = f64>) -> Range<f64> {
    let mut low = f64::MAX;
    let mut high = f64::MIN;
    for value in values {
        low = low.min(value);
        high = high.max(value);
    }
    // Closer than this, they differ only by rounding.
    if high - low > 1e-9 * high.abs() {
        low..high
    } else if low == 0.0 || low > high {
        0.0..1.0
    } else {
        low.min(0.0)..high.max(0.0)
    }
}

/// The index of `name` among `names`.
pub(super) fn place(names: &[&str], name: &str) -> usize {
    names.iter().position(|&known| known == name).unwrap_or(0)
}
