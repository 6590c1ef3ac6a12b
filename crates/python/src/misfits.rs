//! Where an environment's games do not suit the bot that acts in them.
//!
//! In a match a player is dealt the objective and the temperament that its file asks for. An
//! environment deals its own, before it knows who will act, so all that a bot can do is say so.

use std::{collections::HashSet, ops::RangeInclusive};

use zugzwang_agent::{Part, Player};
use zugzwang_env::{
    Deal, Game, HandSize, Objective, Payoff, Population, Role, Seat, Seed, Setup, Step,
    Temperament, View,
    observation::{self, Bits},
};

use crate::{shape::Shape, views::Views};

/// The draws from a population that are taken to show its whole range.
const DRAWS: u64 = 1000;

/// The temperaments that `player` has of its own.
pub(crate) fn own_population(player: &Player) -> Option<&Population> {
    // A file that only names a speaker or a chooser gets the default temperament.
    let is_chosen = |population: &&Population| **population != Temperament::default().into();
    player.population.as_ref().filter(is_chosen)
}

/// All about one view that decides what is to be said of it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Situation {
    step: Option<Step>,
    /// The objective from the deal, if it is still held.
    dealt: Option<Objective>,
    /// The objective that the player's file asks for at this seat.
    wanted: Objective,
    has_other_temperament: bool,
    is_metagame: bool,
    hand_size: HandSize,
    payoff: Option<Payoff>,
}

/// What a position asks of a player.
#[derive(PartialEq)]
struct Request {
    part: Part,
    hand_size: HandSize,
    payoff: Payoff,
}

/// The warnings of one bot. Each is given once, though the bot may act millions of times.
pub(crate) struct Misfits {
    own_levels: Option<OwnLevels>,
    checked: HashSet<Situation>,
    requests: Vec<Request>,
    given: HashSet<String>,
}

impl Misfits {
    pub(crate) fn new(player: &Player) -> Self {
        Self {
            own_levels: own_population(player).map(OwnLevels::of),
            checked: HashSet::new(),
            requests: Vec::new(),
            given: HashSet::new(),
        }
    }

    pub(crate) fn new_warnings(&mut self, player: &Player, views: &Views) -> Vec<String> {
        let mut new = Vec::new();
        for view in &views.views {
            let situation = self.situation(player, view, views);
            if self.checked.insert(situation) {
                new.extend(self.not_yet_given(warnings(player, situation)));
            }
        }
        new
    }

    /// The same for the view of a position, which has the player's own objective and temperament
    /// unless it names others.
    pub(crate) fn new_warnings_at(&mut self, player: &Player, view: &View) -> Vec<String> {
        let role = view.role();
        let mut part = Part::assigned(role.objective);
        part.switches = role.switches;
        part.talks = role.talks;
        let request = Request {
            part,
            hand_size: view.standing().hand_size,
            payoff: view.payoff(),
        };
        if self.requests.contains(&request) {
            return Vec::new();
        }
        let mut warnings = player.warnings(&request.part);
        warnings.extend(player.game_warnings(&request.part, request.hand_size, request.payoff));
        self.requests.push(request);
        self.not_yet_given(warnings)
    }

    /// Those of `warnings` that are new. They count as given from now on.
    fn not_yet_given(&mut self, mut warnings: Vec<String>) -> Vec<String> {
        warnings.retain(|warning| self.given.insert(warning.clone()));
        warnings
    }

    fn situation(&self, player: &Player, view: &View, views: &Views) -> Situation {
        let standing = view.standing();
        let seat = view.seat();
        let wanted_outcome = player.objective.reseated(views.seats).outcome(seat);
        Situation {
            step: view.step(),
            dealt: standing.switched_at.is_none().then_some(standing.objective),
            wanted: Objective::wanting(wanted_outcome, seat),
            has_other_temperament: self.own_levels.as_ref().is_some_and(|own| !own.fit(view)),
            is_metagame: views.shape != Shape::Plain,
            hand_size: standing.hand_size,
            payoff: views.payoff,
        }
    }
}

fn warnings(player: &Player, situation: Situation) -> Vec<String> {
    let name = &player.name;
    let mut part = Part::assigned(situation.dealt.unwrap_or_default());
    part.switches = situation.step == Some(Step::Objective);
    part.talks = situation.step == Some(Step::Remark);
    let mut warnings = player.warnings(&part);
    if let Some(payoff) = situation.payoff {
        warnings.extend(player.game_warnings(&part, situation.hand_size, payoff));
    }

    let has_other_objective = situation
        .dealt
        .is_some_and(|dealt| dealt != situation.wanted);
    if player.objective != Objective::Win && has_other_objective {
        warnings.push(format!(
            "`{name}` starts on `{}` in a match, but here it plays for the objective that the \
             environment deals; set the environment's `objectives`",
            player.objective
        ));
    }
    if own_population(player).is_some() && !situation.is_metagame {
        warnings.push(format!(
            "`{name}` has a temperament of its own, which plays no part in a game without switching \
             or talk; give the environment `switching`, `talk` and `temperaments`"
        ));
    }
    if situation.has_other_temperament {
        warnings.push(format!(
            "`{name}` has a temperament of its own, but here it plays by the one that the environment \
             deals; set the environment's `temperaments` to `bot.describe()[\"population\"][0]`"
        ));
    }
    warnings
}

/// The range of each trait in a population, as observations show it.
///
/// They show a trait only as the number of marks that it reaches on a scale, and a bot may be
/// given nothing else. So traits are compared by that number, their level.
struct OwnLevels {
    loyalty: RangeInclusive<usize>,
    spite: RangeInclusive<usize>,
    honesty: RangeInclusive<usize>,
}

impl OwnLevels {
    fn of(population: &Population) -> Self {
        let deal = Deal::shuffled(HandSize::STANDARD, Seed::new(0));
        let mut observations = Vec::new();
        for draw in 0..DRAWS {
            let role = Role::free(population.draw(Seed::new(draw)));
            let game = Game::new(deal, Setup::new([role; Seat::COUNT], Payoff::default()));
            observations.push(game.view(Seat::ALL[0]).observation());
        }
        let range = |field: &str| {
            let levels = observations.iter().map(|bits| level(bits, field));
            levels.clone().min().unwrap_or(0)..=levels.max().unwrap_or(0)
        };
        Self {
            loyalty: range("loyalty"),
            spite: range("spite"),
            honesty: range("honesty"),
        }
    }

    /// Whether each trait that counts at `view` is within its range.
    fn fit(&self, view: &View) -> bool {
        let bits = view.observation();
        // Only a seat that may switch is shown its share, and its stakes.
        let switches = level(&bits, "share") > 0;
        let stakes_fit = self.loyalty.contains(&level(&bits, "loyalty"))
            && self.spite.contains(&level(&bits, "spite"));
        let speaks = view.step() == Some(Step::Remark);
        let honesty_fits = self.honesty.contains(&level(&bits, "honesty"));
        (stakes_fit || !switches) && (honesty_fits || !speaks)
    }
}

/// The number of ones in the observation's field of this name.
fn level(bits: &Bits, name: &str) -> usize {
    let field = observation::LAYOUT.iter().find(|field| field.name == name);
    let field = field.expect("layout 1 never changes");
    let inputs = field.offset..field.offset + field.width;
    inputs.filter(|&index| bits.get(index)).count()
}
