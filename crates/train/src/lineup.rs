//! Who sits at the tables that a run deals.

use std::{collections::BTreeMap, sync::Arc};

use zugzwang_agent::{Entrant, Player, SeatedGame, Speaker};
use zugzwang_env::{Assignment, Deal, HandSizes, Objective, Rules, Seat, Seed, Widths};
use zugzwang_files::InputError;
use zugzwang_net::Heads;

use crate::config::{Config, LineupSettings, Schedule, Who, is_path};

/// The share of the games for the fit of the odds in which players may switch.
const SWITCHING_SHARE: f64 = 0.75;

/// What turns the name of an agent into its player.
pub(crate) type Load<'a> = &'a mut dyn FnMut(&str) -> Result<Player, InputError>;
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
    pub assignment: Assignment,
}

pub(crate) struct Lineup {
    pub members: [Member; Seat::COUNT],
    pub weight: Schedule,
    /// Its rules, once for each hand size that it deals.
    pub rules: Vec<Rules>,
    /// Whether it is dealt for the fit of the odds: it has no population of its own, and no script
    /// that is only there to teach listeners.
    typical: bool,
}

impl Lineup {
    fn switches(&self) -> bool {
        self.members.iter().any(|member| member.assignment.switches)
    }

    /// Whether it is ever dealt, and all four may talk and want one winner throughout.
    pub(crate) fn has_talking_allies(&self) -> bool {
        let assignment = |place: Seat| &self.members[place.index()].assignment;
        let winner = |place: Seat| assignment(place).objective.outcome(place).winner();
        let is_ally = |place: Seat| {
            let shares_a_winner =
                winner(place).is_some() && winner(place) == winner(place.after(1));
            shares_a_winner && assignment(place).talks
        };
        self.weight.peak() > 0.0 && !self.switches() && Seat::ALL.into_iter().all(is_ally)
    }
}

/// A config's line-ups, with their agents loaded.
#[derive(Default)]
pub(crate) struct Lineups {
    pub all: Vec<Lineup>,
    /// The agents that do not learn, each once, under the names that the config gives them.
    pub frozen: Vec<Entrant>,
    /// The rival's index among those.
    pub rival: Option<usize>,
    pub checksums: Checksums,
}

impl Lineups {
    pub(crate) fn load(config: &Config, load: Load) -> Result<Self, InputError> {
        let mut lineups = Self::default();
        if let Some(rival) = &config.rival {
            lineups.rival = Some(
                lineups
                    .agent(rival, load)
                    .map_err(|error| error.at("rival"))?,
            );
        }
        for (index, settings) in config.lineup.iter().enumerate() {
            let added = lineups.add(config, settings, load);
            added.map_err(|error| error.at(format_args!("lineup[{index}].players")))?;
        }
        Ok(lineups)
    }

    fn add(
        &mut self,
        config: &Config,
        settings: &LineupSettings,
        load: Load,
    ) -> Result<(), InputError> {
        let script = settings
            .speaker
            .filter(|&script| script != Speaker::Learned);
        let mut members = Vec::new();
        for (who, mut written) in Who::of_each(&settings.players)? {
            let occupant = match who {
                Who::Learner => Occupant::Learner {
                    speaker: script.map(|script| self.speaker(script)),
                },
                Who::Past => Occupant::Past,
                Who::Rival => Occupant::Frozen(self.rival.expect("the config was checked")),
                Who::Named(name) => Occupant::Frozen(self.agent(name, load)?),
            };
            // `@temperament` draws from the line-up's population, or else from the run's.
            if let Some(population) = written.as_mut().and_then(|asked| asked.population.as_mut()) {
                population.clone_from(settings.population.as_ref().unwrap_or(&config.population));
            }
            let mut assignment = match occupant {
                // A player file may bring an assignment and a temperament of its own.
                Occupant::Frozen(index) => {
                    let player = self.frozen[index].player().expect("it was loaded");
                    Entrant::of(player.clone(), written).assignment
                }
                Occupant::Learner { .. } | Occupant::Past => written.unwrap_or_default(),
            };
            if let (Who::Learner, Some(talks)) = (who, settings.talk) {
                assignment.talks = talks;
            }
            let assignment = assignment.within(config.game);
            members.push(Member {
                occupant,
                assignment,
            });
        }
        let usual = HandSizes::One(config.game.hand_size);
        let sizes = settings.hand_size.as_ref().unwrap_or(&usual).all();
        let dealing = |&hand_size| Rules {
            hand_size,
            ..config.game
        };
        self.all.push(Lineup {
            members: members.try_into().expect("there are four"),
            weight: settings.weight.clone(),
            rules: sizes.iter().map(dealing).collect(),
            typical: settings.population.is_none() && matches!(script, None | Some(Speaker::Open)),
        });
        Ok(())
    }

    /// The index of the frozen agent with this name, which is loaded if it is new.
    fn agent(&mut self, name: &str, load: Load) -> Result<usize, InputError> {
        if let Some(index) = self.frozen.iter().position(|known| known.name == name) {
            return Ok(index);
        }
        let mut player = load(name)?;
        if is_path(name) {
            self.checksums.insert(name.into(), player.fingerprint());
        }
        player.name = name.into();
        self.frozen.push(Entrant::of(player, None));
        Ok(self.frozen.len() - 1)
    }

    /// The index of a frozen agent that is asked only for remarks.
    fn speaker(&mut self, script: Speaker) -> usize {
        let name = format!("the {script} speaker");
        let known = self.frozen.iter().position(|known| known.name == name);
        known.unwrap_or_else(|| {
            self.frozen
                .push(Entrant::new(name, Arc::new(script), Assignment::default()));
            self.frozen.len() - 1
        })
    }

    /// The players of every line-up that is ever dealt.
    pub(crate) fn members(&self) -> impl Iterator<Item = &Member> {
        let dealt = self.all.iter().filter(|lineup| lineup.weight.peak() > 0.0);
        dealt.flat_map(|lineup| &lineup.members)
    }

    /// What the learner is ever assigned.
    fn assignments(&self) -> impl Iterator<Item = &Assignment> {
        let learns = |member: &&Member| matches!(member.occupant, Occupant::Learner { .. });
        self.members()
            .filter(learns)
            .map(|member| &member.assignment)
    }

    /// Whether the learner ever starts a game on this kind of objective.
    pub(crate) fn assigns(&self, objective: Objective) -> bool {
        self.assignments()
            .any(|each| each.objective.kind() == objective.kind())
    }

    /// The heads that a new learner needs under `rules`.
    pub(crate) fn heads(&self, rules: Rules) -> Heads {
        let switches = self.assignments().any(|each| each.switches);
        let talks = self.assignments().any(|each| each.talks);
        let only_wins = self
            .assignments()
            .all(|each| each.objective == Objective::Win);
        Heads {
            widths: if switches || talks {
                rules.widths()
            } else {
                Widths::PLAIN
            },
            manners: false,
            limits_lies: false,
            hides_stakes: rules.widths() == Widths::FULL,
            cards_by_objective: switches || !only_wins,
            objective: switches,
            remark: talks,
            prospects: !rules.payoff.is_one_prize() && !switches && !talks,
        }
    }

    /// Whether past selves are kept, which they are for a line-up with no weight too.
    pub(crate) fn uses_pool(&self) -> bool {
        let mut members = self.all.iter().flat_map(|lineup| &lineup.members);
        members.any(|member| member.occupant == Occupant::Past)
    }

    /// The greatest weight of each line-up.
    pub(crate) fn peaks(&self) -> Vec<f64> {
        self.all.iter().map(|lineup| lineup.weight.peak()).collect()
    }

    /// How often each line-up is dealt at `progress`. Where all weights are zero, each has its peak.
    pub(crate) fn weights(&self, progress: f64) -> Vec<f64> {
        let weights = self.all.iter().map(|lineup| lineup.weight.at(progress));
        unless_all_zero(weights.collect()).unwrap_or_else(|| self.peaks())
    }

    /// The last weights, of the typical line-ups alone if there are any. Those with switching get
    /// most of the games: it is there that odds are asked for, and that they are hardest to give.
    pub(crate) fn closing_weights(&self) -> Vec<f64> {
        let all = self.weights(1.0);
        let mut closing = vec![0.0; all.len()];
        for (switching, share) in [(true, SWITCHING_SHARE), (false, 1.0 - SWITCHING_SHARE)] {
            let is_in = |&index: &usize| {
                let lineup = &self.all[index];
                lineup.typical && lineup.switches() == switching && all[index] > 0.0
            };
            let total: f64 = (0..all.len()).filter(is_in).map(|index| all[index]).sum();
            for index in (0..all.len()).filter(is_in) {
                closing[index] = share * all[index] / total;
            }
        }
        unless_all_zero(closing).unwrap_or(all)
    }

    /// Draws a line-up, seats its players in a random order, and deals. Also says who takes each
    /// seat's turns.
    pub(crate) fn deal(
        &self,
        weights: &[f64],
        seed: Seed,
    ) -> (SeatedGame, [Occupant; Seat::COUNT]) {
        let drawn = seed.named("lineup").pick(weights.iter().copied());
        let lineup = &self.all[drawn.expect("some weight is positive")];
        let mut seats = Seat::ALL;
        seed.named("seats").shuffle(&mut seats);
        let players = lineup.members.each_ref().map(|member| &member.assignment);
        let rules = lineup.rules[seed.named("hand size").below(lineup.rules.len())];
        let deal = Deal::shuffled(rules.hand_size, seed);
        let game = SeatedGame::deal(rules, players, seats, deal, seed);
        let occupants = Seat::ALL.map(|seat| lineup.members[game.player_at(seat)].occupant);
        (game, occupants)
    }
}

fn unless_all_zero(weights: Vec<f64>) -> Option<Vec<f64>> {
    weights
        .iter()
        .any(|&weight| weight > 0.0)
        .then_some(weights)
}
