//! What the seats on turn know, on its way from an environment to a player.

use std::ops::Range;

use numpy::PyReadonlyArray2;
use pyo3::prelude::*;
use zugzwang_agent::{Agent, AgentError};
use zugzwang_env::{History, Mask, Payoff, Seat, Seed, View, observation::Bits};
use zugzwang_files::refuse;

use crate::{actions::Spelled, errors::Result, shape::Shape};

/// One view for each game in which a player is asked to act.
#[pyclass(frozen, module = "zugzwang._native")]
pub(crate) struct Views {
    pub views: Vec<View>,
    /// One for each view, where the player wants them and there are games to take them from.
    pub histories: Option<Vec<History>>,
    /// Where each player sits, for an agent that helps player N.
    pub seats: [Seat; Seat::COUNT],
    /// The payoff rule, if the views came from games. Bits show neither it nor the hand size.
    pub payoff: Option<Payoff>,
    /// The form of the games' observations and actions.
    pub shape: Shape,
}

impl Views {
    pub(crate) fn rows(&self) -> Range<usize> {
        0..self.views.len()
    }

    /// The action that `agent` picks at each of these `rows`. It draws the same for a row
    /// whichever others are asked with it.
    pub(crate) fn put_to(
        &self,
        agent: &dyn Agent,
        rows: Range<usize>,
        seed: u64,
    ) -> std::result::Result<Vec<Spelled>, AgentError> {
        let views = &self.views[rows.clone()];
        let seed_of = |row: usize| Seed::new(seed).child(row as u64);
        let seeds: Vec<Seed> = rows.clone().map(seed_of).collect();
        let actions = match &self.histories {
            Some(histories) => agent.act_with_history(views, &histories[rows], &seeds)?,
            None => agent.act(views, &seeds)?,
        };
        let spell = |(action, view)| Spelled::of(action, self.shape.layout(), view);
        Ok(actions.into_iter().zip(views).map(spell).collect())
    }
}

#[pymethods]
impl Views {
    /// The views that show these observations and masks. It is only for the methods of `Bot` that
    /// are given nothing else.
    #[staticmethod]
    fn from_bits(
        observations: PyReadonlyArray2<'_, bool>,
        masks: PyReadonlyArray2<'_, bool>,
    ) -> Result<Self> {
        let observations = observations.as_array();
        let masks = masks.as_array();
        let inputs = observations.ncols();
        let actions = masks.ncols();
        let Some(shape) = Shape::with_inputs(inputs).filter(|shape| shape.actions() == actions)
        else {
            let known =
                Shape::ALL.map(|shape| format!("{} and {}", shape.inputs(), shape.actions()));
            refuse!(
                "the observation has {inputs} inputs and the mask {actions} actions; \
                 pass the environment's own, which have {}",
                known.join(", or ")
            );
        };
        if observations.nrows() != masks.nrows() {
            refuse!(
                "there are {} masks for {} observations; give one for each",
                masks.nrows(),
                observations.nrows()
            );
        }

        let mut views = Vec::with_capacity(masks.nrows());
        for (observation, mask) in observations.rows().into_iter().zip(masks.rows()) {
            let mut legal = Mask::default();
            for index in (0..mask.len()).filter(|&index| mask[index]) {
                legal.insert(index);
            }
            let bits = Bits::from_ones(observation.iter().copied());
            views.push(View::from_observation(shape.layout(), &bits, legal)?);
        }
        Ok(Self {
            views,
            histories: None,
            seats: Seat::ALL,
            payoff: None,
            shape,
        })
    }
}
