//! A study's folder: its report, and a CSV file for each figure.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use zugzwang_files::{
    InputError,
    output::{self, Kind, WriteError},
};

use crate::{Findings, sections::SECTIONS};

/// Makes `folder`, and checks that the report and the `figures` may be written there.
pub(crate) fn prepare(folder: &Path, figures: &[&str]) -> io::Result<()> {
    if folder.is_file() {
        let message = format!("{}: this is a file; name a folder", folder.display());
        return Err(WriteError::Refused(InputError::new(message)).into());
    }
    fs::create_dir_all(folder)?;
    output::check(&report_path(folder), Kind::Report)?;
    for name in figures {
        output::check(&figure_path(folder, name), Kind::Figure)?;
    }
    Ok(())
}

/// Puts `findings` in the place of whatever study the folder held.
pub(crate) fn write(folder: &Path, findings: &Findings) -> io::Result<()> {
    let figures = findings.figures();
    let names: Vec<&str> = figures.iter().map(|figure| figure.name).collect();
    prepare(folder, &names)?;
    // The report goes first: if the folder cannot be written, the old study is still whole.
    let report = findings.to_html();
    output::write(&report_path(folder), Kind::Report, report.as_bytes())?;
    remove_figures_other_than(&names, folder)?;
    for figure in &figures {
        let path = figure_path(folder, figure.name);
        output::write_with(&path, Kind::Figure, |file| figure.write_csv(file))?;
    }
    Ok(())
}

/// A file is removed only if it has both the name and the content of a study's figure.
fn remove_figures_other_than(kept: &[&str], folder: &Path) -> io::Result<()> {
    for name in SECTIONS.iter().flat_map(|section| section.figures) {
        let path = figure_path(folder, name);
        if !kept.contains(name) && path.is_file() && Kind::of_file(&path)? == Some(Kind::Figure) {
            fs::remove_file(path)?;
        }
    }
    Ok(())
}

fn report_path(folder: &Path) -> PathBuf {
    folder.join("report.html")
}

fn figure_path(folder: &Path, name: &str) -> PathBuf {
    folder.join(format!("{name}.csv"))
}
