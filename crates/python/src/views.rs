//! What the seats on turn know, on its way from an environment to a player.

use std::ops::Range;

use ndarray::ArrayView1;
use numpy::PyReadonlyArray2;
use pyo3::prelude::*;
use zugzwang_agent::{Agent, AgentError};
use zugzwang_env::{
    Action, History, Payoff, Rank, Seat, Seed, View,
    observation::{self, Bits},
};
use zugzwang_files::refuse;

use crate::errors::Result;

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
    /// Whether the games have switching or talk.
    pub is_metagame: bool,
}

impl Views {
    pub(crate) fn rows(&self) -> Range<usize> {
        0..self.views.len()
    }

    /// The action index that `agent` picks at each of these `rows`. It draws the same for a row
    /// whichever others are asked with it.
    pub(crate) fn put_to(
        &self,
        agent: &dyn Agent,
        rows: Range<usize>,
        seed: u64,
    ) -> std::result::Result<Vec<i64>, AgentError> {
        let views = &self.views[rows.clone()];
        let seed_of = |row: usize| Seed::new(seed).child(row as u64);
        let seeds: Vec<Seed> = rows.clone().map(seed_of).collect();
        let actions = match &self.histories {
            Some(histories) => agent.act_with_history(views, &histories[rows], &seeds)?,
            None => agent.act(views, &seeds)?,
        };
        let mut indices = Vec::with_capacity(actions.len());
        for (action, view) in actions.into_iter().zip(views) {
            let Some(index) = action.index(view.seat()) else {
                refuse!("it chose {action:?}, which this environment has no action for");
            };
            indices.push(index as i64);
        }
        Ok(indices)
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
        let is_metagame = match (observations.ncols(), masks.ncols()) {
            (observation::PLAIN_WIDTH, Rank::COUNT) => false,
            (observation::WIDTH, Action::COUNT) => true,
            (inputs, actions) => refuse!(
                "the observation has {inputs} inputs and the mask {actions} actions; \
                 pass the environment's own, which have {} and {}, or {} and {}",
                observation::PLAIN_WIDTH,
                Rank::COUNT,
                observation::WIDTH,
                Action::COUNT
            ),
        };
        if observations.nrows() != masks.nrows() {
            refuse!(
                "there are {} masks for {} observations; give one for each",
                masks.nrows(),
                observations.nrows()
            );
        }
        let pack = |row: ArrayView1<'_, bool>| Bits::from_ones(row.iter().copied());
        let mut views = Vec::with_capacity(masks.nrows());
        for (observation, mask) in observations.rows().into_iter().zip(masks.rows()) {
            let mask = pack(mask).words()[0];
            views.push(View::from_observation(&pack(observation), mask)?);
        }
        Ok(Self {
            views,
            histories: None,
            seats: Seat::ALL,
            payoff: None,
            is_metagame,
        })
    }
}
