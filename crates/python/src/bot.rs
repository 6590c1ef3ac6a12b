use std::path::PathBuf;

use numpy::PyReadonlyArray2;
use pyo3::prelude::*;
use zugzwang_agent::{Agent, Odds, Player};
use zugzwang_env::{
    Action, Outcome, Rank, Seed, View,
    observation::{self, Bits},
};
use zugzwang_files::{
    InputError,
    output::{self, Kind},
    refuse,
};

use crate::{
    errors::{Result, to_json},
    game::Game,
};

/// A built-in kind of player.
#[pyclass(frozen, module = "zugzwang._native")]
pub(crate) struct Bot(pub Player, PathBuf);

type Rows<'py> = PyReadonlyArray2<'py, bool>;

fn views(observations: &Rows, masks: &Rows) -> Result<Vec<View>> {
    let (observations, masks) = (observations.as_array(), masks.as_array());
    let shapes = (observations.ncols(), masks.ncols());
    let known = [
        (observation::PLAIN_WIDTH, Rank::COUNT),
        (observation::WIDTH, Action::COUNT),
    ];
    if !known.contains(&shapes) || observations.nrows() != masks.nrows() {
        refuse!(
            "the observation and the mask are {shapes:?} wide; pass the environment's own, one of {known:?}"
        );
    }
    let view = |(observation, mask): (ndarray::ArrayView1<bool>, ndarray::ArrayView1<bool>)| {
        let bits = |row: ndarray::ArrayView1<bool>| Bits::from_ones(row.iter().copied());
        Ok(View::from_observation(
            &bits(observation),
            bits(mask).words()[0],
        )?)
    };
    observations
        .rows()
        .into_iter()
        .zip(masks.rows())
        .map(view)
        .collect()
}

impl Bot {
    fn indices(&self, views: &[View], seed: u64) -> Result<Vec<usize>> {
        let luck: Vec<_> = (0..views.len() as u64)
            .map(|row| Seed::new(seed).child(row))
            .collect();
        let actions = self.0.act(views, &luck).map_err(InputError::new)?;
        Ok(actions
            .iter()
            .zip(views)
            .filter_map(|(action, view)| action.index(view.seat()))
            .collect())
    }
}

#[pymethods]
impl Bot {
    #[new]
    fn new(agent: PathBuf) -> Result<Self> {
        Ok(Self(Player::load(&agent)?, agent))
    }

    fn __getnewargs__(&self) -> (&std::path::Path,) {
        (&self.1,)
    }

    fn act(
        &self,
        py: Python<'_>,
        observations: Rows,
        masks: Rows,
        seed: u64,
    ) -> Result<Vec<usize>> {
        let views = views(&observations, &masks)?;
        py.detach(|| self.indices(&views, seed))
    }

    /// Its action for the seat on turn, from that seat's exact view.
    fn act_in(&self, game: &Game, seed: u64) -> Result<Option<usize>> {
        Ok(self.indices(game.0.view_to_move().as_slice(), seed)?.pop())
    }

    /// The observer first, as in the observation.
    fn odds(&self, observations: Rows, masks: Rows) -> Result<Option<Vec<Odds>>> {
        let views = views(&observations, &masks)?;
        let relative = |(odds, view): (Odds, &View)| {
            Outcome::all_from(view.seat()).map(|outcome| odds[outcome.index()])
        };
        Ok(self
            .0
            .odds(&views)
            .map(|odds| odds.into_iter().zip(&views).map(relative).collect()))
    }

    fn probabilities(&self, observations: Rows, masks: Rows) -> Result<Vec<[f32; Action::COUNT]>> {
        Ok(views(&observations, &masks)?
            .iter()
            .map(|view| self.0.probabilities(view, Seed::new(0)))
            .collect())
    }

    fn advise(&self, position: &str, seed: u64) -> Result<String> {
        Ok(to_json(
            &self.0.advise(&position.parse()?, Seed::new(seed))?,
        ))
    }

    fn describe(&self) -> String {
        self.0.describe().to_string()
    }

    fn export(&self, path: PathBuf) -> Result<()> {
        Ok(output::write(&path, Kind::Onnx, &self.0.to_onnx()?)?)
    }
}
