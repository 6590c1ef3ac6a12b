//! Who sits at the tables that a run deals.

use std::sync::Arc;

use zugzwang_agent::{Agent, Dealer, Player, SeatedGame, Speaker};
use zugzwang_arena::{Entrant, Part};
use zugzwang_env::{Layout, Objective, Seat, Seed};
use zugzwang_files::InputError;
use zugzwang_net::Heads;

use crate::config::{Config, GameSettings, LineupSettings, Schedule};

const RESERVED: [(&str, Who<'static>); 3] = [
    ("self", Who::Learner),
    ("past", Who::Past),
    ("rival", Who::Rival),
];

/// An agent as a line-up names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Who<'a> {
    Learner,
    Past,
    Rival,
    Named(&'a str),
}

/// The agent of `AGENT` or `AGENT@PART`.
pub(crate) fn agent_of(player: &str) -> &str {
    Seat::ALL
        .iter()
        .find_map(|&index| Part::split(player, index).ok())
        .map_or(player, |(agent, _)| agent)
}

/// Whether `agent` is a word, and never a path.
pub(crate) fn is_reserved(agent: &str) -> bool {
    let mut words = RESERVED
        .iter()
        .map(|(word, _)| *word)
        .chain(Player::built_in_names());
    words.any(|word| agent.trim().eq_ignore_ascii_case(word))
}

/// Each player of a line-up, and the part after its `@`.
pub(crate) fn players(
    settings: &LineupSettings,
) -> Result<Vec<(Who<'_>, Option<Part>)>, InputError> {
    let player = |index: Seat| {
        let (agent, part) = Part::split(&settings.players[index.index()], index)?;
        let reserved = RESERVED
            .iter()
            .find(|(word, _)| agent.trim().eq_ignore_ascii_case(word));
        Ok((reserved.map_or(Who::Named(agent), |&(_, who)| who), part))
    };
    Seat::ALL.into_iter().map(player).collect()
}

/// What takes a seat's turns in training.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Occupant {
    /// The learner, with the index of the agent that speaks for it, if a script does.
    Learner { speaker: Option<usize> },
    /// One of the pool of past selves.
    Past,
    /// The frozen agent with this index.
    Frozen(usize),
}

struct Lineup {
    players: [(Occupant, Part); Seat::COUNT],
    weight: Schedule,
    /// Whether it is dealt for the fit of the odds: it has no script or population of its own.
    typical: bool,
}

/// A config's line-ups, with their agents loaded.
pub(crate) struct Lineups {
    lineups: Vec<Lineup>,
    game: GameSettings,
    pub frozen: Vec<Arc<dyn Agent>>,
    pub rival: Option<Player>,
}

impl Lineups {
    pub(crate) fn load(config: &Config) -> Result<Self, InputError> {
        let rival = config
            .rival
            .as_ref()
            .map(Player::load)
            .transpose()
            .map_err(|error| error.at("rival"))?;
        let mut loaded = Self {
            lineups: Vec::new(),
            game: config.game.clone(),
            frozen: Vec::new(),
            rival,
        };
        let mut names = Vec::new();
        for (index, settings) in config.lineup.iter().enumerate() {
            let players = players(settings)?
                .into_iter()
                .map(|(who, part)| loaded.seat(who, part, settings, config, &mut names));
            let players = players
                .collect::<Result<Vec<_>, _>>()
                .map_err(|error| error.at(format_args!("lineup[{index}].players")))?;
            let typical = settings.population.is_none()
                && settings
                    .speaker
                    .is_none_or(|speaker| speaker == Speaker::Learned);
            let players = players.try_into().expect("there are four");
            loaded.lineups.push(Lineup {
                players,
                weight: settings.weight.clone(),
                typical,
            });
        }
        Ok(loaded)
    }

    /// Loads one player. `names` are those of the frozen agents so far, so that each loads once.
    fn seat(
        &mut self,
        who: Who<'_>,
        mut part: Option<Part>,
        settings: &LineupSettings,
        config: &Config,
        names: &mut Vec<(String, Player)>,
    ) -> Result<(Occupant, Part), InputError> {
        if let Some(part) = part.as_mut().filter(|part| part.population.is_some()) {
            part.population = Some(
                settings
                    .population
                    .as_ref()
                    .unwrap_or(&config.population)
                    .clone(),
            );
        }
        let mut freeze = |name: &str, load: &dyn Fn() -> Result<Player, InputError>| {
            if !names.iter().any(|(known, _)| known == name) {
                let player = load()?;
                self.frozen.push(Arc::new(player.clone()));
                names.push((name.into(), player));
            }
            let index = names
                .iter()
                .position(|(known, _)| known == name)
                .expect("it was added");
            Ok::<_, InputError>((index, names[index].1.clone()))
        };
        let (occupant, mut part) = match who {
            Who::Learner => {
                let script = settings
                    .speaker
                    .filter(|&speaker| speaker != Speaker::Learned);
                let speaker = script
                    .map(|speaker| freeze(&format!("@{speaker}"), &|| speaking(speaker)))
                    .transpose()?;
                (
                    Occupant::Learner {
                        speaker: speaker.map(|(index, _)| index),
                    },
                    part.unwrap_or_default(),
                )
            }
            Who::Past => (Occupant::Past, part.unwrap_or_default()),
            Who::Rival | Who::Named(_) => {
                let name = if let Who::Named(name) = who {
                    name
                } else {
                    config.rival.as_deref().unwrap_or_default()
                };
                let (index, player) = freeze(name, &|| Player::load(name))?;
                (Occupant::Frozen(index), Entrant::of(player, part).part)
            }
        };
        part.switches &= config.game.switching;
        part.talks &= config.game.talk;
        Ok((occupant, part))
    }

    /// The parts that the learner takes in any line-up that is dealt.
    pub(crate) fn learner_parts(&self) -> impl Iterator<Item = &Part> {
        let dealt = self
            .lineups
            .iter()
            .filter(|lineup| lineup.weight.points().iter().any(|&weight| weight > 0.0));
        let players = dealt.flat_map(|lineup| &lineup.players);
        players
            .filter(|(occupant, _)| matches!(occupant, Occupant::Learner { .. }))
            .map(|(_, part)| part)
    }

    /// The heads that the learner needs for its parts.
    pub(crate) fn heads(&self) -> Heads {
        Heads {
            layout: Layout::speaking(self.game.vocabulary),
            cards_by_objective: self
                .learner_parts()
                .any(|part| part.switches || part.objective != Objective::Win),
            objective: self.learner_parts().any(|part| part.switches),
            remark: self.learner_parts().any(|part| part.talks),
        }
    }

    pub(crate) fn uses_pool(&self) -> bool {
        self.lineups
            .iter()
            .flat_map(|lineup| &lineup.players)
            .any(|(occupant, _)| *occupant == Occupant::Past)
    }

    /// How often each line-up is dealt at `progress`. Where all weights are zero, each has its greatest.
    pub(crate) fn weights(&self, progress: f64) -> Vec<f64> {
        let weights: Vec<f64> = self
            .lineups
            .iter()
            .map(|lineup| lineup.weight.at(progress))
            .collect();
        let greatest = |lineup: &Lineup| lineup.weight.points().iter().copied().fold(0.0, f64::max);
        if weights.iter().any(|&weight| weight > 0.0) {
            weights
        } else {
            self.lineups.iter().map(greatest).collect()
        }
    }

    /// The last weights, of the typical line-ups alone if there are any.
    pub(crate) fn closing_weights(&self) -> Vec<f64> {
        let all = self.weights(1.0);
        let typical: Vec<f64> = self
            .lineups
            .iter()
            .zip(&all)
            .map(|(lineup, &weight)| if lineup.typical { weight } else { 0.0 })
            .collect();
        if typical.iter().any(|&weight| weight > 0.0) {
            typical
        } else {
            all
        }
    }

    /// Draws a line-up, seats its players in a random order, and deals.
    pub(crate) fn deal(
        &self,
        weights: &[f64],
        seed: Seed,
    ) -> (SeatedGame, [Occupant; Seat::COUNT]) {
        let lineup = &self.lineups[seed
            .named("lineup")
            .pick(weights.iter().copied())
            .expect("some weight is positive")];
        let mut seats = Seat::ALL;
        seed.named("seats").shuffle(&mut seats);
        let dealer = Dealer {
            hand_size: self.game.hand_size,
            payoff: self.game.payoff,
            vocabulary: self.game.vocabulary,
        };
        let parts = lineup.players.each_ref().map(|(_, part)| part);
        let seated = dealer.deal(parts, seats, seed, seed);
        let occupants = Seat::ALL.map(|seat| lineup.players[seated.player_at(seat)].0);
        (seated, occupants)
    }
}

/// An agent that is asked only for remarks.
fn speaking(speaker: Speaker) -> Result<Player, InputError> {
    let mut player = Player::load("lowest")?;
    player.speaker = speaker;
    Ok(player)
}
