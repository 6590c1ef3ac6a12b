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

#[derive(Debug)]
pub(crate) struct Section {
    pub name: &'static str,
    pub title: &'static str,
    /// The names of its figures, which are known before any game so that their files can be checked.
    pub figures: &'static [&'static str],
    pub measure: fn(&Lab) -> Figures,
}

pub(crate) static SECTIONS: [Section; 8] = [
    Section {
        name: "objectives",
        title: "Who gives up, and when",
        figures: &[
            "objectives_by_turn",
            "objective_flows",
            "switch_odds",
            "first_switch",
            "crowned",
        ],
        measure: objectives::measure,
    },
    Section {
        name: "choosers",
        title: "Does switching pay?",
        figures: &["choosers"],
        measure: choosers::measure,
    },
    Section {
        name: "kingmakers",
        title: "Kingmakers and Duck-siders",
        figures: &["helpers", "defection"],
        measure: kingmakers::measure,
    },
    Section {
        name: "strategies",
        title: "Strategies against each other",
        figures: &["payoff_table", "alpha_rank"],
        measure: strategies::measure,
    },
    Section {
        name: "collapse",
        title: "Where cooperation collapses",
        figures: &["duck_map", "shared_spite", "shared_loyalty"],
        measure: collapse::measure,
    },
    Section {
        name: "talk",
        title: "Lies and listening",
        figures: &["lies", "listening", "talk_payoffs"],
        measure: talk::measure,
    },
    Section {
        name: "detection",
        title: "Spotting a Duck-sider",
        figures: &["detection"],
        measure: detection::measure,
    },
    Section {
        name: "calibration",
        title: "Can the odds be trusted?",
        figures: &["calibration", "log_loss"],
        measure: calibration::measure,
    },
];
