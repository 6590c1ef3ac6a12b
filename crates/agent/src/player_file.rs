//! Players described in TOML.

use std::path::PathBuf;

use serde::Deserialize;
use zugzwang_env::{Objective, Population, Seat, Temperament};
use zugzwang_files::{
    InputError,
    input::{self, Settings},
    refuse,
};

use crate::{Aim, Chooser, Listener, Player, Search, Speaker, program::Program, sources::Source};

zugzwang_files::keywords! {
    enum ChooserKind ("chooser") {
        #[default]
        Fixed = "fixed",
        Schedule = "schedule",
        Rule = "rule",
        RuledOut = "ruled_out",
        Learned = "learned",
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct PlayerFile {
    name: Option<String>,
    cards: Option<PathBuf>,
    command: Option<Vec<String>>,
    timeout: Option<f64>,
    network: Option<PathBuf>,
    objective: Option<Objective>,
    chooser: Option<ChooserKind>,
    margin: Option<f64>,
    schedule: Option<Vec<Switch>>,
    sociable: Option<bool>,
    blocks: Option<Seat>,
    speaker: Option<Speaker>,
    listener: Option<Listener>,
    search: Option<Search>,
    temperament: Option<Temperament>,
    population: Option<Population>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Switch {
    #[serde(deserialize_with = "input::deserialize_count")]
    turn: usize,
    objective: Aim,
}

/// The key that is at fault, and why.
type Fault = (&'static str, InputError);

fn fault<T>(key: &'static str, message: &str) -> Result<T, Fault> {
    Err((key, InputError::new(message)))
}

/// The player that `text` describes.
pub(crate) fn parse(name: &str, text: &str, source: Source<'_>) -> Result<Player, InputError> {
    let settings = Settings { name, text };
    let file: PlayerFile = settings.parse()?;
    let base = match (&file.command, &file.cards) {
        (Some(command), _) => file.program_player(command, source),
        (None, Some(cards)) => source.player(cards).map_err(|error| ("cards", error)),
        (None, None) => refuse!(r#"{name}: `cards` is missing; add cards = "bot", or a `command`"#),
    };
    let player = base.and_then(|base| file.finish(base, name, source));
    player.map_err(|(key, error)| settings.blame(key, error))
}

impl PlayerFile {
    /// `player`, who has the file's cards or its program, with all else that the file says.
    fn finish(self, mut player: Player, name: &str, source: Source<'_>) -> Result<Player, Fault> {
        if self.timeout.is_some() && self.command.is_none() {
            return fault("timeout", "it goes only with `command`");
        }
        if let Some(network) = &self.network {
            if player.checkpoint.is_some() {
                return fault(
                    "network",
                    "the cards are a network already; leave this key out",
                );
            }
            let other = source.player(network).map_err(|error| ("network", error))?;
            let Some(checkpoint) = other.checkpoint else {
                return fault(
                    "network",
                    "a script has no network; name `bot` or a checkpoint",
                );
            };
            player.set_network(checkpoint);
        }

        let chooser = self.chooser()?;
        // For a program, `learned` means the program's own.
        let has_no_program = !player.runs_a_program();
        let reads_odds = matches!(chooser, Some(Chooser::Rule(_) | Chooser::RuledOut));
        for (key, needs_network) in [
            (
                "chooser",
                reads_odds || (chooser == Some(Chooser::Learned) && has_no_program),
            ),
            (
                "speaker",
                self.speaker == Some(Speaker::Learned) && has_no_program,
            ),
            ("search", self.search.is_some()),
        ] {
            if needs_network && player.checkpoint.is_none() {
                let message =
                    r#"this needs a network, and the cards are scripted; add network = "bot""#;
                return fault(key, message);
            }
        }

        let switches = !matches!(chooser, None | Some(Chooser::Fixed));
        let talks = !matches!(self.speaker, None | Some(Speaker::Silent));
        player.population = match (self.temperament, self.population) {
            (Some(_), Some(_)) => {
                return fault("population", "there is a temperament too; keep one of them");
            }
            (Some(temperament), None) => Some(temperament.into()),
            // With nothing at stake but the default, a player does only what the file asks for.
            (None, None) if switches || talks => {
                player.chooser = Chooser::Fixed;
                player.speaker = Speaker::Silent;
                Some(Temperament::default().into())
            }
            (None, population) => population,
        };
        player.name = self.name.unwrap_or_else(|| name.into());
        player.objective = self.objective.unwrap_or_default();
        player.chooser = chooser.unwrap_or(player.chooser);
        player.speaker = self.speaker.unwrap_or(player.speaker);
        player.listener = self.listener.unwrap_or_default();
        player.sociable = self.sociable.unwrap_or_default();
        player.blocks = self.blocks;
        player.search = self.search.or(player.search);
        Ok(player)
    }

    /// The player that leaves every step to `command`.
    fn program_player(&self, command: &[String], source: Source<'_>) -> Result<Player, Fault> {
        let Source::Folder(folder) = source else {
            let message =
                "a player file that is given as text cannot start a program; load it from its path";
            return fault("command", message);
        };
        for (key, is_given) in [
            ("cards", self.cards.is_some()),
            ("search", self.search.is_some()),
            ("sociable", self.sociable.is_some()),
            ("blocks", self.blocks.is_some()),
        ] {
            if is_given {
                return fault(key, "it does not go with `command`; keep one of them");
            }
        }
        let mut program =
            Program::new(command.to_vec(), folder).map_err(|error| ("command", error))?;
        if let Some(seconds) = self.timeout {
            program
                .set_timeout(seconds)
                .map_err(|error| ("timeout", error))?;
        }
        Ok(Player {
            program: Some(program.into()),
            ..Player::learned(String::new())
        })
    }

    /// The chooser that the file asks for, if any.
    fn chooser(&self) -> Result<Option<Chooser>, Fault> {
        const DEFAULT_MARGIN: f64 = 2.0;
        Ok(Some(match (self.chooser, self.margin, &self.schedule) {
            (Some(ChooserKind::Rule), Some(margin), _) if !(1.0..=1e9).contains(&margin) => {
                return fault("margin", "it must be a number from 1 to 1e9");
            }
            (Some(ChooserKind::Rule), margin, None) => {
                Chooser::Rule(margin.unwrap_or(DEFAULT_MARGIN))
            }
            (Some(ChooserKind::Schedule), None, Some(schedule)) => Chooser::Schedule(
                schedule
                    .iter()
                    .map(|switch| (switch.turn, switch.objective))
                    .collect(),
            ),
            (Some(ChooserKind::Schedule), _, None) => {
                return fault(
                    "chooser",
                    r#"add a schedule, such as schedule = [{ turn = 12, objective = "duck" }]"#,
                );
            }
            (Some(ChooserKind::Rule), _, Some(_)) | (_, None, Some(_)) => {
                return fault("schedule", r#"it goes only with chooser = "schedule""#);
            }
            (_, Some(_), _) => return fault("margin", r#"it goes only with chooser = "rule""#),
            (Some(ChooserKind::Fixed), ..) => Chooser::Fixed,
            (Some(ChooserKind::RuledOut), ..) => Chooser::RuledOut,
            (Some(ChooserKind::Learned), ..) => Chooser::Learned,
            (None, ..) => return Ok(None),
        }))
    }
}
