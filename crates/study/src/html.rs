//! What the pages of a study and of a ranking share.

use crate::{
    chart::{self, escape},
    figure::{Figure, Point},
};

/// All of a page up to its heading, which must be safe already.
pub(crate) fn head(title: &str, heading: &str) -> String {
    let style = include_str!("page.css");
    format!(
        "<!doctype html><html lang=en><meta charset=utf-8><meta name=viewport content='width=device-width'>\
         <title>{title}</title><style>{style}</style><h1>{heading}</h1>\n"
    )
}

/// A sentence of ours, escaped, in which backticks mark code.
pub(crate) fn prose(text: &str) -> String {
    let mut html = String::new();
    for (index, part) in text.split('`').enumerate() {
        if index % 2 == 1 {
            html += &format!("<code>{}</code>", escape(part));
        } else {
            html += &escape(part);
        }
    }
    html
}

/// `number` with a comma after each thousand.
pub(crate) fn grouped(number: u64) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

/// A figure's title, method and chart, and under `summary` its numbers.
pub(crate) fn figure(figure: &Figure, summary: &str) -> String {
    let Figure { name, title, .. } = figure;
    let method = prose(figure.method);
    let Some(games) = figure.points.iter().map(|point| point.games).min() else {
        return format!("<h3>{title}</h3><p>{method} No game had a case to measure.</p>\n");
    };
    let (series, label, value) = (figure.series_axis, figure.label_axis, figure.value_axis);
    let games_differ = figure.points.iter().any(|point| point.games != games);
    let at_least = if games_differ { "at least " } else { "" };
    let games = grouped(games);
    let chart = chart::draw(figure);
    let of_seeds = if figure.has_seeds() {
        "<th>Spread<th>Each seed"
    } else {
        ""
    };
    let rows: String = figure
        .points
        .iter()
        .map(|point| row(figure, point))
        .collect();
    format!(
        "<section id={name} class=figure><div><h3>{title}</h3><p>{method} Each value comes from {at_least}{games} games.</p></div>\
         {chart}<details><summary>{summary}</summary><table>\
         <tr><th>{series}<th>{label}<th>{value}<th>95% interval<th>Cases<th>Games{of_seeds}{rows}</table></details></section>\n"
    )
}

fn row(figure: &Figure, point: &Point) -> String {
    let series = escape(&point.series);
    let label = escape(&point.label);
    let value = figure.show(point.value);
    let interval = match point.interval {
        Some([low, high]) => format!("{} to {}", figure.show(low), figure.show(high)),
        None => "too few games".into(),
    };
    let cases = grouped(point.cases);
    let games = grouped(point.games);
    let mut row =
        format!("<tr><td>{series}<td>{label}<td>{value}<td>{interval}<td>{cases}<td>{games}");
    if let Some(seeds) = &point.seeds {
        let each: Vec<String> = seeds.values.iter().map(|&it| figure.show(it)).collect();
        row += &format!("<td>{}<td>{}", figure.show(seeds.spread), each.join(", "));
    }
    row
}
