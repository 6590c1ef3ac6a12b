//! What a network is given and gives back in one turn, to check an export or an encoder against.

use serde::Serialize;
use zugzwang_env::{Action, Seat, Seed, Step, View, Widths};

use crate::Player;

/// One step of a turn, as it was taken.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Taken {
    view: View,
    /// The source of its draws.
    seed: Seed,
    action: Action,
}

impl Taken {
    /// `action` at `view`, in a game whose draws come from `game_seed`.
    pub(crate) fn new(view: View, game_seed: Seed, action: Action) -> Self {
        let seed = view.luck(game_seed);
        Self { view, seed, action }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Explanation {
    /// The inputs behind the card and the odds.
    pub observation: Vec<u8>,
    pub steps: Vec<ExplainedStep>,
}

/// The mask and the probabilities are over the actions of the step, as an export has them.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct ExplainedStep {
    step: Step,
    observation: Vec<u8>,
    mask: Vec<bool>,
    probabilities: Vec<f32>,
}

impl Explanation {
    /// For a turn that was judged at `view`, and in which `player` took these `steps`.
    pub(crate) fn new(player: &Player, view: &View, steps: &[Taken]) -> Self {
        let explain = |Taken { view, seed, action }: &Taken| {
            let step = action.step();
            let heads = player.model().map(|model| model.heads);
            let actions = match heads.filter(|heads| heads.logits(step, 0).is_some()) {
                Some(heads) => heads.actions(step),
                None => step.actions(),
            };
            let legal = view.legal().mask();
            ExplainedStep {
                step,
                observation: observation(player, &player.listener.hear(*view, *seed)),
                mask: actions.clone().map(|index| legal.contains(index)).collect(),
                probabilities: player.chances(view, *seed, Some(*action))[actions].into(),
            }
        };
        Self {
            observation: observation(player, view),
            steps: steps.iter().map(explain).collect(),
        }
    }
}

/// The inputs of the network of `player`. A script is shown those that the position needs.
fn observation(player: &Player, view: &View) -> Vec<u8> {
    let has_spoken = |&seat: &Seat| view.table().remarks(seat).next().is_some();
    let (bits, widths) = match player.policy() {
        Some(policy) => (policy.observe(view), policy.model.heads.widths),
        None if Seat::ALL.iter().any(has_spoken) => (
            view.observation(),
            Widths::speaking(view.rules().vocabulary),
        ),
        None => (view.observation(), view.rules().widths()),
    };
    let mut inputs = vec![0; widths.inputs];
    bits.unpack(&mut inputs);
    inputs
}
