use std::path::PathBuf;

use serde_json::Value;
use zugzwang_agent::Player;
use zugzwang_files::Error;

use crate::output;

/// Describe an agent: its parts, its networks, and the run that made it
#[derive(clap::Args)]
pub(crate) struct Inspect {
    agent: PathBuf,
    /// Print one line of JSON, with the run's config
    #[arg(long)]
    json: bool,
}

impl Inspect {
    pub(crate) fn run(self) -> Result<(), Error> {
        let description = Player::load(&self.agent)?.describe();
        if self.json {
            return output::json(&description);
        }
        for (key, value) in description.as_object().into_iter().flatten() {
            match (key.as_str(), value) {
                ("config", _) | (_, Value::Null) => {}
                ("warnings", Value::Array(warnings)) => {
                    for warning in warnings.iter().filter_map(Value::as_str) {
                        output::line(format_args!("{:20} {warning}", "warning"))?;
                    }
                }
                (_, Value::String(text)) => output::line(format_args!("{key:20} {text}"))?,
                (_, other) => output::line(format_args!("{key:20} {other}"))?,
            }
        }
        Ok(())
    }
}
