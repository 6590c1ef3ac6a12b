//! The prior: how the learner acts where nothing is at stake. The loss pulls the policy toward it.
//!
//! An entropy bonus would pull toward even chances. Then a player with nothing to gain would throw
//! high cards, switch and babble at random, which costs the whole table. So the prior plays low
//! cards, keeps its objective and keeps silent.
//!
//! In vocabulary 2 it also keeps the [conventions]: it says what it means, and does as allies ask.
//! The policy leaves it only for a gain, so the words keep their meaning from one run to the next.

use zugzwang_agent::conventions;
use zugzwang_env::{Action, Layout, Mask, Objective, Outcome, Remark, Step, View};

use crate::sample::Sample;

/// The prior's logit falls by this much from each rank to the next.
const LOW_CARD: f32 = 0.3;
/// The logit for keeping an objective, over each switch.
const KEEP: f32 = 5.0;
/// The logit for silence, over each remark.
const SILENCE: f32 = 5.0;
/// Silence is the first action of the remark step.
const SILENCE_INDEX: usize = 0;

/// What the logit of a card gains if an ally asked for it.
const REQUESTED_CARD: f32 = 6.0;
/// What helping a seat gains if it was proposed as the winner.
const PROPOSED_WINNER: f32 = 3.0;
/// What a sincere remark gains. It is then nearly as likely as silence.
const SINCERE_REMARK: f32 = 4.5;
/// What an action loses if it goes against the conventions.
const SHUNNED: f32 = 8.0;

/// What the conventions make of the actions of one decision, by their place among the step's.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Manners {
    favoured: Mask,
    shunned: Mask,
}

/// The logit of an action under the prior.
#[inline]
pub(crate) fn prior_logit(sample: &Sample, action: usize) -> f32 {
    let (usual, favour) = match sample.step {
        Step::Card if sample.for_duck() => (0.0, 0.0),
        Step::Card => (-LOW_CARD * action as f32, REQUESTED_CARD),
        Step::Objective => {
            let keeps = action == usize::from(sample.objective);
            (KEEP * f32::from(keeps), PROPOSED_WINNER)
        }
        Step::Remark => (SILENCE * f32::from(action == SILENCE_INDEX), SINCERE_REMARK),
    };
    if sample.manners.favoured.contains(action) {
        usual + favour
    } else if sample.manners.shunned.contains(action) {
        usual - SHUNNED
    } else {
        usual
    }
}

impl Manners {
    /// The manners at `view`. A network of layout 1 has none.
    #[inline]
    pub(crate) fn at(layout: Layout, view: &View) -> Self {
        match view.step() {
            _ if layout == Layout::V1 => Self::default(),
            Some(Step::Card) => Self::of_cards(view),
            Some(Step::Objective) => Self::of_objectives(view),
            Some(Step::Remark) => Self::of_remarks(layout, view),
            None => Self::default(),
        }
    }

    fn of_cards(view: &View) -> Self {
        let mut manners = Self::default();
        for card in conventions::requested_cards(view) {
            manners.favoured.insert(card.index());
        }
        manners
    }

    fn of_objectives(view: &View) -> Self {
        let mut manners = Self::default();
        for other in view.seat().others() {
            let helping = Objective::Help(other).index_from(view.seat());
            if conventions::owns_up(view, other) {
                manners.shunned.insert(helping);
            } else if conventions::is_proposed(view, other) {
                manners.favoured.insert(helping);
            }
        }
        manners
    }

    /// Sincere remarks are favoured. A few lies are left alone, so that the learner tries them and
    /// keeps those that pay. All else is noise, from which a code could grow.
    fn of_remarks(layout: Layout, view: &View) -> Self {
        let actions = layout.actions(Step::Remark);
        let place = |remark| {
            let index = layout.index(Action::Say(Some(remark)), view);
            index.expect("the seat can say it") - actions.start
        };
        let mut manners = Self::default();
        for remark in conventions::sincere_remarks(view) {
            manners.favoured.insert(place(remark));
        }

        let mut tolerated = Mask::default();
        tolerated.insert(SILENCE_INDEX);
        let seat = view.seat();
        let objectives = Outcome::all_from(seat).map(|wanted| Objective::wanting(wanted, seat));
        let claims = objectives.map(Remark::Objective).into_iter();
        for claim in claims.chain([Remark::HasAce, Remark::NoAce]) {
            if view.is_lie(claim) {
                tolerated.insert(place(claim));
            }
        }
        manners.shunned = Mask::all(0..actions.len()).without(tolerated);
        manners
    }
}
