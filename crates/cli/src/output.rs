//! Results go to standard output, and progress to standard error.

use std::{
    fmt::Display,
    io::{self, Write},
};

use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;
use zugzwang_files::{Error, input::printable};

/// Prints for a person.
pub(crate) fn line(text: impl Display) -> Result<(), Error> {
    raw_line(for_a_terminal(text))
}

pub(crate) fn json(value: &impl Serialize) -> Result<(), Error> {
    raw_line(serde_json::to_string(value).map_err(io::Error::other)?)
}

/// Prints for a program, which gets every character as it is.
pub(crate) fn raw_line(text: impl Display) -> Result<(), Error> {
    let mut out = io::stdout().lock();
    writeln!(out, "{text}")?;
    Ok(out.flush()?)
}

/// Names and paths come from users' files, and must not command the terminal.
pub(crate) fn for_a_terminal(text: impl Display) -> String {
    let lines: Vec<String> = text.to_string().split('\n').map(printable).collect();
    lines.join("\n")
}

/// Prints `result` as a line of JSON, or else for a person.
pub(crate) fn result(result: &(impl Serialize + Display), as_json: bool) -> Result<(), Error> {
    if as_json { json(result) } else { line(result) }
}

/// A line of progress. It is not worth stopping for if nobody reads it.
pub(crate) fn note(text: impl Display) {
    let _ = writeln!(io::stderr(), "{}", for_a_terminal(text));
}

/// Says what will not be done as it was asked. The command goes on.
pub(crate) fn warnings(warnings: &[String]) {
    for warning in warnings {
        note(format_args!("warning: {warning}"));
    }
}

/// A bar that is drawn only on a terminal.
pub(crate) fn progress_bar(length: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:24} {percent:>3}%  {eta} left  {msg}")
        .expect("the template is valid");
    ProgressBar::new(length)
        .with_style(style)
        .with_finish(indicatif::ProgressFinish::AndClear)
}
