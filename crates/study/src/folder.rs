//! A study's folder: its report, and a CSV file for each figure.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use zugzwang_env::Payoff;
use zugzwang_files::{
    Error,
    input::printable,
    output::{self, Kind, Output},
    refuse,
};

use crate::{figure::Figure, report::Report, section::Section, sections::SECTIONS};

const REPORT: &str = "report.html";
const COLUMNS: &str = "agent,payoff_rule,series,label,value,low,high,cases,games";

/// Makes `folder`, and checks that all of `report` may be written there. Returns whether it can be
/// added to: it holds no study, or one whose sections `report` has now taken over.
pub(crate) fn prepare(folder: &Path, report: &mut Report) -> Result<bool, Error> {
    if folder.is_file() {
        refuse!("{}: this is a file; name a folder", folder.display());
    }
    fs::create_dir_all(folder)?;
    let page = folder.join(REPORT);
    output::check(&page, Kind::Report)?;
    for name in report.wanted.iter().flat_map(|section| section.figures) {
        output::check(&figure_path(folder, name), Kind::Figure)?;
    }
    if holds(&page, Kind::Report)? {
        return Ok(report.go_on_from(&String::from_utf8_lossy(&fs::read(page)?)));
    }
    Ok(figures_outside(report, folder)?.is_empty())
}

/// Makes the folder hold `report`, with these of its `figures` written anew, and no other study.
pub(crate) fn write(
    folder: &Path,
    report: &Report,
    figures: &[Figure],
    payoff: Payoff,
) -> Result<(), Error> {
    let mut outputs = Vec::new();
    for figure in figures {
        outputs.push(Output {
            path: figure_path(folder, figure.name),
            kind: Kind::Figure,
            bytes: rows(figure, &report.agent, payoff)?,
        });
    }
    outputs.push(Output {
        path: folder.join(REPORT),
        kind: Kind::Report,
        bytes: report.page().into_bytes(),
    });
    output::write_together(&outputs, &figures_outside(report, folder)?)
}

/// The CSV file of `figure`, with a row for each point.
fn rows(figure: &Figure, agent: &str, payoff: Payoff) -> io::Result<Vec<u8>> {
    let mut agent = printable(agent).to_string();
    // A spreadsheet would otherwise run such a name as a formula.
    if agent.trim_start().starts_with(['=', '+', '-', '@']) {
        agent.insert(0, '\'');
    }
    let more = if figure.has_seeds() { ",spread" } else { "" };
    let mut csv = csv::Writer::from_writer(format!("{COLUMNS}{more}\n").into_bytes());
    for point in &figure.points {
        let names = (&agent, payoff.to_string(), &point.series, &point.label);
        let interval = point.interval.map_or([None; 2], |ends| ends.map(Some));
        let spread = Vec::from_iter(point.seeds.as_ref().map(|seeds| seeds.spread));
        csv.serialize((
            names,
            point.value,
            interval,
            point.cases,
            point.games,
            spread,
        ))?;
    }
    csv.into_inner().map_err(|error| error.into_error())
}

/// The files of the sections that `report` lacks. One counts only if it has both the name and the
/// content of a study's figure.
fn figures_outside(report: &Report, folder: &Path) -> io::Result<Vec<PathBuf>> {
    let is_outside = |section: &&Section| report.chapter(section).is_none();
    let mut paths = Vec::new();
    for name in SECTIONS
        .iter()
        .filter(is_outside)
        .flat_map(|section| section.figures)
    {
        let path = figure_path(folder, name);
        if holds(&path, Kind::Figure)? {
            paths.push(path);
        }
    }
    Ok(paths)
}

fn holds(path: &Path, kind: Kind) -> io::Result<bool> {
    Ok(path.is_file() && Kind::of_file(path)? == Some(kind))
}

fn figure_path(folder: &Path, name: &str) -> PathBuf {
    folder.join(format!("{name}.csv"))
}
