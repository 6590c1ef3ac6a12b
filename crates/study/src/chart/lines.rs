//! A line for each series, over evenly spaced labels.

use plotters::{prelude::*, style::text_anchor::HPos};

use super::canvas::{
    Area, Drawn, FONT, GRID, LINE, WIDTH, colour, place, ring, text_width, tick_label, value_range,
    write,
};
use crate::figure::{Figure, Point};

// In pixels.
pub(super) const HEIGHT: i32 = 242;
const LEFT: i32 = 52;
const RIGHT: i32 = 8;
/// How far each series stands from the last, so that equal ones do not hide each other.
const SHIFT: f64 = 2.5;

pub(super) fn draw(figure: &Figure, area: &Area) -> Drawn {
    let labels = figure.labels();
    let step = f64::from(WIDTH - LEFT - RIGHT) / labels.len() as f64;
    // Labels that would touch take turns in two rows.
    let would_touch =
        |pair: &[&str]| f64::from(text_width(pair[0]) + text_width(pair[1])) / 2.0 + 4.0 > step;
    let label_rows = if labels.windows(2).any(would_touch) {
        2
    } else {
        1
    };
    let bottom = HEIGHT - label_rows * LINE - 6;

    let mut chart = ChartBuilder::on(area)
        .margin_top(8)
        .margin_right(RIGHT)
        .margin_bottom(HEIGHT - bottom)
        .y_label_area_size(LEFT)
        .build_cartesian_2d(-0.5..labels.len() as f64 - 0.5, value_range(figure))?;
    chart
        .configure_mesh()
        .disable_x_mesh()
        .max_light_lines(0)
        .bold_line_style(GRID)
        .set_all_tick_mark_size(2)
        .y_labels(7)
        .y_label_formatter(&|value| tick_label(*value, figure.unit))
        .label_style(FONT)
        .draw()?;
    let zero = [(-0.5, 0.0), (labels.len() as f64 - 0.5, 0.0)];
    chart.draw_series([PathElement::new(zero, BLACK)])?;

    for (index, label) in labels.iter().enumerate() {
        let x = LEFT + (step * (index as f64 + 0.5)) as i32;
        let y = bottom + 12 + LINE * (index as i32 % label_rows);
        write(area, label, (x, y), HPos::Center)?;
    }

    let all_series = figure.series();
    let middle = (all_series.len() - 1) as f64 / 2.0;
    for (index, series) in all_series.into_iter().enumerate() {
        let shift = (index as f64 - middle) * SHIFT / step;
        let x_of = |point: &Point| place(&labels, &point.label) as f64 + shift;
        let stroke = colour(index).stroke_width(2).filled();
        let mut points: Vec<&Point> = figure.of_series(series).collect();
        points.sort_by(|a, b| x_of(a).total_cmp(&x_of(b)));

        let line = points.iter().map(|point| (x_of(point), point.value));
        chart.draw_series(LineSeries::new(line, stroke).point_size(3))?;
        chart.draw_series(points.iter().filter_map(|point| {
            let [low, high] = point.interval?;
            let ends = [(x_of(point), low), (x_of(point), high)];
            Some(PathElement::new(ends, stroke))
        }))?;
        for point in points {
            let rings = point
                .seed_values()
                .iter()
                .map(|&value| ring((x_of(point), value)));
            chart.draw_series(rings)?;
        }
    }
    Ok(())
}
