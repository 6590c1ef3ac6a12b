//! What a player is asked to do and cannot. It plays all the same, but never without a word.

use zugzwang_env::{HandSize, Objective, Payoff, Seat};
use zugzwang_net::TrainedOn;

use crate::{Aim, Chooser, Part, Player, Speaker, parts::Cards};

/// Whether the learner was ever dealt this kind of objective.
fn was_assigned(trained: &TrainedOn, objective: Objective) -> bool {
    let lineups = trained.lineups.iter();
    let mut players = lineups.flat_map(|players| players.iter().zip(Seat::ALL));
    players.any(|(player, index)| match Part::split(player, index) {
        Ok((agent, part)) if agent.trim().eq_ignore_ascii_case("self") => {
            part.unwrap_or_default().objective.kind() == objective.kind()
        }
        _ => false,
    })
}

impl Player {
    /// A sentence for each thing that `part` asks of the player and that it cannot do.
    #[doc(hidden)]
    pub fn warnings(&self, part: &Part) -> Vec<String> {
        // Only its author knows what a program can do.
        if self.runs_a_program() {
            return Vec::new();
        }
        let heads = self
            .model
            .as_ref()
            .map(|model| model.heads)
            .unwrap_or_default();
        let mut shortfalls = Vec::new();
        if part.switches
            && self.chooser == Chooser::Learned
            && !heads.objective
            && self.search.is_none()
        {
            shortfalls.push("was not trained to switch objectives, so it never does".into());
        }
        if part.talks && self.speaker == Speaker::Learned && !heads.remark {
            shortfalls.push("was not trained to talk, so it keeps silent".into());
        }
        let is_inert = self.chooser == Chooser::Fixed && self.speaker == Speaker::Silent;
        if (part.switches || part.talks) && is_inert && self.population.is_none() {
            shortfalls
                .push("has no chooser and no speaker, so it neither switches nor talks".into());
        }
        shortfalls.extend(self.cards_shortfall(part.objective));
        for objective in self.scheduled().filter(|_| part.switches) {
            let has_stake = part
                .population
                .as_ref()
                .is_none_or(|population| population.has_stake_in(objective));
            if !has_stake {
                let kind = Objective::KINDS[objective.kind()];
                shortfalls.push(format!(
                    "has no stake in `{kind}`, so it skips that part of its schedule"
                ));
            }
        }
        shortfalls.dedup();
        self.named(shortfalls)
    }

    /// The same, for the part that its own file gives it.
    #[doc(hidden)]
    pub fn warnings_alone(&self) -> Vec<String> {
        self.warnings(&Part::of(self))
    }

    /// A sentence for each way in which this game is not the one that its network was trained on.
    #[doc(hidden)]
    pub fn game_warnings(&self, part: &Part, hand_size: HandSize, payoff: Payoff) -> Vec<String> {
        let mut shortfalls = Vec::new();
        let weighs_prizes = matches!(self.chooser, Chooser::Rule(_) | Chooser::RuledOut);
        if part.switches && (weighs_prizes || self.sociable) && !payoff.is_one_prize() {
            shortfalls.push(
                "switches by what an objective pays if it comes true, and overlooks the rest of the formula".into(),
            );
        }
        let Some(game) = self.trained_on().filter(|_| !self.runs_a_program()) else {
            return self.named(shortfalls);
        };
        let hand_sizes = &game.hand_sizes;
        // A search plays the real game out, so its odds hold at any hand size.
        if !hand_sizes.contains(&hand_size.get()) && self.search.is_none() {
            let sizes: Vec<String> = hand_sizes.iter().map(usize::to_string).collect();
            shortfalls.push(format!(
                "was trained on hands of {}, so with {hand_size} its network is weaker and gives no odds", sizes.join(", ")
            ));
        }
        let is_other_payoff = game.payoff.by_name() != payoff.by_name();
        // Under any one prize the best card is the same: the one that serves the objective.
        let cards_differ = !(game.payoff.is_one_prize() && payoff.is_one_prize());
        let plays_by_habit = self.cards == Cards::Learned && self.search.is_none();
        if is_other_payoff && cards_differ && plays_by_habit {
            shortfalls.push(format!(
                "learned to play under the `{}` payoff, not `{payoff}`",
                game.payoff
            ));
        } else if is_other_payoff && part.switches && self.chooser == Chooser::Learned {
            shortfalls.push(format!(
                "learned when to switch under the `{}` payoff, not `{payoff}`",
                game.payoff
            ));
        }
        self.named(shortfalls)
    }

    /// Why its cards do not serve `objective`, if they do not.
    fn cards_shortfall(&self, objective: Objective) -> Option<String> {
        let kind = Objective::KINDS[objective.kind()];
        let has_head_for_it = match &self.model {
            Some(model) if self.cards == Cards::Learned => model.heads.cards_by_objective,
            _ => false,
        };
        if !has_head_for_it {
            let shortfall = format!("plays the same cards for `{kind}` as for `win`");
            return (objective != Objective::Win).then_some(shortfall);
        }
        // A network that switched, or that began as another, may have learned any objective.
        let switched = self.model.as_ref()?.heads.objective;
        let trained = self.trained_on()?;
        let may_know_it = switched || trained.began_as_another || was_assigned(trained, objective);
        (!may_know_it).then(|| format!("was not trained to play for `{kind}`"))
    }

    /// The objectives of its schedule, if it has one.
    fn scheduled(&self) -> impl Iterator<Item = Objective> {
        let schedule = match &self.chooser {
            Chooser::Schedule(schedule) => schedule.as_slice(),
            _ => &[],
        };
        schedule.iter().map(|(_, aim)| match aim {
            Aim::Objective(objective) => *objective,
            Aim::HelpLeader => Objective::Help(Seat::ALL[0]),
        })
    }

    fn named(&self, shortfalls: Vec<String>) -> Vec<String> {
        shortfalls
            .iter()
            .map(|shortfall| format!("`{}` {shortfall}", self.name))
            .collect()
    }
}
