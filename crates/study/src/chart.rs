//! Figures as SVG.

use std::ops::Range;

use plotters::{
    coord::{
        Shift,
        combinators::WithKeyPoints,
        ranged1d::{KeyPointHint, NoDefaultFormatting, ValueFormatter},
        types::RangedCoordf64,
    },
    prelude::*,
    style::text_anchor::{HPos, Pos, VPos},
};

use crate::figure::{Figure, Point, Style, Unit};

/// Okabe and Ito's colours, which the colour-blind can tell apart.
const COLOURS: [RGBColor; 6] = [
    RGBColor(0, 114, 178),
    RGBColor(230, 159, 0),
    RGBColor(0, 158, 115),
    RGBColor(204, 121, 167),
    RGBColor(86, 180, 233),
    RGBColor(213, 94, 0),
];
/// The ends of a map's scale. One hue from light to dark reads the same to every eye.
const LIGHTEST: RGBColor = RGBColor(236, 243, 251);
const DARKEST: RGBColor = RGBColor(8, 62, 128);
/// From this depth of colour on, white text is easier to read than black.
const WHITE_TEXT_DEPTH: f64 = 0.62;

// In pixels.
const WIDTH: u32 = 820;
const HEIGHT: u32 = 400;
const FONT: (&str, u32) = ("sans-serif", 17);
const LEGEND_LEFT: i32 = 100;
const LEGEND_ROW: i32 = 22;

/// The part of a label's width that its group of bars fills.
const GROUP_WIDTH: f64 = 0.8;

type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
type Drawn<T = ()> = Result<T, DrawingAreaErrorKind<std::io::Error>>;

pub(crate) fn svg(figure: &Figure) -> String {
    let mut svg = String::new();
    let area = SVGBackend::with_string(&mut svg, (WIDTH, HEIGHT)).into_drawing_area();
    let drawn = match figure.style {
        Style::Map => draw_map(figure, &area),
        Style::Lines | Style::Bars => draw_plot(figure, &area),
    };
    drawn
        .and_then(|()| area.present())
        .expect("a string takes any drawing");
    drop(area);
    svg
}

/// A point, and where along the horizontal axis it is drawn.
struct Placed<'a> {
    x: f64,
    point: &'a Point,
}

fn draw_plot(figure: &Figure, area: &Area) -> Drawn {
    let series = figure.series();
    let labels = figure.labels();
    let mut shown_values = vec![0.0];
    for point in &figure.points {
        shown_values.push(point.value);
        if let Some(interval) = point.interval {
            shown_values.extend([interval.low, interval.high]);
        }
    }
    let values = extent(shown_values);
    let legend_height = if series.len() > 1 {
        draw_legend(&series, area)?
    } else {
        0
    };

    let mut chart = ChartBuilder::on(area)
        .margin(10)
        .margin_top(legend_height + 10)
        .x_label_area_size(50)
        .y_label_area_size(90)
        .build_cartesian_2d(
            NameAxis::new(&labels),
            values.start * 1.05..values.end * 1.05,
        )?;
    chart
        .configure_mesh()
        .disable_x_mesh()
        .max_light_lines(0)
        .y_labels(7)
        .y_label_formatter(&|value| tick_label(*value, figure.unit))
        .label_style(FONT)
        .x_desc(figure.axes.label)
        .y_desc(figure.axes.value)
        .draw()?;

    let has_bars = figure.style == Style::Bars;
    let bar_width = if has_bars {
        GROUP_WIDTH / series.len() as f64
    } else {
        0.0
    };
    let middle_series = (series.len() - 1) as f64 / 2.0;
    for (index, name) in series.iter().enumerate() {
        let colour = COLOURS[index % COLOURS.len()];
        let shift = bar_width * (index as f64 - middle_series);
        let mut points = Vec::new();
        for point in figure.points.iter().filter(|point| point.series == *name) {
            let x = place(&labels, &point.label) + shift;
            points.push(Placed { x, point });
        }
        points.sort_by(|a, b| a.x.total_cmp(&b.x));

        if has_bars {
            // A little under half, to leave a gap between bars.
            let reach = 0.46 * bar_width;
            chart.draw_series(points.iter().map(|Placed { x, point }| {
                let corners = [(x - reach, 0.0), (x + reach, point.value)];
                Rectangle::new(corners, colour.filled())
            }))?;
        } else {
            let line = points.iter().map(|Placed { x, point }| (*x, point.value));
            let stroke = colour.stroke_width(2).filled();
            chart.draw_series(LineSeries::new(line, stroke).point_size(3))?;
        }

        let whisker_colour = if has_bars { BLACK } else { colour };
        chart.draw_series(points.iter().filter_map(|Placed { x, point }| {
            let interval = point.interval?;
            let ends = [(*x, interval.low), (*x, interval.high)];
            Some(PathElement::new(ends, whisker_colour.stroke_width(2)))
        }))?;
    }
    Ok(())
}

/// The rounding drops the float's noise, as in 0.30000000000000004.
fn tick_label(value: f64, unit: Unit) -> String {
    match unit {
        Unit::Share => format!("{}%", (value * 1e7).round() / 1e5),
        Unit::Plain => format!("{}", (value * 1e7).round() / 1e7),
    }
}

/// Draws the legend above the plot, where it can hide nothing. Returns its height.
fn draw_legend(series: &[&str], area: &Area) -> Drawn<i32> {
    let mut x = LEGEND_LEFT;
    let mut y = 4;
    for (name, colour) in series.iter().zip(COLOURS.iter().cycle()) {
        let width = 36 + 8 * name.len() as i32;
        if x + width > WIDTH as i32 {
            x = LEGEND_LEFT;
            y += LEGEND_ROW;
        }
        area.draw(&Rectangle::new([(x, y), (x + 14, y + 14)], colour.filled()))?;
        area.draw(&Text::new(*name, (x + 20, y + 1), FONT))?;
        x += width;
    }
    Ok(y + LEGEND_ROW)
}

fn draw_map(figure: &Figure, area: &Area) -> Drawn {
    let series = figure.series();
    let labels = figure.labels();
    let mut chart = ChartBuilder::on(area)
        .margin(10)
        .x_label_area_size(50)
        .y_label_area_size(130)
        .build_cartesian_2d(NameAxis::new(&labels), NameAxis::new(&series))?;
    chart
        .configure_mesh()
        .disable_mesh()
        .label_style(FONT)
        .x_desc(figure.axes.label)
        .y_desc(figure.axes.series)
        .draw()?;

    let cells = chart.plotting_area();
    let values = extent(figure.points.iter().map(|point| point.value));
    for point in &figure.points {
        let x = place(&labels, &point.label);
        let y = place(&series, &point.series);
        let depth = (point.value - values.start) / (values.end - values.start);
        let corners = [(x - 0.49, y - 0.48), (x + 0.49, y + 0.48)];
        cells.draw(&Rectangle::new(corners, shade(depth).filled()))?;

        let ink = if depth > WHITE_TEXT_DEPTH {
            &WHITE
        } else {
            &BLACK
        };
        let centred = Pos::new(HPos::Center, VPos::Center);
        let font = FONT.into_font().color(ink).pos(centred);
        let write = |text: String, pixels_down: i32| {
            let text = Text::new(text, (0, pixels_down), font.clone());
            cells.draw(&(EmptyElement::at((x, y)) + text))
        };
        write(figure.show(point.value), -9)?;
        if let Some(interval) = point.interval {
            let reach = (interval.high - interval.low) / 2.0;
            write(format!("± {}", figure.show(reach)), 10)?;
        }
    }
    Ok(())
}

/// The colour at `depth`, from 0 for the lightest to 1 for the darkest.
fn shade(depth: f64) -> RGBColor {
    let mix = |light: u8, dark: u8| {
        let light = f64::from(light);
        (light + (f64::from(dark) - light) * depth) as u8
    };
    RGBColor(
        mix(LIGHTEST.0, DARKEST.0),
        mix(LIGHTEST.1, DARKEST.1),
        mix(LIGHTEST.2, DARKEST.2),
    )
}

/// From the lowest of `values` to the highest. It is never empty, so that an axis can span it.
fn extent(values: impl IntoIterator<Item = f64>) -> Range<f64> {
    let mut low = f64::MAX;
    let mut high = f64::MIN;
    for value in values {
        low = low.min(value);
        high = high.max(value);
    }
    if low < high {
        low..high
    } else {
        let start = low.min(0.0);
        start..start + 1.0
    }
}

/// Where `name` is on a [`NameAxis`] of `names`.
fn place(names: &[&str], name: &str) -> f64 {
    names.iter().position(|&known| known == name).unwrap_or(0) as f64
}

/// An axis with a mark at each whole number, one for each name.
struct NameAxis {
    numbers: WithKeyPoints<RangedCoordf64>,
    names: Vec<String>,
}

impl NameAxis {
    fn new(names: &[&str]) -> Self {
        let marks = (0..names.len()).map(|index| index as f64).collect();
        let span = -0.5..names.len().max(1) as f64 - 0.5;
        Self {
            numbers: span.with_key_points(marks),
            names: names.iter().map(|&name| name.into()).collect(),
        }
    }
}

impl Ranged for NameAxis {
    type FormatOption = NoDefaultFormatting;
    type ValueType = f64;

    fn map(&self, value: &f64, limit: (i32, i32)) -> i32 {
        self.numbers.map(value, limit)
    }

    fn key_points<H: KeyPointHint>(&self, hint: H) -> Vec<f64> {
        self.numbers.key_points(hint)
    }

    fn range(&self) -> Range<f64> {
        self.numbers.range()
    }
}

impl ValueFormatter<f64> for NameAxis {
    fn format_ext(&self, value: &f64) -> String {
        let name = self.names.get(value.round() as usize);
        name.cloned().unwrap_or_default()
    }
}
