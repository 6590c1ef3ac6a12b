//! A coloured cell for each label and series. It is a table, which can scroll however wide it is.

use super::canvas::{escape, extent};
use crate::figure::Figure;

/// The red, green and blue at the ends of the scale. One hue from light to dark reads the same to every eye.
const LIGHTEST: [f64; 3] = [236.0, 243.0, 251.0];
const DARKEST: [f64; 3] = [8.0, 62.0, 128.0];
/// From this depth of colour on, white text is easier to read than black.
const WHITE_TEXT_DEPTH: f64 = 0.62;

pub(super) fn table(figure: &Figure) -> String {
    let (down, across, labels) = (figure.series_axis, figure.label_axis, figure.labels());
    let mut table = format!(
        "<tr><td><th colspan={}>{across}<tr><th class=name>{down}",
        labels.len()
    );
    for label in &labels {
        table += &format!("<th>{}", escape(label));
    }
    let scale = extent(figure.points.iter().map(|point| point.value));
    for series in figure.series() {
        table += &format!("\n<tr><th class=name>{}", escape(series));
        // A map has a point for every label, in their order.
        for point in figure.of_series(series) {
            let style = shade((point.value - scale.start) / (scale.end - scale.start));
            table += &format!("<td style='{style}'>{}", figure.show(point.value));
            if let Some(reach) = point.reach() {
                table += &format!("<br>±{}", figure.show(reach));
            }
        }
    }
    format!("<div class=map><table>{table}</table></div>")
}

/// The colours of a cell and of its text, at a `depth` from 0 to 1.
fn shade(depth: f64) -> String {
    let mix = |part: usize| LIGHTEST[part] + (DARKEST[part] - LIGHTEST[part]) * depth;
    let [red, green, blue] = std::array::from_fn(mix);
    let is_dark = depth > WHITE_TEXT_DEPTH;
    let ink = if is_dark { "white" } else { "black" };
    format!("background:rgb({red:.0},{green:.0},{blue:.0});color:{ink}")
}
