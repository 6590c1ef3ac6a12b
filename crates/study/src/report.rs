//! A study's findings as one page of HTML.

use zugzwang_env::Vocabulary;

use crate::{
    Findings, chart,
    figure::{Axes, Figure, Interval, Point},
};

const STYLE: &str = "\
    body{max-width:54rem;margin:2rem auto;padding:0 1rem;font:1rem/1.5 system-ui,sans-serif;color:#1a1a1a;background:#fff}\
    h1{overflow-wrap:anywhere}\
    h2{margin-top:3rem;border-bottom:1px solid #ccc}\
    svg{width:100%;height:auto}\
    table{border-collapse:collapse;font-size:.85rem}\
    td,th{padding:.1rem .7rem;text-align:right}\
    details{overflow-x:auto}\
    .note{padding:.5rem .8rem;border-left:4px solid #e69f00;background:#fff6e0;overflow-wrap:anywhere}";

pub(crate) fn page(findings: &Findings) -> String {
    let agent = escape(&findings.agent);
    let payoff = escape(&findings.payoff.to_string());
    let mut page = format!(
        "<!doctype html><html lang=en><meta charset=utf-8><meta name=viewport content='width=device-width'>\
         <title>Zugzwang study</title><style>{STYLE}</style><h1>The metagame of {agent}</h1>\
         <p>Unlike players are rotated over each deal, and the payoff rule is <code>{payoff}</code>. \
         Whiskers and ± are 95% intervals over deals: they allow for luck at the table, not for luck \
         in training.</p>\n"
    );
    if findings.vocabulary != Vocabulary::V1 {
        page += &format!(
            "<p>The table speaks vocabulary {}, in which a player may tell its cards, truly or not.</p>\n",
            findings.vocabulary
        );
    }
    for warning in &findings.warnings {
        page += &note(&format!("Note: {warning}."));
    }
    if !findings.unfinished.is_empty() {
        let names: Vec<&str> = findings
            .unfinished
            .iter()
            .map(|section| section.name)
            .collect();
        page += &note(&format!(
            "This study is not finished. It has yet to measure: {}.",
            names.join(", ")
        ));
    }
    for section in &findings.finished {
        page += &format!("<h2>{}</h2>\n", section.title);
        for figure in &section.figures {
            page += &figure_with_table(figure);
        }
    }
    page
}

fn note(text: &str) -> String {
    format!("<p class=note>{}</p>\n", escape(text))
}

fn figure_with_table(figure: &Figure) -> String {
    let Figure {
        name,
        title,
        method,
        ..
    } = figure;
    let Some(games) = figure.points.iter().map(|point| point.games).min() else {
        return format!("<h3>{title}</h3><p>{method} No game had a case to measure.</p>\n");
    };
    let Axes {
        series,
        label,
        value,
    } = figure.axes;
    let games_differ = figure.points.iter().any(|point| point.games != games);
    let at_least = if games_differ { "at least " } else { "" };
    let chart = chart::svg(figure);
    let rows: String = figure
        .points
        .iter()
        .map(|point| row(figure, point))
        .collect();
    format!(
        "<section id={name}><h3>{title}</h3><p>{method} Each value comes from {at_least}{games} games.</p>{chart}\
         <details><summary>The numbers, as in {name}.csv</summary><table>\
         <tr><th>{series}<th>{label}<th>{value}<th>95% interval<th>Cases<th>Games{rows}</table></details></section>\n"
    )
}

fn row(figure: &Figure, point: &Point) -> String {
    let Point {
        series,
        label,
        cases,
        games,
        ..
    } = point;
    let value = figure.show(point.value);
    let interval = match point.interval {
        Some(Interval { low, high }) => format!("{} to {}", figure.show(low), figure.show(high)),
        None => "too few games".into(),
    };
    format!("<tr><td>{series}<td>{label}<td>{value}<td>{interval}<td>{cases}<td>{games}")
}

/// `text` with nothing left in it that a browser would take for markup.
fn escape(text: &str) -> String {
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
}
