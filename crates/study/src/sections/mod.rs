//! The questions that a study asks, one to a file.

mod calibration;
mod choosers;
mod collapse;
mod detection;
mod hiding;
mod kingmakers;
mod lying;
mod objectives;
mod showing;
mod strategies;
mod talk;

use zugzwang_env::Vocabulary;

use crate::{StudyError, conclusion::Conclusion, figure::Figure, lab::Lab};

type Figures = Result<Vec<Figure>, StudyError>;

#[derive(Debug)]
pub(crate) struct Section {
    pub name: &'static str,
    pub title: &'static str,
    /// The names of its figures, which are known before any game so that their files can be checked.
    pub figures: &'static [&'static str],
    /// The first vocabulary that has the remarks that it is about.
    pub vocabulary: Vocabulary,
    pub measure: fn(&Lab) -> Figures,
    /// What those figures say; `None` if they have too few games to say it.
    pub conclude: fn(&[Figure]) -> Option<Conclusion>,
}

pub(crate) static SECTIONS: [Section; 11] = [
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
        vocabulary: Vocabulary::V1,
        measure: objectives::measure,
        conclude: objectives::conclude,
    },
    Section {
        name: "choosers",
        title: "Does switching pay?",
        figures: &["choosers"],
        vocabulary: Vocabulary::V1,
        measure: choosers::measure,
        conclude: choosers::conclude,
    },
    Section {
        name: "kingmakers",
        title: "Kingmakers and Duck-siders",
        figures: &["helpers", "defection"],
        vocabulary: Vocabulary::V1,
        measure: kingmakers::measure,
        conclude: kingmakers::conclude,
    },
    Section {
        name: "strategies",
        title: "Strategies against each other",
        figures: &["payoff_table", "alpha_rank"],
        vocabulary: Vocabulary::V1,
        measure: strategies::measure,
        conclude: strategies::conclude,
    },
    Section {
        name: "collapse",
        title: "Where cooperation collapses",
        figures: &["duck_map", "shared_spite", "shared_loyalty"],
        vocabulary: Vocabulary::V1,
        measure: collapse::measure,
        conclude: collapse::conclude,
    },
    Section {
        name: "talk",
        title: "Lies and listening",
        figures: &["lies", "listening", "talk_payoffs"],
        vocabulary: Vocabulary::V1,
        measure: talk::measure,
        conclude: talk::conclude,
    },
    Section {
        name: "detection",
        title: "Spotting a Duck-sider",
        figures: &["detection"],
        vocabulary: Vocabulary::V1,
        measure: detection::measure,
        conclude: detection::conclude,
    },
    Section {
        name: "calibration",
        title: "Can the odds be trusted?",
        figures: &["calibration", "log_loss"],
        vocabulary: Vocabulary::V1,
        measure: calibration::measure,
        conclude: calibration::conclude,
    },
    Section {
        name: "showing",
        title: "Does showing your hand pay?",
        figures: &["showing"],
        vocabulary: Vocabulary::V2,
        measure: showing::measure,
        conclude: showing::conclude,
    },
    Section {
        name: "lying",
        title: "Do lies pay against a listener who checks?",
        figures: &[
            "lying_to_strangers",
            "lying_to_helpers",
            "lies_caught",
            "trust",
        ],
        vocabulary: Vocabulary::V2,
        measure: lying::measure,
        conclude: lying::conclude,
    },
    Section {
        name: "hiding",
        title: "Can a Duck-sider hide?",
        figures: &["suspicion", "disguises", "disguise_payoffs"],
        vocabulary: Vocabulary::V2,
        measure: hiding::measure,
        conclude: hiding::conclude,
    },
];
