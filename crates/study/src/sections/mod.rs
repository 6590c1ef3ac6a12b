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
mod regret;
mod showing;
mod strategies;
mod talk;

use zugzwang_env::Vocabulary;

use crate::section::Section;

/// In the order of the report.
pub(crate) static SECTIONS: [Section; 13] = [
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
    regret::SECTION,
];

/// Those whose remarks `vocabulary` allows. The last five tell hands, set limits or back a seat.
pub(crate) fn allowed_in(vocabulary: Vocabulary) -> &'static [Section] {
    match vocabulary {
        Vocabulary::V1 => &SECTIONS[..SECTIONS.len() - 5],
        Vocabulary::V2 => &SECTIONS,
    }
}
