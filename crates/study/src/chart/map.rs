//! A coloured cell for each label and series.

use std::ops::Range;

use plotters::{prelude::*, style::text_anchor::HPos};

use super::canvas::{Area, Drawn, LINE, WIDTH, extent, place, text_width, write, write_in};
use crate::figure::Figure;

/// The ends of the scale. One hue from light to dark reads the same to every eye.
const LIGHTEST: RGBColor = RGBColor(236, 243, 251);
const DARKEST: RGBColor = RGBColor(8, 62, 128);
/// From this depth of colour on, white text is easier to read than black.
const WHITE_TEXT_DEPTH: f64 = 0.62;
/// In pixels.
const CELL_HEIGHT: i32 = 48;

/// The caption of the rows, the cells, the labels and their caption.
pub(super) fn height(figure: &Figure) -> i32 {
    LINE + CELL_HEIGHT * figure.series().len() as i32 + 2 * LINE + 4
}

pub(super) fn draw(figure: &Figure, area: &Area) -> Drawn {
    let series = figure.series();
    let labels = figure.labels();
    let left = series
        .iter()
        .map(|name| text_width(name))
        .max()
        .unwrap_or(0)
        + 4;
    let cell_width = (WIDTH - left) / labels.len() as i32;
    let middle_x = |label: &str| left + cell_width * place(&labels, label) as i32 + cell_width / 2;
    let middle_y = |name: &str| LINE + CELL_HEIGHT * place(&series, name) as i32 + CELL_HEIGHT / 2;

    write(
        area,
        &format!("{}:", figure.series_axis),
        (0, LINE / 2),
        HPos::Left,
    )?;
    for name in &series {
        write(area, name, (left - 4, middle_y(name)), HPos::Right)?;
    }
    let below = LINE + CELL_HEIGHT * series.len() as i32 + LINE / 2 + 2;
    for label in &labels {
        write(area, label, (middle_x(label), below), HPos::Center)?;
    }
    write(
        area,
        figure.label_axis,
        ((left + WIDTH) / 2, below + LINE),
        HPos::Center,
    )?;

    let scale = Scale::of(figure.points.iter().map(|point| point.value));
    for point in &figure.points {
        let x = middle_x(&point.label);
        let y = middle_y(&point.series);
        let across = cell_width / 2 - 1;
        let down = CELL_HEIGHT / 2 - 1;
        let (fill, ink) = scale.shade(point.value);
        area.draw(&Rectangle::new(
            [(x - across, y - down), (x + across, y + down)],
            fill.filled(),
        ))?;
        let value = figure.show(point.value);
        write_in(ink, area, &value, (x, y - 8), HPos::Center)?;
        if let Some(reach) = point.reach() {
            let reach = format!("±{}", figure.show(reach));
            write_in(ink, area, &reach, (x, y + 9), HPos::Center)?;
        }
    }
    Ok(())
}

/// From the lightest colour for the lowest of some values to the darkest for the highest.
pub(crate) struct Scale(Range<f64>);

impl Scale {
    pub(crate) fn of(values: impl IntoIterator<Item = f64>) -> Self {
        Self(extent(values))
    }

    /// The colours of a cell and of its text.
    pub(crate) fn shade(&self, value: f64) -> (RGBColor, RGBColor) {
        let depth = (value - self.0.start) / (self.0.end - self.0.start);
        let mix = |light: u8, dark: u8| {
            let light = f64::from(light);
            (light + (f64::from(dark) - light) * depth) as u8
        };
        let fill = RGBColor(
            mix(LIGHTEST.0, DARKEST.0),
            mix(LIGHTEST.1, DARKEST.1),
            mix(LIGHTEST.2, DARKEST.2),
        );
        let is_dark = depth > WHITE_TEXT_DEPTH;
        (fill, if is_dark { WHITE } else { BLACK })
    }
}
