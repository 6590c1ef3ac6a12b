//! Who sits at the tables that a run deals.

use std::collections::BTreeMap;

use zugzwang_agent::{Dealer, Entrant, Part, Player, SeatedGame, Speaker};
use zugzwang_env::{Layout, Objective, Payoff, Seat, Seed};
use zugzwang_files::InputError;
use zugzwang_net::Heads;

use crate::config::{
    Config, LineupSettings, Schedule,
    players::{self, Entry, Who},
};

/// What a scripted speaker's name starts with among the frozen agents. No absolute path does.
const SPEAKER_MARK: char = '@';

/// The fingerprint of each agent that was loaded from files, by its path.
pub(crate) type Checksums = BTreeMap<String, String>;

/// What takes a seat's turns in training.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Occupant {
    /// The learner, with the index of the frozen agent that speaks for it, if a script does.
    Learner { speaker: Option<usize> },
    /// One of the pool of past selves.
    Past,
    /// The frozen agent with this index.
    Frozen(usize),
}

/// One of the four players of a line-up.
#[derive(Debug)]
pub(crate) struct Member {
    pub occupant: Occupant,
    pub part: Part,
}

impl Member {
    pub(crate) fn learns(&self) -> bool {
        matches!(self.occupant, Occupant::Learner { .. })
    }
}

pub(crate) struct Lineup {
    pub members: [Member; Seat::COUNT],
    pub weight: Schedule,
    pub dealer: Dealer,
    /// Whether it is dealt for the fit of the odds: it has no population of its own, and no script
    /// that is only there to teach listeners.
    typical: bool,
    /// Whether a player draws its temperament from the line-up's population, or else the run's.
    pub draws_temperaments: bool,
}

/// A config's line-ups, with their agents loaded.
pub(crate) struct Lineups {
    pub all: Vec<Lineup>,
    layout: Layout,
    pub payoff: Payoff,
    /// The agents that do not learn, each once.
    pub frozen: Vec<Player>,
    pub rival: Option<Player>,
    /// The rival's index among the frozen agents, if a line-up names it.
    rival_index: Option<usize>,
    pub checksums: Checksums,
}

/// A game at its deal, and who takes each seat's turns.
pub(crate) struct Dealt {
    pub game: SeatedGame,
    pub occupants: [Occupant; Seat::COUNT],
}

impl Lineups {
    pub(crate) fn load(config: &Config) -> Result<Self, InputError> {
        let rival = config.rival.as_ref().map(Player::load).transpose();
        let rival = rival.map_err(|error| error.at("rival"))?;
        let mut loader = Loader {
            config,
            rival: rival.as_ref(),
            names: Vec::new(),
            frozen: Vec::new(),
        };
        let mut all = Vec::new();
        for (index, settings) in config.lineup.iter().enumerate() {
            let at_key = |error: InputError| error.at(format_args!("lineup[{index}].players"));
            all.push(loader.lineup(settings).map_err(at_key)?);
        }
        let Loader { names, frozen, .. } = loader;

        let mut checksums = Checksums::new();
        let named_rival = config.rival.iter().zip(&rival);
        for (name, player) in names.iter().zip(&frozen).chain(named_rival) {
            if !name.starts_with(SPEAKER_MARK) && players::is_path(name) {
                checksums.insert(name.clone(), player.fingerprint());
            }
        }
        let is_rival = |name: &String| Some(name) == config.rival.as_ref();
        Ok(Self {
            rival_index: names.iter().position(is_rival),
            checksums,
            all,
            layout: Layout::speaking(config.game.vocabulary),
            payoff: config.game.payoff,
            frozen,
            rival,
        })
    }

    /// The players of every line-up that is ever dealt.
    pub(crate) fn members(&self) -> impl Iterator<Item = &Member> {
        let dealt = self.all.iter().filter(|lineup| lineup.weight.peak() > 0.0);
        dealt.flat_map(|lineup| &lineup.members)
    }

    /// The parts that the learner takes.
    fn learner_parts(&self) -> impl Iterator<Item = &Part> {
        let learners = self.members().filter(|member| member.learns());
        learners.map(|member| &member.part)
    }

    /// Whether the learner ever starts a game on this kind of objective.
    pub(crate) fn assigns(&self, objective: Objective) -> bool {
        self.learner_parts()
            .any(|part| part.objective.kind() == objective.kind())
    }

    /// The heads that the learner needs for its parts.
    pub(crate) fn heads(&self) -> Heads {
        let switches = self.learner_parts().any(|part| part.switches);
        let only_wins = self
            .learner_parts()
            .all(|part| part.objective == Objective::Win);
        let talks = self.learner_parts().any(|part| part.talks);
        Heads {
            layout: self.layout,
            cards_by_objective: switches || !only_wins,
            objective: switches,
            remark: talks,
            prospects: !self.payoff.is_one_prize() && !switches && !talks,
        }
    }

    /// Whether `occupant` is in any line-up that is dealt.
    pub(crate) fn seats(&self, occupant: Occupant) -> bool {
        self.members().any(|member| member.occupant == occupant)
    }

    pub(crate) fn seats_rival(&self) -> bool {
        self.rival_index
            .is_some_and(|index| self.seats(Occupant::Frozen(index)))
    }

    /// Whether past selves are kept, which they are for a line-up with no weight too.
    pub(crate) fn uses_pool(&self) -> bool {
        let mut members = self.all.iter().flat_map(|lineup| &lineup.members);
        members.any(|member| member.occupant == Occupant::Past)
    }

    /// Whether any line-up has a weight when `progress` of the run is done.
    pub(crate) fn has_weight_at(&self, progress: f64) -> bool {
        self.all
            .iter()
            .any(|lineup| lineup.weight.at(progress) > 0.0)
    }

    /// How often each line-up is dealt at `progress`. Where all weights are zero, each has its peak.
    pub(crate) fn weights(&self, progress: f64) -> Vec<f64> {
        let schedules = self.all.iter().map(|lineup| &lineup.weight);
        if self.has_weight_at(progress) {
            schedules.map(|weight| weight.at(progress)).collect()
        } else {
            schedules.map(Schedule::peak).collect()
        }
    }

    /// The last weights, of the typical line-ups alone if there are any.
    pub(crate) fn closing_weights(&self) -> Vec<f64> {
        let all = self.weights(1.0);
        let mut typical = all.clone();
        for (weight, lineup) in typical.iter_mut().zip(&self.all) {
            if !lineup.typical {
                *weight = 0.0;
            }
        }
        if typical.iter().any(|&weight| weight > 0.0) {
            typical
        } else {
            all
        }
    }

    /// Draws a line-up, seats its players in a random order, and deals.
    pub(crate) fn deal(&self, weights: &[f64], seed: Seed) -> Dealt {
        let drawn = seed.named("lineup").pick(weights.iter().copied());
        let Lineup {
            members, dealer, ..
        } = &self.all[drawn.expect("some weight is positive")];
        let mut seats = Seat::ALL;
        seed.named("seats").shuffle(&mut seats);
        let parts = members.each_ref().map(|member| &member.part);
        let game = dealer.deal(parts, seats, seed, seed);
        let occupants = Seat::ALL.map(|seat| members[game.player_at(seat)].occupant);
        Dealt { game, occupants }
    }
}

/// Loads the agents that line-ups name.
struct Loader<'a> {
    config: &'a Config,
    rival: Option<&'a Player>,
    /// What each frozen agent was loaded by, so that none is loaded twice.
    names: Vec<String>,
    frozen: Vec<Player>,
}

impl Loader<'_> {
    fn lineup(&mut self, settings: &LineupSettings) -> Result<Lineup, InputError> {
        let mut members = Vec::new();
        let mut draws_temperaments = false;
        for entry in players::entries(&settings.players)? {
            let asks_for_one = entry
                .part
                .as_ref()
                .is_some_and(|part| part.population.is_some());
            let member = self.member(entry, settings)?;
            let has_its_own = match member.occupant {
                Occupant::Frozen(index) => self.frozen[index].population.is_some(),
                Occupant::Learner { .. } | Occupant::Past => false,
            };
            draws_temperaments |= asks_for_one && !has_its_own;
            members.push(member);
        }
        let game = &self.config.game;
        Ok(Lineup {
            members: members.try_into().expect("there are four"),
            weight: settings.weight.clone(),
            dealer: Dealer {
                hand_size: settings.hand_size.unwrap_or(game.hand_size),
                payoff: game.payoff,
                vocabulary: game.vocabulary,
            },
            typical: settings.population.is_none()
                && settings
                    .script()
                    .is_none_or(|script| script == Speaker::Open),
            draws_temperaments,
        })
    }

    fn member(&mut self, entry: Entry, settings: &LineupSettings) -> Result<Member, InputError> {
        let config = self.config;
        let occupant = match entry.who {
            Who::Learner => {
                let speaker = settings.script().map(|script| self.speaker(script));
                Occupant::Learner {
                    speaker: speaker.transpose()?,
                }
            }
            Who::Past => Occupant::Past,
            Who::Rival => {
                let rival = config.rival.as_ref().expect("the config was checked");
                Occupant::Frozen(self.agent(rival)?)
            }
            Who::Named(name) => Occupant::Frozen(self.agent(name)?),
        };

        // `@temperament` draws from the line-up's population, or else from the run's.
        let mut written = entry.part;
        if let Some(part) = &mut written
            && part.population.is_some()
        {
            let population = settings.population.as_ref().unwrap_or(&config.population);
            part.population = Some(population.clone());
        }
        let mut part = match occupant {
            // A player file may bring a part and a temperament of its own.
            Occupant::Frozen(index) => Entrant::of(self.frozen[index].clone(), written).part,
            Occupant::Learner { .. } | Occupant::Past => written.unwrap_or_default(),
        };
        if let (Occupant::Learner { .. }, Some(talks)) = (occupant, settings.talk) {
            part.talks = talks;
        }
        part.switches &= config.game.switching;
        part.talks &= config.game.talk;
        part.answers &= config.game.talk;
        Ok(Member { occupant, part })
    }

    /// The index of the frozen agent with this name.
    fn agent(&mut self, name: &str) -> Result<usize, InputError> {
        match self.rival {
            Some(rival) if self.config.rival.as_deref() == Some(name) => {
                self.load_once(name, || Ok(rival.clone()))
            }
            _ => self.load_once(name, || Player::load(name)),
        }
    }

    /// The index of an agent that is asked only for remarks.
    fn speaker(&mut self, script: Speaker) -> Result<usize, InputError> {
        self.load_once(&format!("{SPEAKER_MARK}{script}"), || {
            let mut player = Player::load("lowest")?;
            player.speaker = script;
            Ok(player)
        })
    }

    fn load_once(
        &mut self,
        name: &str,
        load: impl FnOnce() -> Result<Player, InputError>,
    ) -> Result<usize, InputError> {
        if let Some(index) = self.names.iter().position(|known| known == name) {
            return Ok(index);
        }
        self.frozen.push(load()?);
        self.names.push(name.into());
        Ok(self.frozen.len() - 1)
    }
}
