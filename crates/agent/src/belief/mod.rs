//! What one seat should make of the hidden cards and objectives.
//!
//! Each other seat gets a few [`Reading`]s: what it plays for, and whether it tells the truth.
//! A reading turns the seat's cards and claims into a weight for each number of copies of each
//! rank. For one reading of each seat, a [`DealCounter`] adds those weights up over every way to
//! deal the unseen cards. That total says how likely the readings are, and lets deals be drawn
//! exactly.

mod claims;
mod counting;
mod evidence;
mod habits;
mod pact;
mod reading;
mod summary;

use counting::{DealCounter, Holding, OTHERS, Unseen};
use reading::Reading;
pub use summary::{ObjectiveOdds, SeatBelief};
use zugzwang_env::{
    Hand, History, Objective, Outcome, Population, Rank, Role, Seat, Seed, View, World,
};
use zugzwang_files::{InputError, refuse};

/// A scenario is left out if it looks this much less likely than the likeliest.
const NEGLIGIBLE: f64 = 1e-3;

/// The chance of each way that the hidden things could be, from one seat's knowledge alone.
///
/// ```
/// use zugzwang_agent::Belief;
/// use zugzwang_env::{Position, Seed};
///
/// let text = r#"{"hand": [3, 9], "pile": [{"card": 5, "by": "duck"}], "hand_size": 2}"#;
/// let position: Position = text.parse()?;
/// let belief = Belief::new(&position.view()?, Some(&position.history()?))?;
/// assert_eq!(belief.draw(Seed::new(0)).hands[0].len(), 2);
/// # Ok::<(), zugzwang_env::InputError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Belief {
    view: View,
    /// Whether the others may yet switch. Those in a pact are taken to keep it.
    others_switch: bool,
    /// For each other seat, the next to play first.
    readings: [Vec<Reading>; OTHERS],
    scenarios: Vec<Scenario>,
    /// Scenarios that weigh the cards alike share one of these. The first allows every legal deal.
    counters: Vec<DealCounter>,
    /// Where the others' temperaments are taken to come from.
    population: Population,
}

/// One reading of each other seat.
#[derive(Clone, Copy, Debug)]
struct Scenario {
    /// Indices into each seat's readings.
    readings: [usize; OTHERS],
    /// An index into the counters.
    counter: usize,
    chance: f64,
}

/// Sets of the others' objectives, each with its chance.
pub(crate) type ObjectiveChances = Vec<([Objective; OTHERS], f64)>;

/// Three hands, and the chance that they are the real ones with each set of objectives.
pub(crate) struct PossibleDeal {
    pub hands: [Hand; OTHERS],
    /// The Duck's cards, in no particular order.
    pub duck: Hand,
    pub chances: ObjectiveChances,
}

impl Belief {
    /// The belief of the seat with `view`. Without a history it has only what the view sums up.
    ///
    /// # Errors
    /// If no deal fits what the seat has seen. That cannot happen in a real game, whatever the
    /// others play or say.
    pub fn new(view: &View, history: Option<&History>) -> Result<Self, InputError> {
        if history.is_some_and(|history| !history.leads_to(view)) {
            refuse!("the history is not that of the view; pass those of one moment");
        }
        let unseen = Unseen::from(view);
        let readings = view
            .seat()
            .others()
            .map(|seat| reading::of_seat(view, history, seat, &unseen));
        let mut belief = Self {
            view: *view,
            others_switch: history.is_none_or(|history| history.others_switch)
                && pact::winner(view, history).is_none(),
            readings,
            scenarios: Vec::new(),
            counters: Vec::new(),
            population: Population::default(),
        };
        for readings in belief.likely_readings() {
            belief.add_scenario(readings, &unseen);
        }

        let total: f64 = belief
            .scenarios
            .iter()
            .map(|scenario| scenario.chance)
            .sum();
        if total <= 0.0 {
            refuse!(
                "no deal fits: the unseen cards are too high for the seats that were stuck; check the hand and the pile"
            );
        }
        for scenario in &mut belief.scenarios {
            scenario.chance /= total;
        }
        Ok(belief)
    }

    /// The choices of readings that are worth counting, judged seat by seat.
    fn likely_readings(&self) -> Vec<[usize; OTHERS]> {
        // Claims that clash, or that no deal fits, can leave nothing of the readings that believe
        // them. So each seat's likeliest reading that believes none is always counted, and first.
        let sceptical = self
            .readings
            .each_ref()
            .map(|readings| reading::likeliest_sceptical(readings));
        let mut likely = vec![sceptical];
        let [next, opposite, previous] = &self.readings;
        for (first, of_next) in next.iter().enumerate() {
            for (second, of_opposite) in opposite.iter().enumerate() {
                for (third, of_previous) in previous.iter().enumerate() {
                    let choice = [first, second, third];
                    let promise = of_next.promise * of_opposite.promise * of_previous.promise;
                    if promise >= NEGLIGIBLE && choice != sceptical {
                        likely.push(choice);
                    }
                }
            }
        }
        likely
    }

    fn add_scenario(&mut self, choice: [usize; OTHERS], unseen: &Unseen) {
        let readings = self.chosen(choice);
        let holdings: [Holding; OTHERS] = readings.map(|reading| reading.holding);
        let prior: f64 = readings.iter().map(|reading| reading.prior).product();
        let known = self
            .counters
            .iter()
            .position(|counter| counter.weighs_as(&holdings));
        let counter = known.unwrap_or(self.counters.len());
        if known.is_none() {
            self.counters.push(DealCounter::new(unseen, holdings));
        }
        let chance = prior * self.counters[counter].total();
        if chance > 0.0 {
            self.scenarios.push(Scenario {
                readings: choice,
                counter,
                chance,
            });
        }
    }

    fn chosen(&self, choice: [usize; OTHERS]) -> [&Reading; OTHERS] {
        std::array::from_fn(|other| &self.readings[other][choice[other]])
    }

    /// One world, drawn by its chance.
    pub fn draw(&self, seed: Seed) -> World {
        let chances = self.scenarios.iter().map(|scenario| scenario.chance);
        let picked = seed
            .named("scenario")
            .pick(chances)
            .expect("some scenario is possible");
        let scenario = &self.scenarios[picked];

        let (hands, duck) = self.counters[scenario.counter].draw(seed.named("cards"));
        let mut duck: Vec<Rank> = duck.cards().collect();
        seed.named("duck").shuffle(&mut duck);

        let mut world = World::new(hands, duck);
        let readings = self.chosen(scenario.readings);
        for (other, seat) in self.view.seat().others().into_iter().enumerate() {
            let seed = seed.named("role").child(other as u64);
            world.roles[other] = self.draw_role(seat, readings[other].draw_objective(seed), seed);
        }
        world
    }

    /// A role for `seat` in which it holds `objective`, and says no more.
    fn draw_role(&self, seat: Seat, objective: Objective, seed: Seed) -> Role {
        let mut role = Role::fixed(objective);
        if !self.others_switch {
            return role;
        }
        // The spiteful hardly ever stay on `win` through a turn.
        let has_stayed = objective == Objective::Win && self.view.table().turns() > seat.index();
        let draws = (0..).map(|attempt| self.population.draw(seed.child(attempt)));
        let mut fitting = draws
            .filter(|drawn| drawn.stake(objective) > 0.0 && !(has_stayed && drawn.spite() > 0.0));
        role.temperament = fitting
            .next()
            .expect("the default population has every kind");
        role.switches = true;
        role
    }

    /// The chance that the other three seats hold exactly `hands`, the next to play first.
    pub fn chance_of(&self, hands: [Hand; OTHERS]) -> f64 {
        let in_scenario = |scenario: &Scenario| {
            scenario.chance * self.counters[scenario.counter].chance_of(hands)
        };
        self.scenarios.iter().map(in_scenario).sum()
    }

    /// The chance that each other seat plays for `outcome`, the next to play first.
    pub(crate) fn chances_to_want(&self, outcome: Outcome) -> [f64; OTHERS] {
        let seats = self.view.seat().others();
        let mut chances = [0.0; OTHERS];
        for scenario in &self.scenarios {
            for (other, reading) in self.chosen(scenario.readings).into_iter().enumerate() {
                chances[other] += scenario.chance * reading.chance_to_want(seats[other], outcome);
            }
        }
        chances
    }

    /// Every deal of the unseen cards that could be the real one; `None` if there are over `limit`.
    pub(crate) fn possible_deals(&self, limit: usize) -> Option<Vec<PossibleDeal>> {
        let mut deals = Vec::new();
        for (hands, duck) in self.counters[0].list(limit)? {
            let mut chances: ObjectiveChances = Vec::new();
            for scenario in &self.scenarios {
                let of_cards = scenario.chance * self.counters[scenario.counter].chance_of(hands);
                if of_cards > 0.0 {
                    let all = reading::joint_objectives(self.chosen(scenario.readings));
                    chances.extend(all.map(|(objectives, chance)| (objectives, of_cards * chance)));
                }
            }
            deals.push(PossibleDeal {
                hands,
                duck,
                chances,
            });
        }
        Some(deals)
    }
}
