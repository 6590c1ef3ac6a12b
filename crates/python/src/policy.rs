//! A Python function as a player.

use ndarray::Array2;
use numpy::{IntoPyArray, PyReadonlyArray1};
use pyo3::prelude::*;
use zugzwang_agent::{Agent, AgentError};
use zugzwang_env::{Action, Rank, Seed, Step, View, observation};
use zugzwang_files::refuse;

use crate::{
    errors::{Raised, Result},
    game::action_at,
    views::Views,
};

/// A function from observations and masks to action indices.
#[pyclass(frozen, module = "zugzwang._native")]
pub(crate) struct Policy {
    function: Py<PyAny>,
    /// The width that it asked for, if it did.
    inputs: Option<usize>,
}

impl Policy {
    /// The policy at a table. Unless it asked for a width, it gets the one that the table needs.
    pub(crate) fn seated(&self, py: Python<'_>, is_metagame: bool) -> SeatedPolicy {
        SeatedPolicy {
            function: self.function.clone_ref(py),
            sees_metagame: match self.inputs {
                Some(inputs) => inputs > observation::PLAIN_WIDTH,
                None => is_metagame,
            },
        }
    }
}

#[pymethods]
impl Policy {
    #[new]
    fn new(function: Py<PyAny>, inputs: Option<usize>) -> Self {
        Self { function, inputs }
    }

    /// The action index for each view.
    fn act(&self, py: Python<'_>, views: &Views) -> Result<Vec<i64>> {
        let policy = self.seated(py, views.is_metagame);
        views
            .put_to(&policy, views.rows(), 0)
            .map_err(Raised::from_agent)
    }
}

/// A [`Policy`] whose width is settled.
pub(crate) struct SeatedPolicy {
    function: Py<PyAny>,
    /// Whether it gets the metagame's inputs and actions, and not only the plain game's.
    pub sees_metagame: bool,
}

impl SeatedPolicy {
    /// What it does unasked at a step that it has no actions for: keep its objective, or silence.
    fn pass(&self, view: &View) -> Option<Action> {
        match view.step()? {
            _ if self.sees_metagame => None,
            Step::Objective => Some(Action::Hold(view.standing().objective)),
            Step::Card => None,
            Step::Remark => Some(Action::Say(None)),
        }
    }

    /// Calls the function once, for all of `views`.
    fn call(&self, views: &[&View]) -> std::result::Result<Vec<i64>, AgentError> {
        let (inputs, actions) = if self.sees_metagame {
            (observation::WIDTH, Action::COUNT)
        } else {
            (observation::PLAIN_WIDTH, Rank::COUNT)
        };
        let mut observations = Array2::<f32>::zeros((views.len(), inputs));
        let mut masks = Array2::from_elem((views.len(), actions), false);
        for (row, view) in views.iter().enumerate() {
            let mut observation = observations.row_mut(row);
            view.observation()
                .unpack(observation.as_slice_mut().expect("rows are contiguous"));
            let legal = view.legal().mask();
            for index in 0..actions {
                masks[(row, index)] = (legal >> index) & 1 == 1;
            }
        }

        let indices = Python::attach(|py| -> PyResult<Vec<i64>> {
            let arguments = (observations.into_pyarray(py), masks.into_pyarray(py));
            let answer = self.function.bind(py).call1(arguments)?;
            Ok(answer
                .extract::<PyReadonlyArray1<i64>>()?
                .as_array()
                .to_vec())
        })?;
        if indices.len() != views.len() {
            refuse!(
                "it gave {} actions for {} observations; give one for each",
                indices.len(),
                views.len()
            );
        }
        Ok(indices)
    }
}

impl Agent for SeatedPolicy {
    fn act(&self, views: &[View], _seeds: &[Seed]) -> std::result::Result<Vec<Action>, AgentError> {
        let asked: Vec<&View> = views
            .iter()
            .filter(|view| self.pass(view).is_none())
            .collect();
        let mut answers = Vec::new().into_iter();
        if !asked.is_empty() {
            answers = self.call(&asked)?.into_iter();
        }

        let mut actions = Vec::with_capacity(views.len());
        for view in views {
            let action = match self.pass(view) {
                Some(pass) => pass,
                None => {
                    let index = answers.next().expect("there is one for each view asked");
                    action_at(index, view.seat())?
                }
            };
            actions.push(action);
        }
        Ok(actions)
    }
}
