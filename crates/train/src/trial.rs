use serde::{Deserialize, Serialize};

/// One measure of a bot's strength, with greedy cards and rotated seats.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Trial {
    /// `win`, `help`, `told`, `duck`, `temperament`, `rival` or `gain`. Under a formula that is
    /// more than one prize, also `payoff`, `payoff_help`, `payoff_duck` or `payoff_rival`.
    pub name: String,
    /// The bot's mean payoff if the trial [is one of payoff](Self::is_payoff), and otherwise how
    /// often its objective came true.
    pub value: f64,
    /// Its 95% interval.
    pub ci95: [f64; 2],
    /// The games played.
    pub games: u64,
}

impl Trial {
    /// What the trial measures, in words.
    pub fn description(&self) -> &'static str {
        match self.name.as_str() {
            "win" => "wins against three `lowest`",
            "help" => "wins with three copies helping",
            "told" => "wins with three copies helping, all hands told",
            "duck" => "gets the Duck against three `lowest`",
            "temperament" => "payoff against three `lowest`, free to switch",
            "rival" => "wins against three rivals",
            "payoff" => "payoff against three `lowest`",
            "payoff_help" => "payoff as one of three copies helping",
            "payoff_duck" => "payoff for the Duck against three `lowest`",
            "payoff_rival" => "payoff against three rivals",
            _ => "gain over a fourth rival in its place",
        }
    }

    /// Whether the value is a payoff. The others are shares of games.
    pub fn is_payoff(&self) -> bool {
        Self::is_of_payoff(&self.name)
    }

    pub(crate) fn is_of_payoff(name: &str) -> bool {
        name == "temperament" || name.starts_with("payoff")
    }
}
