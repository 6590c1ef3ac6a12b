use std::{
    collections::HashMap,
    path::Path,
    sync::{Arc, atomic::AtomicBool},
};

use zugzwang_agent::{Checkpoint, Player};
use zugzwang_env::{Population, Rules, Seed};
use zugzwang_files::{Error, InputError, input, refuse};

use crate::{
    folder,
    html::grouped,
    lab::Lab,
    report::Report,
    section::Section,
    sections::SECTIONS,
    subject::{self, default_games, is_script, own_rules},
};

/// The measurements to make of one bot, or of the runs in a folder of seeds.
#[derive(Clone, Debug)]
pub struct Study {
    name: String,
    /// The run of each seed, or else the one bot.
    players: Vec<Player>,
    /// The games behind each cell of a map or table, for each seed. Figures with fewer cells play a multiple.
    pub games: u64,
    /// Where all chance comes from.
    pub seed: Seed,
    /// The game that is played.
    pub rules: Rules,
    /// Where temperaments are drawn from, unless a figure is about particular ones.
    pub population: Population,
    /// Whether the player that is measured always has seat 0.
    pub fixed_seats: bool,
    /// The names of the sections to measure; all that the rules allow if it is empty.
    pub sections: Vec<String>,
    /// Once this is set, the study ends with [`Error::Stopped`].
    pub stop: Arc<AtomicBool>,
}

impl Study {
    /// The whole study, in the game that `player` was trained in, at a size that takes a few minutes.
    /// It needs a network, or to be a program, but for the section `regret`. A player that searches
    /// gets far fewer games, and still takes longer.
    pub fn new(player: Player) -> Self {
        Self {
            name: player.name.clone(),
            games: default_games(&player),
            seed: Seed::new(0),
            rules: own_rules(&player),
            population: player.usual_population(),
            fixed_seats: false,
            players: vec![player],
            sections: Vec::new(),
            stop: Arc::default(),
        }
    }

    /// The same for what [`Player::load`] takes, or for a folder of seeds, in the game of its first.
    ///
    /// # Errors
    /// If an agent cannot be loaded.
    pub fn load(agent: &Path) -> Result<Self, InputError> {
        let name = agent.to_string_lossy();
        let runs = Player::finished_seeds_of(&name)?;
        let players = runs
            .iter()
            .map(Player::load)
            .collect::<Result<Vec<_>, _>>()?;
        let Some(first) = players.first().cloned() else {
            return Ok(Self::new(Player::load(agent)?));
        };
        Ok(Self {
            name: name.into(),
            players,
            ..Self::new(first)
        })
    }

    /// Plays the games on all threads, writes `report.html` and a CSV file for each figure into
    /// `folder`, and returns the figures' names. `progress` hears of each run of games, on this thread.
    ///
    /// If the folder is new, or holds a study of the same agent and settings, each section is added
    /// as it ends. Any other study stands until this one is whole, and is then replaced.
    ///
    /// # Errors
    /// As for [`check`](Self::check), or if the folder cannot be written, or if only some sections are
    /// asked for and it holds another study. What is in the way is found before any game is played.
    pub fn run(&self, folder: &Path, progress: impl Fn(u64)) -> Result<Vec<&'static str>, Error> {
        self.check()?;
        let in_folder = |error: Error| error.writing(folder);
        let mut report = self.empty_report();
        let adds = folder::prepare(folder, &mut report).map_err(in_folder)?;
        if !adds && !self.sections.is_empty() {
            refuse!(
                "{}: it holds a study of another agent, or with other games, seed or settings, \
                 so these sections cannot be added to it; give the same as then, or name another folder",
                folder.display()
            );
        }

        let labs = self.labs(&progress);
        let mut figures = Vec::new();
        for section in self.chosen_sections() {
            let measured = section.measure_in(&labs)?;
            report.add(section, &measured);
            figures.extend(measured);
            if adds || report.missing().is_empty() {
                folder::write(folder, &report, &figures, self.rules.payoff).map_err(in_folder)?;
            }
        }
        Ok(figures.iter().map(|figure| figure.name).collect())
    }

    /// One for each seed.
    fn labs<'a>(&self, progress: &'a dyn Fn(u64)) -> Vec<Lab<'a>> {
        let count = self.players.len();
        let lab = |index: usize| {
            let mut bot = self.players[index].clone();
            if bot.checkpoint().is_none() {
                bot.set_network(Checkpoint::built_in());
            }
            Lab {
                bot,
                sibling: (count > 1).then(|| self.players[(index + 1) % count].clone()),
                games: self.games,
                // On deals of their own, the seeds' luck is independent, and so can be told from their spread.
                seed: match index {
                    0 => self.seed,
                    _ => self.seed.named("seed").child(index as u64),
                },
                rules: self.rules,
                population: self.population.clone(),
                fixed_seats: self.fixed_seats,
                stop: self.stop.clone(),
                progress,
            }
        };
        (0..count).map(lab).collect()
    }

    /// What it takes to make the figures again, in words.
    fn settings(&self) -> String {
        let Rules {
            hand_size,
            payoff,
            switching,
            talk,
            vocabulary,
        } = self.rules;
        let (seed, games, population) = (self.seed.number(), grouped(self.games), &self.population);
        let switching = if switching {
            "players may"
        } else {
            "nobody may"
        };
        let talk = match talk {
            true => format!("the table speaks vocabulary {vocabulary}"),
            false => "nobody may talk".into(),
        };
        let seats = match self.fixed_seats {
            true => "The player that is measured always has seat 0",
            false => "Players that differ take each seat in turn on each deal",
        };
        format!(
            "This study is on seed {seed}, with a size of {games} games. Hands have {hand_size} cards, the payoff \
             rule is `{payoff}`, {switching} switch, and {talk}. The population is {population}. {seats}."
        )
    }

    fn empty_report(&self) -> Report {
        let settings = self.settings();
        let mut identity = settings.clone();
        for player in &self.players {
            identity += &format!(" {} ", player.fingerprint());
            // A fingerprint has only the name of the built-in network, whose weights change between releases.
            if player.has_built_in_network() {
                let weights = Checkpoint::built_in().model.clone();
                identity += &Player::of_model(String::new(), weights).fingerprint();
            }
            // Two programs may have one command, in different folders.
            if player.runs_a_program() {
                identity += &player.name;
            }
        }
        Report {
            agent: self.name.clone(),
            seeds: self.players.len(),
            identity,
            settings,
            warnings: self.warnings(),
            wanted: self.chosen_sections(),
            chapters: HashMap::new(),
        }
    }

    fn chosen_sections(&self) -> Vec<&'static Section> {
        let names: Vec<String> = self
            .sections
            .iter()
            .map(|name| input::token(name))
            .collect();
        let is_chosen =
            |section: &&Section| names.is_empty() || names.iter().any(|name| name == section.name);
        let allowed = SECTIONS
            .iter()
            .filter(|section| section.lacks(self.rules).is_none());
        allowed.filter(is_chosen).collect()
    }

    /// What a reader must know before trusting the figures, a sentence each. The report shows them.
    pub fn warnings(&self) -> Vec<String> {
        // The seeds of a folder were all trained alike.
        subject::warnings(&self.players[0], self)
    }

    /// Checks the settings without playing.
    ///
    /// # Errors
    /// If the player has no network, or a setting is wrong.
    pub fn check(&self) -> Result<(), InputError> {
        let needs_odds = |section: &&Section| section.name != "regret";
        if is_script(&self.players[0]) && self.chosen_sections().iter().any(needs_odds) {
            refuse!(
                "`{}` is a script and has no odds to study; name `bot`, a checkpoint or a run, or ask only for \
                 the section `regret`",
                self.name
            );
        }
        if !(1..=1_000_000_000).contains(&self.games) {
            refuse!(
                "a study of {} games a cell is out of range; ask for 1 to 1e9",
                self.games
            );
        }
        for name in &self.sections {
            let token = input::token(name);
            let Some(section) = SECTIONS.iter().find(|section| section.name == token) else {
                let known = SECTIONS.iter().map(|section| section.name);
                return Err(input::unknown("section", name, known));
            };
            if let Some(need) = section.lacks(self.rules) {
                refuse!("the section `{token}` is about {}", need.excuse());
            }
        }
        Ok(())
    }
}
