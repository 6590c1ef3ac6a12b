//! The conventions, as a pull on the learner: toward saying what it means, and heeding what it hears.
//!
//! Left to self-play, a network says whatever earns most, and its partners learn the code. So the
//! loss has two more terms, both times `ppo.conventions`:
//!
//! - **The lean** is KL(target ‖ policy). The target is the policy of a player who keeps to
//!   [the words' meaning](zugzwang_env::conventions).
//! - **The shunning** is − log of the chance of avoiding what such a player never does. The lean
//!   alone leaves that a small chance, which over the turns of a game is not small.
//!
//! Nothing of this is applied in play, and the payoff can overrule it.

use zugzwang_env::{Action, Mask, Objective, Rank, Remark, Seat, Step, View, conventions};

use crate::{prior::SILENCE_INDEX, sample::ByStep};

/// The weight of the lean, beside advantages of about 1. A proposal only nudges a listener, since
/// following it gives up the listener's own game.
pub(crate) const LEAN: ByStep = [0.02, 0.8, 0.5];
/// The weight of the shunning. No card is shunned.
pub(crate) const SHUNNING: ByStep = [3.0, 0.0, 10.0];
/// How likely each apt remark is, beside silence at 1. The bluffs on offer share as much.
const APT_REMARK: f32 = 0.6;
/// With each so much of `honesty`, the wish to bluff falls to 1/e of what it was.
const SCRUPLE: f64 = 0.0005;
/// A bluff is shunned by the rest of that wish to this power, so only where little is left of it.
const SHAME: i32 = 8;
/// Keeps a division by a chance finite.
pub(crate) const NEVER: f32 = 1e-20;

/// What the conventions ask of one decision. Actions go by their place among the step's.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Pull {
    /// The cards that were asked for, the winners that were proposed, or the remarks that are apt.
    favoured: Mask,
    /// The lies that would serve a speaker.
    bluffs: Mask,
    /// Helping a seat that says it is with the Duck, or making any other remark.
    shunned: Mask,
    /// The chance that a speaker would rather bluff or keep silent than speak its mind.
    temptation: f32,
}

impl Pull {
    /// The pull on the decision at `view`, among the `allowed` actions.
    #[inline]
    pub(crate) fn at(view: &View, allowed: Mask) -> Self {
        match view.step() {
            Some(Step::Objective) => Self::on_objective(view, allowed),
            Some(Step::Remark) => Self::on_remark(view, allowed),
            Some(Step::Card) | None => Self {
                favoured: conventions::requested_cards(view)
                    .map(Rank::index)
                    .collect(),
                ..Self::default()
            },
        }
    }

    fn on_objective(view: &View, allowed: Mask) -> Self {
        let helping = |is_such: fn(&View, Seat) -> bool| {
            let others = view.seat().others().into_iter();
            let such = others.filter(|&other| is_such(view, other));
            let places = such.map(|other| Objective::Help(other).index_from(view.seat()));
            places.collect::<Mask>().among(allowed)
        };
        Self {
            favoured: helping(conventions::is_proposed),
            shunned: helping(conventions::owns_up),
            ..Self::default()
        }
    }

    fn on_remark(view: &View, allowed: Mask) -> Self {
        let places = |remarks: Vec<Remark>| {
            let index = |remark| view.index_of(Action::Say(Some(remark)));
            let indices = remarks.into_iter().filter_map(index).collect::<Mask>();
            indices.counted_from(Step::Remark.actions().start)
        };
        let favoured = places(conventions::apt_remarks(view));
        let honesty = view.standing().temperament.honesty();
        let (bluffs, temptation) = match conventions::bluffs(view) {
            Some(bluffs) => (places(bluffs), (-honesty / SCRUPLE).exp() as f32),
            None => Default::default(),
        };
        let remarks = allowed.without(Mask::from_iter([SILENCE_INDEX]));
        Self {
            favoured,
            bluffs,
            shunned: remarks.without(favoured).without(bluffs),
            temptation,
        }
    }

    /// Adds the gradient of both terms by the logits, times `weight`, to `gradient`.
    #[inline]
    pub(crate) fn differentiate<const ROOM: usize>(
        &self,
        (step, allowed): (Step, Mask),
        policy: &[f32; ROOM],
        weight: f32,
        gradient: &mut [f32; ROOM],
    ) {
        // The target is held still, so the lean's gradient is the gap to it.
        if step == Step::Remark || self.favoured != Mask::default() {
            let mut target = [0.0; ROOM];
            self.target(step, policy, &mut target);
            for place in 0..ROOM {
                gradient[place] += weight * LEAN[step as usize] * (policy[place] - target[place]);
            }
        }

        let rivals = self.rivals(step, allowed);
        let unshunned = rivals.without(self.shunned);
        let accepted = |place: usize| policy[place] * self.accepts(place);
        let weight = weight * SHUNNING[step as usize];
        let per_rival = weight / (NEVER + rivals.map(|place| policy[place]).sum::<f32>());
        let per_accepted = weight / (NEVER + unshunned.map(accepted).sum::<f32>());
        rivals.for_each(|place| gradient[place] += per_rival * policy[place]);
        unshunned.for_each(|place| gradient[place] -= per_accepted * accepted(place));
    }

    /// Writes the chances that the conventions would have in place of `policy`, over zeros.
    #[inline]
    pub(crate) fn target(&self, step: Step, policy: &[f32], target: &mut [f32]) {
        if step == Step::Remark {
            let mut add = |remarks: Mask, each: f32, mood: f32| {
                let silence = mood / (1.0 + each * remarks.count() as f32);
                target[SILENCE_INDEX] += silence;
                remarks.for_each(|place| target[place] += silence * each);
            };
            add(self.favoured, APT_REMARK, 1.0 - self.temptation);
            let each = APT_REMARK / self.bluffs.count().max(1) as f32;
            return add(self.bluffs, each, self.temptation);
        }
        // A listener picks among the favoured actions as it likes. Without any, it is left alone.
        let heeding: f32 = self.favoured.map(|place| policy[place]).sum();
        if heeding > NEVER {
            let share = |place: usize| target[place] = policy[place] / heeding;
            self.favoured.for_each(share);
        } else {
            target.copy_from_slice(policy);
        }
    }

    /// The `allowed` actions among which the shunned ones are to be rare; none if none is shunned.
    /// The seats that it could help are held against each other alone, or it would learn to help nobody.
    #[inline]
    pub(crate) fn rivals(&self, step: Step, allowed: Mask) -> Mask {
        let helping = Mask::all(1..Seat::COUNT).among(allowed);
        match step {
            _ if self.shunned == Mask::default() => Mask::default(),
            Step::Objective if helping != self.shunned => helping,
            _ => allowed,
        }
    }

    /// How far the action at `place` is not shunned, from 0 to 1.
    #[inline]
    pub(crate) fn accepts(&self, place: usize) -> f32 {
        if self.bluffs.contains(place) {
            1.0 - (1.0 - self.temptation).powi(SHAME)
        } else {
            f32::from(!self.shunned.contains(place))
        }
    }
}
