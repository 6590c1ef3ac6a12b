use std::{
    collections::HashMap,
    path::Path,
    sync::{Arc, atomic::AtomicBool},
};

use zugzwang_agent::{Checkpoint, Player};
use zugzwang_env::{Assignment, Objective, Population, Rules, Seat, Seed};
use zugzwang_files::{Error, InputError, input, refuse};

use crate::{
    folder,
    html::grouped,
    lab::Lab,
    report::Report,
    section::Section,
    sections::{SECTIONS, allowed_in},
};

/// The games behind each cell, for a player that does not search.
const DEFAULT_GAMES: u64 = 10_000;
/// For one that does, the default games times its worlds, so that every budget takes as long.
const DEFAULT_GAME_WORLDS: u64 = 4096;
/// For another program, which is asked through a pipe, a turn at a time.
const DEFAULT_PROGRAM_GAMES: u64 = 400;

/// The measurements to make of one bot.
#[derive(Clone, Debug)]
pub struct Study {
    /// The bot. It needs a network, or to be a program, but for the section `regret`.
    pub player: Player,
    /// The games behind each cell of a map or table. Figures with fewer cells play a multiple.
    pub games: u64,
    /// Where all chance comes from.
    pub seed: Seed,
    /// The game that is played.
    pub rules: Rules,
    /// The names of the sections to measure; all that the rules allow if it is empty.
    pub sections: Vec<String>,
    /// Once this is set, the study ends with [`Error::Stopped`].
    pub stop: Arc<AtomicBool>,
}

impl Study {
    /// The whole study, in the vocabulary that the player was trained in, at a size that takes a
    /// few minutes. A player that searches gets far fewer games, and still takes longer.
    pub fn new(player: Player) -> Self {
        let mut rules = Rules::default();
        if let Some(trained) = player.trained_on() {
            rules.vocabulary = trained.rules.vocabulary;
        }
        Self {
            games: default_games(&player),
            player,
            seed: Seed::new(0),
            rules,
            sections: Vec::new(),
            stop: Arc::default(),
        }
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
                "{}: it holds a study of another agent, or with other games, seed, payoff or vocabulary, \
                 so these sections cannot be added to it; give the same as then, or name another folder",
                folder.display()
            );
        }

        let mut lab = Lab {
            bot: self.player.clone(),
            games: self.games,
            seed: self.seed,
            rules: self.rules,
            stop: self.stop.clone(),
            progress: &progress,
        };
        if lab.bot.checkpoint().is_none() {
            lab.bot.set_network(Checkpoint::built_in());
        }
        let mut figures = Vec::new();
        for section in self.chosen_sections() {
            let measured = (section.measure)(&lab)?;
            report.add(section, &measured);
            figures.extend(measured);
            if adds || report.missing().is_empty() {
                folder::write(folder, &report, &figures, self.rules.payoff).map_err(in_folder)?;
            }
        }
        Ok(figures.iter().map(|figure| figure.name).collect())
    }

    fn empty_report(&self) -> Report {
        let Self { player, rules, .. } = self;
        let settings = format!(
            "This study is on seed {}, with a size of {} games. Hands have {} cards, the payoff rule is `{}`, and \
             the table speaks vocabulary {}.",
            self.seed.number(),
            grouped(self.games),
            rules.hand_size,
            rules.payoff,
            rules.vocabulary
        );
        let (switching, talk) = (rules.switching, rules.talk);
        let mut identity = format!("{} {settings} {switching} {talk} ", player.fingerprint());
        // A fingerprint has only the name of the built-in network, whose weights change between releases.
        if player.has_built_in_network() {
            let weights = Checkpoint::built_in().model.clone();
            identity += &Player::of_model(String::new(), weights).fingerprint();
        }
        // Two programs may have one command, in different folders.
        if player.runs_a_program() {
            identity += &player.name;
        }
        Report {
            agent: player.name.clone(),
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
        allowed_in(self.rules.vocabulary)
            .iter()
            .filter(is_chosen)
            .collect()
    }

    /// What a reader must know before trusting the figures, a sentence each. The report shows them.
    pub fn warnings(&self) -> Vec<String> {
        let player = &self.player;
        let name = &player.name;
        let mut warnings = player.warnings(&Assignment::free(Population::default()), self.rules);
        for objective in [Objective::Help(Seat::ALL[0]), Objective::Duck] {
            let mut more = player.warnings(&Assignment::fixed(objective), self.rules);
            more.retain(|warning| !warnings.contains(warning));
            warnings.extend(more);
        }
        let goes_by_network = player.search().is_none() && !is_script(player);
        if goes_by_network && !player.knows_the_odds(self.rules.hand_size) {
            warnings.push(format!(
                "the odds in this study are those that the chooser of `{name}` goes by, however wrong they are"
            ));
        }
        let mut slowness = "searches";
        if player.runs_a_program() {
            slowness = "is a program";
            let network = player
                .checkpoint()
                .map_or("`bot`", |_| "its file's `network`");
            warnings.push(format!(
                "`{name}` is a program, so the odds in this study are those of {network}, from the program's seat"
            ));
        }
        if self.games == default_games(player) && self.games < DEFAULT_GAMES {
            warnings.push(format!(
                "`{name}` {slowness}, which is slow, so each cell has {} games and not {DEFAULT_GAMES}, and \
                 the intervals are wide; for more, set the games and choose fewer sections",
                self.games
            ));
        }
        if player.population.is_some() {
            warnings.push(format!(
                "the study gives out temperaments itself, so it does not use the one that `{name}` has"
            ));
        }
        if player.objective != Objective::Win {
            warnings.push(format!(
                "the study gives out objectives itself, so `{name}` does not start on {}",
                player.objective
            ));
        }
        warnings
    }

    /// Checks the settings without playing.
    ///
    /// # Errors
    /// If the player has no network, or a setting is wrong.
    pub fn check(&self) -> Result<(), InputError> {
        let needs_odds = |section: &&Section| section.name != "regret";
        if is_script(&self.player) && self.chosen_sections().iter().any(needs_odds) {
            refuse!(
                "`{}` is a script and has no odds to study; name `bot`, a checkpoint or a run, or ask only for \
                 the section `regret`",
                self.player.name
            );
        }
        if !(1..=1_000_000_000).contains(&self.games) {
            refuse!(
                "a study of {} games a cell is out of range; ask for 1 to 1e9",
                self.games
            );
        }
        let known = SECTIONS.each_ref().map(|section| section.name);
        let allowed = &known[..allowed_in(self.rules.vocabulary).len()];
        for name in &self.sections {
            let token = input::token(name);
            if !known.contains(&token.as_str()) {
                return Err(input::unknown("section", name, known));
            }
            if !allowed.contains(&token.as_str()) {
                refuse!(
                    "the section `{token}` is about remarks that vocabulary 1 lacks; ask for vocabulary 2"
                );
            }
        }
        Ok(())
    }
}

fn is_script(player: &Player) -> bool {
    player.checkpoint().is_none() && !player.runs_a_program()
}

fn default_games(player: &Player) -> u64 {
    if player.runs_a_program() {
        return DEFAULT_PROGRAM_GAMES;
    }
    let Some(search) = player.search() else {
        return DEFAULT_GAMES;
    };
    let games = DEFAULT_GAME_WORLDS.div_ceil(search.worlds() as u64);
    // Whole deals, each in its four rotations.
    games.next_multiple_of(Seat::COUNT as u64)
}
