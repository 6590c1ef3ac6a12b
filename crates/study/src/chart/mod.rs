//! Figures as charts: a map as a table, and any other as SVG.
//!
//! SVG is drawn at a phone's width, so that its text is never shrunk. A wider page enlarges it.

mod canvas;
mod lines;
mod map;
mod rows;

use plotters::{prelude::*, style::text_anchor::HPos};

use crate::figure::{Figure, Style};
pub(crate) use canvas::escape;
use canvas::{Area, Drawn, LINE, WIDTH, colour, text_width, write};

pub(crate) fn draw(figure: &Figure) -> String {
    let (labels, values) = (figure.label_axis, figure.value_axis);
    match figure.style {
        Style::Lines => svg(figure, [values, labels], lines::HEIGHT, lines::draw),
        Style::Bars | Style::Dots => {
            let captions = [&format!("{labels}:"), values];
            svg(figure, captions, rows::height(figure), rows::draw)
        }
        Style::Map => map::table(figure),
    }
}

/// The legend, and then a plot between its two captions.
fn svg(
    figure: &Figure,
    [above, below]: [&str; 2],
    plot_height: i32,
    draw_plot: fn(&Figure, &Area) -> Drawn,
) -> String {
    let keys = legend(figure);
    let top = keys.last().map_or(0, |&(_, _, y)| y + LINE) + LINE;
    let bottom = top + plot_height;
    let size = (WIDTH as u32, (bottom + LINE) as u32);

    let mut svg = String::new();
    let area = SVGBackend::with_string(&mut svg, size).into_drawing_area();
    let draw = || {
        area.fill(&WHITE)?;
        for (index, &(series, x, y)) in keys.iter().enumerate() {
            let corners = [(x, y - 6), (x + 11, y + 5)];
            area.draw(&Rectangle::new(corners, colour(index).filled()))?;
            write(&area, series, (x + 16, y), HPos::Left)?;
        }
        write(&area, above, (0, top - LINE / 2), HPos::Left)?;
        draw_plot(figure, &area.margin(top, LINE, 0, 0))?;
        write(&area, below, (WIDTH / 2, bottom + LINE / 2), HPos::Center)?;
        area.present()
    };
    draw().expect("a string takes any drawing");
    drop(area);
    svg
}

/// Each series, and the place of its colour in the legend. That stands above the plot, where it can hide nothing.
fn legend(figure: &Figure) -> Vec<(&str, i32, i32)> {
    let all = figure.series();
    let mut keys = Vec::new();
    if all.len() < 2 {
        return keys;
    }
    let mut x = 0;
    let mut y = LINE / 2;
    for series in all {
        let width = 16 + text_width(series);
        if x + width > WIDTH {
            x = 0;
            y += LINE;
        }
        keys.push((series, x, y));
        x += width + 10;
    }
    keys
}
