//! A study's folder: its report, and a CSV file for each figure.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use zugzwang_files::{
    InputError,
    output::{self, Kind, Output, WriteError},
};

use crate::{
    findings::Findings,
    report::{self, Chapter},
    sections::SECTIONS,
};

/// The study that a folder holds, beside one that is about to be measured.
pub(crate) enum Earlier {
    /// One of the same agent and settings, with these sections. An empty folder holds none.
    Same(Vec<Chapter>),
    /// Any other.
    Another,
}

/// Makes `folder`, checks that the `figures` may be written there, and says what it holds.
/// `identity` is that of the new study.
pub(crate) fn prepare(folder: &Path, identity: &str, figures: &[&str]) -> io::Result<Earlier> {
    if folder.is_file() {
        let message = format!("{}: this is a file; name a folder", folder.display());
        return Err(WriteError::Refused(InputError::new(message)).into());
    }
    fs::create_dir_all(folder)?;
    let report_path = report_path(folder);
    output::check(&report_path, Kind::Report)?;
    for name in figures {
        output::check(&figure_path(folder, name), Kind::Figure)?;
    }

    if holds(&report_path, Kind::Report)? {
        let page = fs::read(report_path)?;
        let chapters = report::chapters_of(&String::from_utf8_lossy(&page), identity);
        return Ok(chapters.map_or(Earlier::Another, Earlier::Same));
    }
    if figures_other_than(&[], folder)?.is_empty() {
        return Ok(Earlier::Same(Vec::new()));
    }
    Ok(Earlier::Another)
}

/// Makes the folder hold `findings` and the `kept` sections, and no other study.
pub(crate) fn write(folder: &Path, findings: &Findings, kept: &[Chapter]) -> io::Result<()> {
    let mut outputs = Vec::new();
    for figure in findings.all_figures() {
        outputs.push(Output {
            path: figure_path(folder, figure.name),
            kind: Kind::Figure,
            bytes: findings.csv(figure)?,
        });
    }
    outputs.push(Output {
        path: report_path(folder),
        kind: Kind::Report,
        bytes: report::page(findings, kept).into_bytes(),
    });
    let mut names = findings.figures();
    names.extend(kept.iter().flat_map(|chapter| chapter.section.figures));
    output::write_together(&outputs, &figures_other_than(&names, folder)?)
}

/// A file counts only if it has both the name and the content of a study's figure.
fn figures_other_than(names: &[&str], folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut others = Vec::new();
    for name in SECTIONS.iter().flat_map(|section| section.figures) {
        let path = figure_path(folder, name);
        if !names.contains(name) && holds(&path, Kind::Figure)? {
            others.push(path);
        }
    }
    Ok(others)
}

fn holds(path: &Path, kind: Kind) -> io::Result<bool> {
    Ok(path.is_file() && Kind::of_file(path)? == Some(kind))
}

fn report_path(folder: &Path) -> PathBuf {
    folder.join("report.html")
}

fn figure_path(folder: &Path, name: &str) -> PathBuf {
    folder.join(format!("{name}.csv"))
}
