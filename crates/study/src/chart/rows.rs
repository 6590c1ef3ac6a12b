//! A row for each label, with a bar or a dot for each series. Long labels fit above their bars.

use plotters::{prelude::*, style::text_anchor::HPos};

use super::canvas::{
    Area, CHARACTER, Drawn, FONT, GRID, LINE, WIDTH, colour, place, ring, tick_label, value_range,
    write,
};
use crate::figure::{Figure, Style};

// In pixels.
/// The height of one series in a row.
const BAR: i32 = 16;
const GAP: i32 = 8;
/// The room for half of the first tick's label.
const LEFT: i32 = 20;
/// The column of values.
const RIGHT: i32 = 72;
const TICK_LABELS: i32 = 22;

fn row_height(figure: &Figure) -> i32 {
    LINE + BAR * figure.series().len() as i32 + GAP
}

pub(super) fn height(figure: &Figure) -> i32 {
    row_height(figure) * figure.labels().len() as i32 + TICK_LABELS
}

pub(super) fn draw(figure: &Figure, area: &Area) -> Drawn {
    let series = figure.series();
    let labels = figure.labels();
    let row_height = row_height(figure);
    let rows_height = row_height * labels.len() as i32;

    // The vertical axis is in pixels, downward.
    let mut chart = ChartBuilder::on(area)
        .margin_left(LEFT)
        .margin_right(RIGHT)
        .x_label_area_size(TICK_LABELS)
        .build_cartesian_2d(value_range(figure), f64::from(rows_height)..0.0)?;
    chart
        .configure_mesh()
        .disable_y_mesh()
        .max_light_lines(0)
        .bold_line_style(GRID)
        .set_all_tick_mark_size(3)
        .x_labels(4)
        .x_label_formatter(&|value| tick_label(*value, figure.unit))
        .label_style(FONT)
        .draw()?;
    let plot = chart.plotting_area();

    for point in &figure.points {
        let index = place(&series, &point.series);
        let row_top = row_height * place(&labels, &point.label) as i32;
        let middle = row_top + LINE + BAR * index as i32 + BAR / 2;
        let y = f64::from(middle);
        if figure.style == Style::Bars {
            let reach = f64::from(BAR / 2);
            let corners = [(0.0, y - reach + 1.0), (point.value, y + reach - 1.0)];
            plot.draw(&Rectangle::new(corners, colour(index).filled()))?;
            plot.draw(&PathElement::new(
                [(0.0, y - reach), (0.0, y + reach)],
                BLACK,
            ))?;
        } else {
            plot.draw(&Circle::new((point.value, y), 4, colour(index).filled()))?;
        }
        if let Some([low, high]) = point.interval {
            let ends = [(low, y), (high, y)];
            plot.draw(&PathElement::new(ends, BLACK.stroke_width(2)))?;
        }
        for &value in point.seed_values() {
            plot.draw(&ring((value, y)))?;
        }
        write(
            area,
            &figure.show(point.value),
            (WIDTH - 2, middle),
            HPos::Right,
        )?;
    }

    for (row, label) in labels.iter().enumerate() {
        let y = row_height * row as i32 + LINE / 2 + 1;
        write(area, &shortened(label), (LEFT + 3, y), HPos::Left)?;
    }
    Ok(())
}

/// `label`, without its start if it is too long. The paths of checkpoints differ at their ends.
fn shortened(label: &str) -> String {
    let room = (f64::from(WIDTH - LEFT) / CHARACTER) as usize;
    let length = label.chars().count();
    if length <= room {
        return label.into();
    }
    let end: String = label.chars().skip(length - room + 1).collect();
    format!("…{end}")
}
