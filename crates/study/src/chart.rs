//! Figures as SVG.

use plotters::{
    coord::{Shift, combinators::WithKeyPoints, types::RangedCoordf64},
    prelude::*,
    style::text_anchor::{HPos, Pos, VPos},
};

use crate::figure::{Figure, Kind, Point};

/// Okabe and Ito's colours, which the colour-blind can tell apart.
const COLOURS: [RGBColor; 6] = [
    RGBColor(0, 114, 178),
    RGBColor(230, 159, 0),
    RGBColor(0, 158, 115),
    RGBColor(204, 121, 167),
    RGBColor(86, 180, 233),
    RGBColor(213, 94, 0),
];
const SIZE: (u32, u32) = (820, 400);
const FONT: (&str, u32) = ("sans-serif", 17);
/// The height of a row of the legend.
const ROW: i32 = 22;

type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
type Drawn = Result<(), DrawingAreaErrorKind<std::io::Error>>;

pub(crate) fn svg(figure: &Figure) -> String {
    let mut svg = String::new();
    let area = SVGBackend::with_string(&mut svg, SIZE).into_drawing_area();
    let drawn = if figure.kind == Kind::Map {
        map(figure, &area)
    } else {
        plot(figure, &area)
    };
    drawn
        .and_then(|()| area.present())
        .expect("a string takes any drawing");
    drop(area);
    svg
}

/// An axis with a mark at each whole number, one for each name.
fn names_axis(names: &[&str]) -> Names {
    let marks = (0..names.len()).map(|index| index as f64).collect();
    Names(
        (-0.5..names.len().max(1) as f64 - 0.5).with_key_points(marks),
        names.iter().map(|&name| name.into()).collect(),
    )
}

struct Names(WithKeyPoints<RangedCoordf64>, Vec<String>);

impl Ranged for Names {
    type FormatOption = plotters::coord::ranged1d::NoDefaultFormatting;
    type ValueType = f64;

    fn map(&self, value: &f64, limit: (i32, i32)) -> i32 {
        self.0.map(value, limit)
    }

    fn key_points<H: plotters::coord::ranged1d::KeyPointHint>(&self, hint: H) -> Vec<f64> {
        self.0.key_points(hint)
    }

    fn range(&self) -> std::ops::Range<f64> {
        self.0.range()
    }
}

impl plotters::coord::ranged1d::ValueFormatter<f64> for Names {
    fn format_ext(&self, value: &f64) -> String {
        self.1
            .get(value.round() as usize)
            .cloned()
            .unwrap_or_default()
    }
}

fn place(names: &[&str], name: &str) -> f64 {
    names.iter().position(|&known| known == name).unwrap_or(0) as f64
}

/// The lowest and highest of `values`, with some room between them.
fn extent(values: impl Iterator<Item = f64>) -> (f64, f64) {
    let finite = values.filter(|value| value.is_finite());
    let (low, high) = finite.fold((f64::MAX, f64::MIN), |(low, high), value| {
        (low.min(value), high.max(value))
    });
    if low < high {
        (low, high)
    } else {
        (low.min(0.0), low.min(0.0) + 1.0)
    }
}

fn plot(figure: &Figure, area: &Area) -> Drawn {
    let ([series, labels], bars) = (figure.names(), figure.kind == Kind::Bars);
    let (low, high) = extent(
        figure
            .points
            .iter()
            .flat_map(|point| [0.0, point.value, point.ci95[0], point.ci95[1]]),
    );
    let legend_height = if series.len() > 1 {
        legend(&series, area)?
    } else {
        0
    };
    let mut chart = ChartBuilder::on(area)
        .margin(10)
        .margin_top(legend_height + 10)
        .x_label_area_size(50)
        .y_label_area_size(90)
        .build_cartesian_2d(names_axis(&labels), low * 1.05..high * 1.05)?;
    let tick = |value: &f64| match figure.payoffs {
        true => format!("{}", (value * 1e7).round() / 1e7),
        false => format!("{}%", (value * 1e7).round() / 1e5),
    };
    let mut mesh = chart.configure_mesh();
    mesh.disable_x_mesh()
        .max_light_lines(0)
        .y_labels(7)
        .y_label_formatter(&tick)
        .label_style(FONT);
    mesh.x_desc(figure.axes[1]).y_desc(figure.axes[2]).draw()?;

    let width = if bars { 0.8 / series.len() as f64 } else { 0.0 };
    for (index, (name, colour)) in series.iter().zip(COLOURS.iter().cycle()).enumerate() {
        let shift = width * (index as f64 - (series.len() - 1) as f64 / 2.0);
        let own = figure.points.iter().filter(|point| point.series == *name);
        let mut points: Vec<(f64, &Point)> = own
            .map(|point| (place(&labels, &point.label) + shift, point))
            .collect();
        points.sort_by(|a, b| a.0.total_cmp(&b.0));
        if bars {
            let corners = |x: f64, value| [(x - 0.46 * width, 0.0), (x + 0.46 * width, value)];
            chart.draw_series(
                points
                    .iter()
                    .map(|(x, point)| Rectangle::new(corners(*x, point.value), colour.filled())),
            )?;
        } else {
            let line = points.iter().map(|(x, point)| (*x, point.value));
            chart.draw_series(
                LineSeries::new(line, colour.stroke_width(2).filled()).point_size(3),
            )?;
        }
        let whisker = if bars { BLACK } else { *colour }.stroke_width(2);
        let measured = points.iter().filter(|(_, point)| point.ci95[0].is_finite());
        chart.draw_series(
            measured.map(|(x, point)| PathElement::new(point.ci95.map(|end| (*x, end)), whisker)),
        )?;
    }
    Ok(())
}

/// Draws the legend above the plot, where it can hide nothing. Returns its height.
fn legend(series: &[&str], area: &Area) -> Result<i32, DrawingAreaErrorKind<std::io::Error>> {
    let (mut x, mut y) = (100, 4);
    for (name, colour) in series.iter().zip(COLOURS.iter().cycle()) {
        let width = 36 + 8 * name.len() as i32;
        if x + width > SIZE.0 as i32 {
            (x, y) = (100, y + ROW);
        }
        area.draw(&Rectangle::new([(x, y), (x + 14, y + 14)], colour.filled()))?;
        area.draw(&Text::new(*name, (x + 20, y + 1), FONT))?;
        x += width;
    }
    Ok(y + ROW)
}

fn map(figure: &Figure, area: &Area) -> Drawn {
    let [series, labels] = figure.names();
    let mut chart = ChartBuilder::on(area)
        .margin(10)
        .x_label_area_size(50)
        .y_label_area_size(130)
        .build_cartesian_2d(names_axis(&labels), names_axis(&series))?;
    chart
        .configure_mesh()
        .disable_mesh()
        .label_style(FONT)
        .x_desc(figure.axes[1])
        .y_desc(figure.axes[0])
        .draw()?;
    let (low, high) = extent(figure.points.iter().map(|point| point.value));
    for point in &figure.points {
        // One hue from light to dark reads the same to every eye.
        let depth = (point.value - low) / (high - low);
        let [red, green, blue] = [(236.0, 8.0), (243.0, 62.0), (251.0, 128.0)]
            .map(|(from, to)| (from + (to - from) * depth) as u8);
        let (x, y) = (place(&labels, &point.label), place(&series, &point.series));
        let ink = FONT
            .into_font()
            .color(if depth > 0.62 { &WHITE } else { &BLACK })
            .pos(Pos::new(HPos::Center, VPos::Center));
        let cell = [(x - 0.49, y - 0.48), (x + 0.49, y + 0.48)];
        let reach = figure.show((point.ci95[1] - point.ci95[0]) / 2.0);
        chart
            .plotting_area()
            .draw(&Rectangle::new(cell, RGBColor(red, green, blue).filled()))?;
        for (text, rise) in [(figure.show(point.value), -9), (format!("± {reach}"), 10)] {
            chart
                .plotting_area()
                .draw(&(EmptyElement::at((x, y)) + Text::new(text, (0, rise), ink.clone())))?;
        }
    }
    Ok(())
}
