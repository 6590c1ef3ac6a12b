use std::{cell::RefCell, path::Path};

use zugzwang_agent::{Checkpoint, Part, Player};
use zugzwang_env::{HandSize, Objective, Payoff, Population, Seat, Seed, Vocabulary};
use zugzwang_files::{InputError, input, refuse};

use crate::{
    error::StudyError,
    findings::{Findings, FinishedSection},
    folder::{self, Earlier},
    lab::Lab,
    section::{Conclusion, Section},
    sections::SECTIONS,
};

/// The games behind each cell, for a player that does not search.
const DEFAULT_GAMES: u64 = 10_000;
/// For one that does, the default games times its worlds, so that every budget takes as long.
const DEFAULT_GAME_WORLDS: u64 = 4096;
/// For another program, which is asked through a pipe, a turn at a time.
const DEFAULT_PROGRAM_GAMES: u64 = 400;

/// The measurements to make of one bot.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Study {
    /// The bot. It needs a network, or to be a program.
    pub player: Player,
    /// The games behind each cell of a map or table. Figures with fewer cells play a multiple.
    pub games: u64,
    /// Where all chance comes from.
    pub seed: Seed,
    /// How players are paid.
    pub payoff: Payoff,
    /// The remarks that may be made. Vocabulary 2 adds the sections on told hands.
    pub vocabulary: Vocabulary,
    /// The names of the sections to measure; all of them if it is empty.
    pub sections: Vec<String>,
}

impl Study {
    /// The whole study, at a size that takes about a minute on two cores. A player that searches
    /// gets far fewer games, and still takes longer.
    pub fn new(player: Player) -> Self {
        Self {
            games: default_games(&player),
            player,
            seed: Seed::new(0),
            payoff: Payoff::default(),
            vocabulary: Vocabulary::V1,
            sections: Vec::new(),
        }
    }

    /// Plays the games on all threads. `progress` is called often, on this thread, with the
    /// games played so far, and returns whether to go on.
    ///
    /// # Errors
    /// If the player has no network, a setting is wrong, or `progress` stops it.
    pub fn run(&self, progress: impl FnMut(u64) -> bool) -> Result<Findings, StudyError> {
        self.check()?;
        self.measure(progress, |_| Ok(()))
    }

    /// Like [`run`](Self::run), and writes `report.html` and a CSV file for each figure into `folder`.
    ///
    /// If the folder is new, or holds a study of the same agent and settings, each section is added
    /// as it ends. Any other study stands until this one is whole, and is then replaced.
    ///
    /// # Errors
    /// As for [`run`](Self::run), or if the folder cannot be written, or if only some sections are
    /// asked for and it holds another study. What is in the way is found before any game is played.
    pub fn run_into(
        &self,
        folder: impl AsRef<Path>,
        progress: impl FnMut(u64) -> bool,
    ) -> Result<Findings, StudyError> {
        let folder = folder.as_ref();
        self.check()?;
        let mut figures = Vec::new();
        for section in self.chosen_sections() {
            figures.extend(section.figures);
        }
        let earlier = folder::prepare(folder, &self.identity(), &figures)?;
        if matches!(earlier, Earlier::Another) && !self.sections.is_empty() {
            refuse!(
                "{}: it holds a study of another agent, or with other games, seed, payoff or vocabulary, \
                 so these sections cannot be added to it; give the same as then, or name another folder",
                folder.display()
            );
        }
        self.measure(progress, |findings| {
            let kept = match &earlier {
                Earlier::Same(chapters) => chapters.as_slice(),
                Earlier::Another if findings.unfinished.is_empty() => &[],
                Earlier::Another => return Ok(()),
            };
            Ok(folder::write(folder, findings, kept)?)
        })
    }

    /// All that its figures depend on.
    fn identity(&self) -> String {
        let Self {
            player,
            games,
            seed,
            payoff,
            vocabulary,
            sections: _,
        } = self;
        let mut agent = player.fingerprint();
        // Two programs may have one command, in different folders.
        if player.runs_a_program() {
            agent += &player.name;
        }
        format!("{agent} {games} {} {payoff} {vocabulary}", seed.number())
    }

    /// Measures each chosen section, and shows `keep` the findings so far.
    fn measure(
        &self,
        progress: impl FnMut(u64) -> bool,
        keep: impl Fn(&Findings) -> Result<(), StudyError>,
    ) -> Result<Findings, StudyError> {
        let mut bot = self.player.clone();
        if bot.checkpoint().is_none() {
            bot.set_network(Checkpoint::built_in());
        }
        let so_far = RefCell::new((0, progress));
        let lab = Lab {
            bot,
            games: self.games,
            seed: self.seed,
            payoff: self.payoff,
            vocabulary: self.vocabulary,
            progress: &|more| {
                let (games, progress) = &mut *so_far.borrow_mut();
                *games += more;
                progress(*games).then_some(()).ok_or(StudyError::Stopped)
            },
        };
        let mut findings = Findings {
            identity: self.identity(),
            agent: self.player.name.clone(),
            games: self.games,
            seed: self.seed,
            payoff: self.payoff,
            vocabulary: self.vocabulary,
            warnings: self.warnings(),
            finished: Vec::new(),
            unfinished: self.chosen_sections(),
        };
        while !findings.unfinished.is_empty() {
            let section = findings.unfinished.remove(0);
            let figures = (section.measure)(&lab)?;
            let too_few = Conclusion::brief("There were too few games to say.");
            findings.finished.push(FinishedSection {
                section,
                conclusion: (section.conclude)(&figures).unwrap_or(too_few),
                figures,
            });
            keep(&findings)?;
        }
        Ok(findings)
    }

    fn chosen_sections(&self) -> Vec<&'static Section> {
        let names: Vec<String> = self
            .sections
            .iter()
            .map(|name| input::token(name))
            .collect();
        let is_chosen = |section: &&Section| {
            if names.is_empty() {
                section.vocabulary <= self.vocabulary
            } else {
                names.iter().any(|name| name == section.name)
            }
        };
        SECTIONS.iter().filter(is_chosen).collect()
    }

    /// What a reader must know before trusting the figures, a sentence each. The report shows them.
    pub fn warnings(&self) -> Vec<String> {
        let name = &self.player.name;
        let free = Part::free(Population::default());
        let helper = Part::assigned(Objective::Help(Seat::ALL[0]));
        let duck_sider = Part::assigned(Objective::Duck);
        let mut warnings = Vec::new();
        for part in [&free, &helper, &duck_sider] {
            warnings.extend(self.player.warnings(part));
        }
        warnings.extend(
            self.player
                .game_warnings(&free, HandSize::STANDARD, self.payoff),
        );
        if self.player.runs_a_program() {
            let network = match self.player.checkpoint() {
                Some(_) => "its file's `network`",
                None => "`bot`",
            };
            warnings.push(format!(
                "`{name}` is a program, so the odds in this study are those of {network}, from the program's seat"
            ));
        }
        if self.games == default_games(&self.player) && self.games < DEFAULT_GAMES {
            let does = if self.player.runs_a_program() {
                "is a program"
            } else {
                "searches"
            };
            warnings.push(format!(
                "`{name}` {does}, which is slow, so each cell has {} games and not {DEFAULT_GAMES}, and \
                 the intervals are wide; for more, set the games and choose fewer sections",
                self.games
            ));
        }
        if let Some(model) = self.player.model_at(self.vocabulary)
            && !self.player.runs_a_program()
            && model.heads.layout.vocabulary() < self.vocabulary
        {
            warnings.push(format!(
                "`{name}` has a network for vocabulary 1, which hears only what the newer remarks imply \
                 in its words; `talker` has one for vocabulary 2"
            ));
        }
        if self.player.population.is_some() {
            warnings.push(format!(
                "the study gives out temperaments itself, so it does not use the one that `{name}` has"
            ));
        }
        if self.player.objective != Objective::Win {
            warnings.push(format!(
                "the study gives out objectives itself, so `{name}` does not start on {}",
                self.player.objective
            ));
        }
        warnings
    }

    /// Checks the settings without playing.
    ///
    /// # Errors
    /// If the player has no network, or a setting is wrong.
    pub fn check(&self) -> Result<(), InputError> {
        if self.player.checkpoint().is_none() && !self.player.runs_a_program() {
            refuse!(
                "`{}` is a script and has no odds to study; name `bot`, a checkpoint or a run",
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
        for name in &self.sections {
            if !known.contains(&input::token(name).as_str()) {
                return Err(input::unknown("section", name, known));
            }
        }
        for section in self.chosen_sections() {
            if section.vocabulary > self.vocabulary {
                refuse!(
                    "the section `{}` is about remarks that vocabulary {} lacks; ask for vocabulary {}",
                    section.name,
                    self.vocabulary,
                    section.vocabulary
                );
            }
        }
        Ok(())
    }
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
