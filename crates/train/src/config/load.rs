//! From a file and `KEY=VALUE` settings to a checked config.

use std::path::Path;

use zugzwang_env::Vocabulary;
use zugzwang_files::{
    InputError,
    input::{self, Settings},
};

use super::{players, settings::Config};

/// The config of a run that names none. A copy of `configs/default.toml`, which the package lacks.
const DEFAULT_RUN: Settings = Settings {
    name: "the default config",
    text: include_str!("default.toml"),
};

impl Config {
    /// The config of a new run: that in the file at `path`, or else the default.
    pub(crate) fn load(path: Option<&Path>, overrides: &[String]) -> Result<Self, InputError> {
        match path {
            Some(path) => Self::read(path, overrides, Vocabulary::V2),
            None => Ok(Self::parse(DEFAULT_RUN, overrides, Vocabulary::V2)?.anchored("".as_ref())),
        }
    }

    /// Like [`parse`](Self::parse), from a file.
    pub(crate) fn read(
        path: &Path,
        overrides: &[String],
        vocabulary: Vocabulary,
    ) -> Result<Self, InputError> {
        let settings = Settings {
            name: &path.display().to_string(),
            text: &input::read_text(path)?,
        };
        let folder = path.parent().unwrap_or("".as_ref());
        Ok(Self::parse(settings, overrides, vocabulary)?.anchored(folder))
    }

    /// The config in `settings`, with `overrides` on top. Where it does not say, nobody talks, and
    /// the vocabulary is `vocabulary`.
    pub(crate) fn parse(
        settings: Settings,
        overrides: &[String],
        vocabulary: Vocabulary,
    ) -> Result<Self, InputError> {
        let mut from_file: Self = settings.parse()?;
        let table: toml::Table = settings.parse()?;
        let states = |key| table.get("game").and_then(|game| game.get(key)).is_some();
        from_file.game.talk &= states("talk");
        if !states("vocabulary") {
            from_file.game.vocabulary = vocabulary;
        }
        let mut config = from_file.clone();
        for setting in overrides {
            let quoted = input::quoted(setting);
            config = config
                .with(setting)
                .map_err(|error| error.at(format_args!("in {quoted}")))?;
        }
        let Err(fault) = config.check() else {
            return Ok(config);
        };
        // Point to a line of the file only if the fault is the file's own.
        if from_file.check().is_err_and(|in_file| in_file == fault) {
            Err(settings.blame(&fault.key, fault.error))
        } else {
            Err(fault.error.at(fault.key))
        }
    }

    /// Makes the paths of agents absolute, so that the run resumes from any folder.
    /// One that is not found from the working folder is looked for in `folder`.
    fn anchored(mut self, folder: &Path) -> Self {
        for player in self.players_mut() {
            let agent = players::agent_of(player);
            let places = [Path::new(agent).to_owned(), folder.join(agent)];
            if players::is_path(agent)
                && let Some(found) = places.iter().find(|path| path.exists())
                && let Ok(absolute) = std::path::absolute(found)
            {
                *player = format!("{}{}", absolute.display(), &player[agent.len()..]);
            }
        }
        self
    }
}
