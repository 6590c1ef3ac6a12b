//! The questions that a study asks, one to a file.

mod calibration;
mod choosers;
mod collapse;
mod detection;
mod heeding;
mod hiding;
mod kingmakers;
mod lying;
mod objectives;
mod showing;
mod strategies;
mod talk;

use zugzwang_env::Vocabulary;

use crate::section::Section;

/// In the order of the report.
pub(crate) static SECTIONS: [Section; 12] = [
    objectives::SECTION,
    choosers::SECTION,
    kingmakers::SECTION,
    strategies::SECTION,
    collapse::SECTION,
    talk::SECTION,
    detection::SECTION,
    calibration::SECTION,
    heeding::SECTION,
    showing::SECTION,
    lying::SECTION,
    hiding::SECTION,
];

/// Those whose remarks `vocabulary` allows. The last four tell hands, set limits or back a seat.
pub(crate) fn allowed_in(vocabulary: Vocabulary) -> &'static [Section] {
    match vocabulary {
        Vocabulary::V1 => &SECTIONS[..SECTIONS.len() - 4],
        Vocabulary::V2 => &SECTIONS,
    }
}
