//! From a file and `KEY=VALUE` settings to a checked config.

use std::path::Path;

use zugzwang_agent::Speaker;
use zugzwang_configs::CONFIGS;
use zugzwang_env::Vocabulary;
use zugzwang_files::{
    InputError,
    input::{self, Settings},
};

use super::{
    players,
    schedule::Schedule,
    settings::{Config, LineupSettings},
};

impl Config {
    /// What a config that release 1 or 2 stored is read against: see [`parse`](Self::parse).
    pub(crate) fn of_earlier_releases() -> Self {
        let mut config = Self::default();
        config.game.vocabulary = Vocabulary::V1;
        config.ppo.conventions = Schedule::Constant(0.0);
        config
    }

    /// The config of a new run: that which `name` stands for, or else the default.
    pub(crate) fn load(name: Option<&Path>, overrides: &[String]) -> Result<Self, InputError> {
        let name = name.unwrap_or("default".as_ref());
        Self::read(name, overrides, &Self::default())
    }

    /// Like [`parse`](Self::parse), from a built-in config or a file. As with agents, a name wins.
    pub(crate) fn read(
        path: &Path,
        overrides: &[String],
        unstated: &Self,
    ) -> Result<Self, InputError> {
        let name = &path.display().to_string();
        let is_named = |(known, _): &&(&str, _)| name.trim().eq_ignore_ascii_case(known);
        let text = match CONFIGS.iter().find(is_named) {
            Some(&(_, text)) => text.into(),
            None if !name.contains(['/', '\\', '.']) && !path.exists() => {
                let names = CONFIGS.iter().map(|&(known, _)| known);
                let known = names.chain(["or the path of a TOML file"]);
                return Err(input::unknown("config", name, known));
            }
            None => input::read_text(path)?,
        };
        let settings = Settings { name, text: &text };
        let folder = path.parent().unwrap_or("".as_ref());
        Ok(Self::parse(settings, overrides, unstated)?.anchored(folder))
    }

    /// The config in `settings`, with `overrides` on top. Where it does not say, nobody talks, and
    /// the two keys that earlier releases lacked are as in `unstated`.
    pub(crate) fn parse(
        settings: Settings,
        overrides: &[String],
        unstated: &Self,
    ) -> Result<Self, InputError> {
        let mut from_file: Self = settings.parse()?;
        let root: toml::Table = settings.parse()?;
        let states = |table, key| root.get(table).and_then(|table| table.get(key)).is_some();
        from_file.game.talk &= states("game", "talk");
        if !states("game", "vocabulary") {
            from_file.game.vocabulary = unstated.game.vocabulary;
        }
        if !states("ppo", "conventions") {
            from_file.ppo.conventions = unstated.ppo.conventions.clone();
        }
        let mut config = from_file.clone();
        for setting in overrides {
            let quoted = input::quoted(setting);
            config = config
                .with(setting)
                .map_err(|error| error.at(format_args!("in {quoted}")))?;
        }
        // Talk that was turned off silences the line-ups. Talk that was never mentioned is a slip.
        if !config.game.talk && !states("game", "talk") {
            for (index, lineup) in config.lineup.iter().enumerate() {
                if let Some(key) = key_that_talks(lineup) {
                    let error = InputError::new("talk is off; set game.talk = true");
                    return Err(settings.blame(&format!("lineup[{index}].{key}"), error));
                }
            }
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
            let agent = players::file_of(player);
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

/// The key by which `lineup` asks for talk, if it does.
fn key_that_talks(lineup: &LineupSettings) -> Option<&'static str> {
    if lineup
        .speaker
        .is_some_and(|speaker| speaker != Speaker::Silent)
    {
        return Some("speaker");
    }
    (lineup.talk == Some(true)).then_some("talk")
}
