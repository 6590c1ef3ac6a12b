//! The ways to read one other seat: what it plays for, and whether it tells the truth.

use zugzwang_env::{History, Objective, Outcome, Remark, Seat, Seed, View};

use super::{
    claims::SLIP,
    counting::{Holding, OTHERS, Unseen},
    evidence::Evidence,
    habits::{Habits, Kind},
    pact,
};

/// How often a stranger holds an objective other than `win`.
struct Prior {
    /// From the deal, because it was told to.
    assigned: f64,
    /// Where players may switch: from its first turn on, and from each later one on. These are
    /// near what four of the built-in bot do in the default population. Defecting is set a little
    /// higher, so that two cards are nearly always enough to name a Duck-sider.
    at_once: f64,
    later: f64,
}

const HELPING: Prior = Prior {
    assigned: 0.06,
    at_once: 0.11,
    later: 0.015,
};
const DEFECTING: Prior = Prior {
    assigned: 0.03,
    at_once: 0.1,
    later: 0.002,
};

/// How often a stranger tells the truth, and how often one who sides with the Duck does.
const TRUTHFUL: f64 = 0.8;
const TRUTHFUL_DEFECTOR: f64 = 0.5;
/// The weight of helping a seat that can no longer win, beside one that can.
const LOST_CAUSE: f64 = 0.1;

/// One explanation of all that a seat has done.
#[derive(Clone, Debug)]
pub(super) struct Reading {
    pub kind: Kind,
    /// The objectives of that kind, with their chances.
    objectives: Vec<(Objective, f64)>,
    /// The chance that the seat tells the truth: 0 or 1, once it has claimed anything.
    pub trust: f64,
    /// Whether its claims are taken as true of its hand.
    believes_claims: bool,
    pub holding: Holding,
    /// What a deal's weight is multiplied by, to compare it with one of another reading.
    pub prior: f64,
    /// Its chance beside the seat's likeliest reading, if the other hands are ignored.
    pub promise: f64,
}

impl Reading {
    /// The chance that `seat`, if it is read so, plays for `outcome`.
    pub(super) fn chance_to_want(&self, seat: Seat, outcome: Outcome) -> f64 {
        let objectives = self.objectives.iter();
        let fitting = objectives.filter(|(objective, _)| objective.outcome(seat) == outcome);
        fitting.map(|(_, chance)| chance).sum()
    }

    pub(super) fn draw_objective(&self, seed: Seed) -> Objective {
        let picked = seed.pick(self.objectives.iter().map(|&(_, chance)| chance));
        self.objectives[picked.expect("a reading has an objective")].0
    }
}

/// Every reading of `seat` that the seat with `view` cannot rule out, and at least one sceptical.
pub(super) fn of_seat(
    view: &View,
    history: Option<&History>,
    seat: Seat,
    unseen: &Unseen,
) -> Vec<Reading> {
    let reader = Reader {
        view,
        seat,
        unseen,
        evidence: Evidence::new(view, history, seat),
        habits: Habits::at(view.table().hand_size()),
        may_switch: history.is_none_or(|history| history.others_switch),
        pact: pact::winner(view, history),
    };
    let mut readings = Vec::new();
    for kind in Kind::ALL {
        readings.push(reader.read(kind, false));
        if !reader.evidence.claims.is_empty() {
            readings.push(reader.read(kind, true));
        }
    }
    let best = readings
        .iter()
        .map(|reading| reading.promise)
        .fold(f64::MIN_POSITIVE, f64::max);
    for reading in &mut readings {
        reading.promise /= best;
    }
    readings
}

/// The index of the likeliest of `readings` that takes no claim on trust.
pub(super) fn likeliest_sceptical(readings: &[Reading]) -> usize {
    let sceptical = (0..readings.len()).filter(|&index| !readings[index].believes_claims);
    let likeliest = sceptical.max_by(|&a, &b| readings[a].promise.total_cmp(&readings[b].promise));
    likeliest.expect("each kind has a sceptical reading")
}

/// Each set of objectives that these readings allow, with its chance.
pub(super) fn joint_objectives(
    readings: [&Reading; OTHERS],
) -> impl Iterator<Item = ([Objective; OTHERS], f64)> {
    let [next, opposite, previous] = readings.map(|reading| &reading.objectives);
    let mut joint = Vec::new();
    for &(first, first_chance) in next {
        for &(second, second_chance) in opposite {
            for &(third, third_chance) in previous {
                joint.push((
                    [first, second, third],
                    first_chance * second_chance * third_chance,
                ));
            }
        }
    }
    joint.into_iter()
}

/// All that is needed to read one seat.
struct Reader<'a> {
    view: &'a View,
    seat: Seat,
    unseen: &'a Unseen,
    evidence: Evidence,
    habits: &'static Habits,
    may_switch: bool,
    /// The winner that the table seems to have agreed on.
    pact: Option<Seat>,
}

impl Reader<'_> {
    /// The winner that the seat seems to have agreed to help.
    fn pact_for(&self) -> Option<Seat> {
        self.pact.filter(|&winner| winner != self.seat)
    }

    /// The reading in which the seat now plays for `kind`.
    ///
    /// It may have switched on any of its turns. The chances of all those turns are added up, and
    /// the likeliest one stands for them all in what it says about the hand.
    fn read(&self, kind: Kind, truthful: bool) -> Reading {
        let cards_left = self.view.table().cards_left(self.seat);
        let in_pact = self.pact.is_some() && truthful && self.view.told(self.seat).is_whole();
        let mut promise = 0.0;
        let mut likeliest: Option<Story> = None;
        for since in 0..self.switch_turns(kind) {
            let (holding, of_claims) = self.hear(
                self.evidence.holding(self.habits, kind, since, in_pact),
                kind,
                since,
                truthful,
            );
            let weight = self.unseen.weight_alone(&holding, cards_left);
            let chance = self.prior(kind, since) * of_claims * weight;
            promise += chance;
            if likeliest.as_ref().is_none_or(|story| chance > story.chance) {
                likeliest = Some(Story {
                    holding,
                    weight,
                    chance,
                });
            }
        }
        let Story {
            holding, weight, ..
        } = likeliest.expect("there is always the first turn");

        let usually_truthful = if kind == Kind::Duck {
            TRUTHFUL_DEFECTOR
        } else {
            TRUTHFUL
        };
        let mut trust = usually_truthful;
        if !self.evidence.claims.is_empty() {
            promise *= if truthful {
                usually_truthful
            } else {
                1.0 - usually_truthful
            };
            trust = f64::from(truthful);
        }
        Reading {
            kind,
            objectives: self.objectives(kind, truthful),
            trust,
            believes_claims: truthful,
            holding,
            prior: if weight > 0.0 { promise / weight } else { 0.0 },
            promise,
        }
    }

    /// The number of turns on which the seat could have taken up `kind`.
    fn switch_turns(&self, kind: Kind) -> usize {
        if self.may_switch && kind != Kind::Win {
            self.evidence.turns.max(1)
        } else {
            1
        }
    }

    /// The chance, before any evidence, that the seat has played for `kind` since that turn.
    fn prior(&self, kind: Kind, since: usize) -> f64 {
        let prior = match kind {
            Kind::Help if since == 0 && self.pact_for().is_some() => return pact::IN_PACT,
            Kind::Help if self.pact_for().is_some() => return 0.0,
            Kind::Help => HELPING,
            Kind::Duck => DEFECTING,
            Kind::Win => {
                let ever = |kind| {
                    (0..self.switch_turns(kind))
                        .map(|since| self.prior(kind, since))
                        .sum::<f64>()
                };
                return 1.0 - ever(Kind::Help) - ever(Kind::Duck);
            }
        };
        match since {
            0 if self.may_switch && self.evidence.turns > 0 => prior.assigned + prior.at_once,
            0 => prior.assigned,
            _ => prior.later,
        }
    }

    /// `holding` in the light of the seat's claims, and the chance that it would make those.
    fn hear(
        &self,
        mut holding: Holding,
        kind: Kind,
        since: usize,
        truthful: bool,
    ) -> (Holding, f64) {
        let claims = &self.evidence.claims;
        let mut chance = 1.0;
        for (index, claim) in claims.iter().enumerate() {
            let is_repeat = claims[..index].iter().any(|earlier| claim.repeats(earlier));
            let if_idle = if is_repeat {
                1.0
            } else {
                claim.chance_if_idle()
            };
            if !truthful {
                chance *= if_idle;
            } else if let Remark::Objective(claimed) = claim.remark {
                let held_then = if claim.turn < since { Kind::Win } else { kind };
                chance *= if Kind::of(claimed) == held_then {
                    1.0
                } else {
                    SLIP * claim.chance_if_idle()
                };
            } else {
                match claim.narrow(holding, self.unseen) {
                    Some(narrowed) => holding = narrowed,
                    // The cards disprove it. It is dropped, and the speaker looks less truthful.
                    None if claim.is_exact() => chance *= SLIP * if_idle,
                    None => chance *= SLIP,
                }
            }
        }
        (holding, chance)
    }

    /// The objectives of `kind`, with their chances.
    fn objectives(&self, kind: Kind, truthful: bool) -> Vec<(Objective, f64)> {
        match kind {
            Kind::Win => return vec![(Objective::Win, 1.0)],
            Kind::Duck => return vec![(Objective::Duck, 1.0)],
            Kind::Help => {}
        }
        let last_named = self
            .evidence
            .claims
            .iter()
            .rev()
            .find_map(|claim| match claim.remark {
                Remark::Objective(named @ Objective::Help(_)) => Some(named),
                _ => None,
            });
        if let Some(named) = last_named.filter(|_| truthful) {
            return vec![(named, 1.0)];
        }
        let targets = self.seat.others();
        let weight = |target| {
            if self.pact_for().is_some_and(|winner| winner != target) {
                pact::OTHER_WINNER
            } else if self.pact_for().is_some() || self.view.table().can_win(target) {
                1.0
            } else {
                LOST_CAUSE
            }
        };
        let total: f64 = targets.into_iter().map(weight).sum();
        targets
            .map(|target| (Objective::Help(target), weight(target) / total))
            .into()
    }
}

/// A reading for one turn of the switch.
struct Story {
    holding: Holding,
    /// The total weight of the hands under `holding`.
    weight: f64,
    chance: f64,
}
