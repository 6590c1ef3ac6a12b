//! The rules that release 2 put around a network that talks. Its checkpoints and runs still need them.
//!
//! They hold it to the [conventions], in training and in play alike: they rule some actions out, and
//! add to the logits of others. A new network has none, as the trainer teaches it the conventions.

use zugzwang_env::{Action, Mask, Objective, Remark, Step, View, conventions};

use crate::{Heads, Softmax, softmax::RULED_OUT};

/// What the logit of a card gains if an ally asked for it.
const REQUESTED_CARD: f32 = 2.0;
/// What helping a seat gains if it was proposed as the winner.
const PROPOSED_WINNER: f32 = 1.5;
/// What a sincere remark gains. A new network then says it nearly as readily as nothing.
const SINCERE_REMARK: f32 = 4.5;
/// The highest cost at which a lie is worth weighing. The whole of a table's talk moves a player's
/// odds by less than this.
const DEAREST_LIE: f64 = 0.005;

/// What the conventions make of the actions of one decision, by their place among the step's.
#[derive(Clone, Copy, Debug, Default)]
pub struct Manners {
    /// The legal actions that the network may take.
    pub allowed: Mask,
    favoured: Mask,
    /// What the logit of a favoured action gains.
    favour: f32,
}

impl Manners {
    /// The manners at `view`. A network that has none may take any legal action that it knows.
    #[inline]
    pub fn at(heads: Heads, view: &View) -> Self {
        let step = view.step().unwrap_or(Step::Card);
        let known = heads.actions(step);
        let legal = view.legal().mask().among(Mask::all(known.clone()));
        let mut manners = Self {
            allowed: legal.counted_from(known.start),
            ..Self::default()
        };
        if heads.manners {
            match step {
                Step::Card => manners.heed_requests(view),
                Step::Objective => manners.heed_proposals(view),
                Step::Remark => manners.keep_to_the_point(view),
            }
            manners.favoured = manners.favoured.among(manners.allowed);
        }
        manners
    }

    /// What is added to the network's logit for the action at this `place`.
    #[inline]
    pub fn bias(&self, place: usize) -> f32 {
        if self.favoured.contains(place) {
            self.favour
        } else {
            0.0
        }
    }

    /// Adds each action's [`bias`](Self::bias) to its logit.
    #[inline]
    pub fn add_biases(&self, logits: &mut [f32]) {
        self.favoured.for_each(|place| logits[place] += self.favour);
    }

    /// The chance of each of the step's actions, by the network's `logits` and the biases.
    #[inline(always)]
    pub fn policy<const N: usize>(&self, logits: &[f32]) -> Softmax<N> {
        Softmax::of(logits, |adjusted| {
            self.add_biases(adjusted);
            for place in Mask::all(0..logits.len()).without(self.allowed) {
                adjusted[place] = RULED_OUT;
            }
        })
    }

    /// What `read` makes of the chances of that [`policy`](Self::policy), one for each logit.
    /// A softmax works through all of its room, so a short head is given the smaller one.
    #[inline(always)]
    pub fn with_chances<T>(&self, logits: &[f32], read: impl FnOnce(&[f32]) -> T) -> T {
        let actions = logits.len();
        if actions <= Heads::FEW {
            read(&self.policy::<{ Heads::FEW }>(logits).chances[..actions])
        } else {
            read(&self.policy::<{ Heads::MANY }>(logits).chances[..actions])
        }
    }

    fn heed_requests(&mut self, view: &View) {
        self.favour = REQUESTED_CARD;
        for card in conventions::requested_cards(view) {
            self.favoured.insert(card.index());
        }
    }

    fn heed_proposals(&mut self, view: &View) {
        self.favour = PROPOSED_WINNER;
        let mut shunned = Mask::default();
        for other in view.seat().others() {
            let helping = Objective::Help(other).index_from(view.seat());
            if conventions::owns_up(view, other) {
                shunned.insert(helping);
            } else if conventions::is_proposed(view, other) {
                self.favoured.insert(helping);
            }
        }
        self.allowed = self.allowed.without(shunned);
    }

    /// It may keep silent, say something sincere, or lie about its objective or its Aces. All else
    /// is noise, from which a code could grow.
    fn keep_to_the_point(&mut self, view: &View) {
        let place = |remark: Option<Remark>| {
            let index = view.index_of(Action::Say(remark));
            index.expect("the seat can say it") - Step::Remark.actions().start
        };
        self.favour = SINCERE_REMARK;
        let mut apt = Mask::default();
        apt.insert(place(None));
        for remark in conventions::sincere_remarks(view) {
            self.favoured.insert(place(Some(remark)));
            apt.insert(place(Some(remark)));
        }

        if view.standing().temperament.honesty() <= DEAREST_LIE {
            let claims = Objective::all_at(view.seat())
                .map(Remark::Objective)
                .into_iter();
            for claim in claims.chain([Remark::HasAce, Remark::NoAce]) {
                if view.is_lie(claim) {
                    apt.insert(place(Some(claim)));
                }
            }
        }
        self.allowed = self.allowed.among(apt);
    }
}
