//! A study's results, as a page and as CSV.

use std::{fs, io, path::Path};

use zugzwang_env::Payoff;
use zugzwang_files::output::{self, Kind};

use crate::{FigureRows, chart, figure::Figure};

const STYLE: &str = "body{max-width:54rem;margin:2rem auto;padding:0 1rem;font:1rem/1.5 system-ui,sans-serif;color:#1a1a1a;\
    background:#fff}h1{overflow-wrap:anywhere}h2{margin-top:3rem;border-bottom:1px solid #ccc}svg{width:100%;height:auto}\
    table{border-collapse:collapse;font-size:.85rem}td,th{padding:.1rem .7rem;text-align:right}details{overflow-x:auto}";

/// What a [`Study`](crate::Study) measured.
#[derive(Clone, Debug)]
pub struct Findings {
    pub(crate) agent: String,
    pub(crate) payoff: Payoff,
    /// Each section's title and figures.
    pub(crate) sections: Vec<(&'static str, Vec<Figure>)>,
}

impl Findings {
    /// The report: one page that needs no other file.
    pub fn to_html(&self) -> String {
        let agent = self
            .agent
            .replace('&', "&amp;")
            .replace('<', "&lt;")
            .replace('>', "&gt;");
        let mut page = format!(
            "<!doctype html><html lang=en><meta charset=utf-8><meta name=viewport content='width=device-width'>\
             <title>Zugzwang study</title><style>{STYLE}</style><h1>The metagame of {agent}</h1>\
             <p>Unlike players are rotated over each deal, and the payoff rule is <code>{}</code>. Whiskers and ± are 95% \
             intervals over deals: they allow for luck at the table, not for luck in training.</p>\n",
            self.payoff
        );
        for (title, figures) in &self.sections {
            page += &format!("<h2>{title}</h2>\n");
            figures.iter().for_each(|figure| page += &show(figure));
        }
        page
    }

    /// Writes `report.html`, and a CSV file for each figure, into `folder`.
    ///
    /// # Errors
    /// If the folder cannot be made or written.
    pub fn write(&self, folder: impl AsRef<Path>) -> io::Result<()> {
        let folder = folder.as_ref();
        fs::create_dir_all(folder)?;
        for figure in self.figures() {
            let path = folder.join(format!("{}.csv", figure.name));
            output::write_with(&path, Kind::Figure, |file| figure.write_csv(file))?;
        }
        output::write(
            &folder.join("report.html"),
            Kind::Report,
            self.to_html().as_bytes(),
        )
    }

    /// The name and the rows of each figure, in the report's order.
    #[doc(hidden)]
    pub fn figures(&self) -> Vec<FigureRows> {
        let figures = self.sections.iter().flat_map(|(_, figures)| figures);
        figures
            .map(|figure| FigureRows::of(figure, &self.agent, self.payoff))
            .collect()
    }
}

fn show(figure: &Figure) -> String {
    let Figure {
        name,
        title,
        method,
        axes: [series, label, measure],
        points,
        ..
    } = figure;
    let Some(games) = points.iter().map(|point| point.games).min() else {
        return format!("<h3>{title}</h3><p>{method} No game had a case to measure.</p>\n");
    };
    let row = |point: &crate::figure::Point| {
        let [value, low, high] =
            [point.value, point.ci95[0], point.ci95[1]].map(|number| figure.show(number));
        let (series, label, cases, games) = (&point.series, &point.label, point.cases, point.games);
        format!("<tr><td>{series}<td>{label}<td>{value}<td>{low} to {high}<td>{cases}<td>{games}")
    };
    format!(
        "<section id={name}><h3>{title}</h3><p>{method} Each value comes from {games} games.</p>{}\
         <details><summary>The numbers, as in {name}.csv</summary><table>\
         <tr><th>{series}<th>{label}<th>{measure}<th>95% interval<th>Cases<th>Games{}</table></details></section>\n",
        chart::svg(figure),
        points.iter().map(row).collect::<String>(),
    )
}
