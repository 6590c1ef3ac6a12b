//! Players described in TOML.

use std::path::{Path, PathBuf};

use serde::Deserialize;
use zugzwang_env::{Objective, Population, Temperament};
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

/// The player that `text` describes.
pub(crate) fn parse(name: &str, text: &str, source: Source<'_>) -> Result<Player, InputError> {
    let settings = Settings { name, text };
    let blame = |key| move |error| settings.blame(key, error);
    let file: PlayerFile = settings.parse()?;

    let mut player = match (&file.cards, &file.command) {
        (Some(cards), None) => source.player(cards).map_err(blame("cards"))?,
        (_, Some(command)) => file
            .program_player(command, source)
            .map_err(|(key, error)| settings.blame(key, error))?,
        (None, None) => refuse!(r#"{name}: `cards` is missing; add cards = "bot", or a `command`"#),
    };
    if file.timeout.is_some() && file.command.is_none() {
        return Err(settings.blame("timeout", InputError::new("it goes only with `command`")));
    }
    if let Some(network) = &file.network {
        let checkpoint = network_of(network, source, &player).map_err(blame("network"))?;
        player.set_network(checkpoint);
    }
    let chooser = file
        .chooser()
        .map_err(|(key, error)| settings.blame(key, error))?;
    let no_network = || {
        InputError::new(r#"this needs a network, and the cards are scripted; add network = "bot""#)
    };
    // For a program, `learned` means the program's own.
    let is_program = player.runs_a_program();
    let needs_network = |chooser: &Chooser| {
        chooser.needs_network() && !(is_program && *chooser == Chooser::Learned)
    };
    if player.checkpoint.is_none() && chooser.as_ref().is_some_and(needs_network) {
        return Err(settings.blame("chooser", no_network()));
    }
    if player.checkpoint.is_none() && file.speaker == Some(Speaker::Learned) && !is_program {
        return Err(settings.blame("speaker", no_network()));
    }

    if file.search.is_some() {
        if player.checkpoint.is_none() {
            return Err(settings.blame("search", no_network()));
        }
        player.search = file.search;
    }

    let switches = chooser
        .as_ref()
        .is_some_and(|chooser| *chooser != Chooser::Fixed);
    let talks = file
        .speaker
        .is_some_and(|speaker| speaker != Speaker::Silent);
    player.population = match (file.temperament, file.population) {
        (Some(_), Some(_)) => {
            return Err(settings.blame(
                "population",
                InputError::new("there is a temperament too; keep one of them"),
            ));
        }
        (Some(temperament), None) => Some(temperament.into()),
        (None, Some(population)) => Some(population),
        // With nothing at stake but the default, a player does only what the file asks for.
        (None, None) if switches || talks => {
            player.chooser = Chooser::Fixed;
            player.speaker = Speaker::Silent;
            Some(Temperament::default().into())
        }
        (None, None) => None,
    };
    player.name = file.name.unwrap_or_else(|| name.into());
    player.objective = file.objective.unwrap_or_default();
    player.chooser = chooser.unwrap_or(player.chooser);
    player.speaker = file.speaker.unwrap_or(player.speaker);
    player.listener = file.listener.unwrap_or_default();
    player.sociable = file.sociable.unwrap_or_default();
    Ok(player)
}

fn network_of(
    agent: &Path,
    source: Source<'_>,
    player: &Player,
) -> Result<std::sync::Arc<crate::Checkpoint>, InputError> {
    if player.checkpoint.is_some() {
        refuse!("the cards are a network already; leave this key out");
    }
    source
        .player(agent)?
        .checkpoint
        .ok_or_else(|| InputError::new("a script has no network; name `bot` or a checkpoint"))
}

impl PlayerFile {
    /// The player that leaves every step to `command`, or the key at fault and why.
    fn program_player(
        &self,
        command: &[String],
        source: Source<'_>,
    ) -> Result<Player, (&'static str, InputError)> {
        let Source::Folder(folder) = source else {
            let message =
                "a player file that is given as text cannot start a program; load it from its path";
            return Err(("command", InputError::new(message)));
        };
        for (key, is_given) in [
            ("cards", self.cards.is_some()),
            ("search", self.search.is_some()),
            ("sociable", self.sociable.is_some()),
        ] {
            if is_given {
                return Err((
                    key,
                    InputError::new("it does not go with `command`; keep one of them"),
                ));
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

    /// The chooser that the file asks for, or the key at fault and why.
    fn chooser(&self) -> Result<Option<Chooser>, (&'static str, InputError)> {
        const DEFAULT_MARGIN: f64 = 2.0;
        let fault = |key, message: &str| Err((key, InputError::new(message)));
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
