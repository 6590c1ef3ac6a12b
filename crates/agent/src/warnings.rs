//! What a player is asked to do and cannot. It plays all the same, but never without a word.

use zugzwang_env::{Assignment, Objective, Rules, View};

use crate::{Chooser, Player, Speaker};

impl Player {
    /// A sentence for each thing that `assignment` and `rules` ask of the player and that it cannot do.
    pub fn warnings(&self, assignment: &Assignment, rules: Rules) -> Vec<String> {
        let assignment = assignment.clone().within(rules);
        let mut warnings = self.shortfalls(&assignment);
        let Some(trained) = self.trained_on().filter(|_| !self.runs_a_program()) else {
            return warnings;
        };
        let mut warn = |text: String| warnings.push(format!("`{}` {text}", self.name));

        // A search plays the real game out, so it suits any hand size and any payoff.
        if self.search.is_none() && !self.knows_the_odds(rules.hand_size) {
            let sizes: Vec<String> = trained.hand_sizes.iter().map(usize::to_string).collect();
            let (sizes, size) = (sizes.join(", "), rules.hand_size);
            warn(format!(
                "was trained on hands of {sizes}, so with {size} its network is weaker and gives no odds"
            ));
        }
        let (old, new) = (trained.rules.payoff, rules.payoff);
        if old != new && old.by_name() != new.by_name() {
            // Under any one prize the best card is the same: the one that serves the objective.
            let cards_differ = !(old.is_one_prize() && new.is_one_prize());
            if cards_differ && self.script.is_none() && self.search.is_none() {
                warn(format!(
                    "learned to play under the `{old}` payoff, not `{new}`"
                ));
            } else if assignment.switches && self.chooser == Chooser::Learned {
                warn(format!(
                    "learned when to switch under the `{old}` payoff, not `{new}`"
                ));
            }
        }
        warnings
    }

    /// The same for what the seat with `view` plays for, and may do.
    pub fn warnings_at(&self, view: &View) -> Vec<String> {
        let assignment = Assignment {
            objective: view.standing().objective,
            population: None,
            switches: true,
            talks: true,
        };
        self.warnings(&assignment, view.rules())
    }

    /// Those that hold under any rules.
    pub fn shortfalls(&self, assignment: &Assignment) -> Vec<String> {
        let mut shortfalls = Vec::new();
        // Only its author knows what a program can do.
        if self.runs_a_program() {
            return shortfalls;
        }
        let mut warn = |text: &str| shortfalls.push(format!("`{}` {text}", self.name));
        let heads = self.model().map(|model| model.heads).unwrap_or_default();
        let (switches, talks) = (assignment.switches, assignment.talks);

        // A search, or a character's rules, stand in for a missing head.
        let can_switch = heads.objective || self.search.is_some() || self.sociable;
        if switches && self.chooser == Chooser::Learned && !can_switch {
            warn("was not trained to switch objectives, so it never does");
        }
        if talks && self.speaker == Speaker::Learned && !heads.remark && !self.sociable {
            warn("was not trained to talk, so it keeps silent");
        }
        let is_inert = self.chooser == Chooser::Fixed && self.speaker == Speaker::Silent;
        if (switches || talks) && is_inert && self.population.is_none() && !self.sociable {
            warn("has no chooser and no speaker, so it neither switches nor talks");
        }

        let kind = assignment.objective.kind();
        let word = Objective::KINDS[kind];
        // A network that switched may have learned any objective.
        let has_met_it =
            heads.objective || self.trained_on().is_none_or(|run| run.objectives[kind]);
        if self.script.is_some() || !heads.cards_by_objective {
            if assignment.objective != Objective::Win {
                warn(&format!("plays the same cards for `{word}` as for `win`"));
            }
        } else if !has_met_it {
            warn(&format!("was not trained to play for `{word}`"));
        }

        for objective in self.chooser.scheduled().filter(|_| switches) {
            let population = assignment.population.as_ref();
            if population.is_some_and(|population| !population.has_stake_in(objective)) {
                let word = Objective::KINDS[objective.kind()];
                warn(&format!(
                    "has no stake in `{word}`, so it skips that part of its schedule"
                ));
            }
        }
        shortfalls.dedup();
        shortfalls
    }
}
