//! Figures as SVG.
//!
//! Each is drawn at a phone's width, so that its text is never shrunk. A wider page enlarges it.

mod canvas;
mod lines;
mod map;
mod rows;

use plotters::{prelude::*, style::text_anchor::HPos};

use crate::figure::{Figure, Style};
use canvas::{Area, Drawn, LINE, WIDTH, colour, text_width, write};
pub(crate) use map::Scale;

pub(crate) fn svg(figure: &Figure) -> String {
    let (plot_height, draw_plot): (i32, fn(&Figure, &Area) -> Drawn) = match figure.style {
        Style::Lines => (lines::HEIGHT, lines::draw),
        Style::Bars | Style::Dots => (rows::height(figure), rows::draw),
        Style::Map => (map::height(figure), map::draw),
    };
    let keys = legend(figure);
    let legend_height = keys.last().map_or(0, |&(_, _, y)| y + LINE);
    let size = (WIDTH as u32, (legend_height + plot_height) as u32);

    let mut svg = String::new();
    let area = SVGBackend::with_string(&mut svg, size).into_drawing_area();
    let draw = || {
        area.fill(&WHITE)?;
        for (index, &(series, x, y)) in keys.iter().enumerate() {
            let corners = [(x, y - 6), (x + 11, y + 5)];
            area.draw(&Rectangle::new(corners, colour(index).filled()))?;
            write(&area, series, (x + 16, y), HPos::Left)?;
        }
        draw_plot(figure, &area.margin(legend_height, 0, 0, 0))?;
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
    if all.len() < 2 || figure.style == Style::Map {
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
