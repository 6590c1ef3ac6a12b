//! Players described in TOML.

use std::path::{Path, PathBuf};

use serde::Deserialize;
use zugzwang_env::{Objective, Population, Temperament};
use zugzwang_files::{
    InputError,
    input::{self, Settings},
    refuse,
};

use crate::{Aim, Chooser, Listener, Player, Search, Speaker, loading::Source};

/// The difficulties and the characters.
pub(crate) const BUILT_IN: [(&str, &str); 6] = [
    ("easy", include_str!("../players/easy.toml")),
    ("normal", include_str!("../players/normal.toml")),
    ("hard", include_str!("../players/hard.toml")),
    ("loyal", include_str!("../players/loyal.toml")),
    ("spiteful", include_str!("../players/spiteful.toml")),
    ("liar", include_str!("../players/liar.toml")),
];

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
    cards: PathBuf,
    network: Option<PathBuf>,
    objective: Option<Objective>,
    chooser: Option<ChooserKind>,
    margin: Option<f64>,
    schedule: Option<Vec<Switch>>,
    sociable: Option<bool>,
    speaker: Option<Speaker>,
    listener: Option<Listener>,
    search: Option<Search>,
    uses_talker: Option<bool>,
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

    let mut player = Player::of_cards(&file.cards, source).map_err(blame("cards"))?;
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
    if player.checkpoint.is_none() && chooser.as_ref().is_some_and(Chooser::needs_network) {
        return Err(settings.blame("chooser", no_network()));
    }
    if player.checkpoint.is_none() && file.speaker == Some(Speaker::Learned) {
        return Err(settings.blame("speaker", no_network()));
    }

    if file.search.is_some() {
        if player.checkpoint.is_none() {
            return Err(settings.blame("search", no_network()));
        }
        player.search = file.search;
    }

    if let Some(uses_talker) = file.uses_talker {
        if uses_talker && player.checkpoint.is_none() {
            return Err(settings.blame("uses_talker", no_network()));
        }
        player.uses_talker = uses_talker;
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
    Player::of_cards(agent, source)?
        .checkpoint
        .ok_or_else(|| InputError::new("a script has no network; name `bot` or a checkpoint"))
}

impl PlayerFile {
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
