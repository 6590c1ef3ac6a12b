//! The questions that a study asks, one to a file.

mod calibration;
mod choosers;
mod collapse;
mod detection;
mod kingmakers;
mod objectives;
mod strategies;
mod talk;

use crate::{StudyError, figure::Figure, lab::Lab};

type Figures = Result<Vec<Figure>, StudyError>;

pub(crate) struct Section {
    pub name: &'static str,
    pub title: &'static str,
    pub measure: fn(&Lab) -> Figures,
}

pub(crate) const SECTIONS: [Section; 8] = [
    Section {
        name: "objectives",
        title: "Who gives up, and when",
        measure: objectives::measure,
    },
    Section {
        name: "choosers",
        title: "Does switching pay?",
        measure: choosers::measure,
    },
    Section {
        name: "kingmakers",
        title: "Kingmakers and Duck-siders",
        measure: kingmakers::measure,
    },
    Section {
        name: "strategies",
        title: "Strategies against each other",
        measure: strategies::measure,
    },
    Section {
        name: "collapse",
        title: "Where cooperation collapses",
        measure: collapse::measure,
    },
    Section {
        name: "talk",
        title: "Lies and listening",
        measure: talk::measure,
    },
    Section {
        name: "detection",
        title: "Spotting a Duck-sider",
        measure: detection::measure,
    },
    Section {
        name: "calibration",
        title: "Can the odds be trusted?",
        measure: calibration::measure,
    },
];
