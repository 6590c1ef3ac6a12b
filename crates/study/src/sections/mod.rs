//! The questions that a study asks, one to a file.

mod calibration;
mod choosers;
mod collapse;
mod detection;
mod heeding;
mod hiding;
mod kingmakers;
mod language;
mod lying;
mod objectives;
mod regret;
mod showing;
mod strategies;
mod talk;

use crate::section::Section;

/// In the order of the report.
pub(crate) static SECTIONS: [Section; 14] = [
    objectives::SECTION,
    choosers::SECTION,
    kingmakers::SECTION,
    strategies::SECTION,
    collapse::SECTION,
    talk::SECTION,
    language::SECTION,
    detection::SECTION,
    calibration::SECTION,
    heeding::SECTION,
    showing::SECTION,
    lying::SECTION,
    hiding::SECTION,
    regret::SECTION,
];
