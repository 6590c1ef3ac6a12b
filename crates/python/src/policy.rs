//! A Python function as a player.

use ndarray::Array2;
use numpy::IntoPyArray;
use pyo3::prelude::*;
use zugzwang_agent::{Agent, AgentError};
use zugzwang_env::{Action, Seed, Step, View};
use zugzwang_files::refuse;

use crate::{
    actions::{Spelled, SpelledRows},
    errors::{Raised, Result},
    shape::Shape,
    views::Views,
};

/// A function from observations and masks to actions.
#[pyclass(frozen, module = "zugzwang._native")]
pub(crate) struct Policy {
    function: Py<PyAny>,
    /// The shape that it asked for, if it did.
    shape: Option<Shape>,
}

impl Policy {
    /// The policy at a table. Unless it asked for a width, it gets the one that the table needs.
    pub(crate) fn seated(&self, py: Python<'_>, table: Shape) -> SeatedPolicy {
        SeatedPolicy {
            function: self.function.clone_ref(py),
            shape: self.shape.unwrap_or(table),
        }
    }
}

#[pymethods]
impl Policy {
    #[new]
    fn new(function: Py<PyAny>, inputs: Option<usize>) -> Self {
        let shape = inputs.and_then(Shape::with_inputs);
        Self { function, shape }
    }

    /// The action for each view.
    fn act(&self, py: Python<'_>, views: &Views) -> Result<Vec<Spelled>> {
        let policy = self.seated(py, views.shape);
        views
            .put_to(&policy, views.rows(), 0)
            .map_err(Raised::from_agent)
    }
}

/// A [`Policy`] whose width is settled.
pub(crate) struct SeatedPolicy {
    function: Py<PyAny>,
    pub shape: Shape,
}

impl SeatedPolicy {
    /// What it does unasked at a step that it has no actions for: keep its objective, or silence.
    fn pass(&self, view: &View) -> Option<Action> {
        match view.step()? {
            _ if self.shape != Shape::Plain => None,
            Step::Objective => Some(Action::Hold(view.standing().objective)),
            Step::Card => None,
            Step::Remark => Some(Action::Say(None)),
        }
    }

    /// Calls the function once, for all of `views`.
    fn call(&self, views: &[&View]) -> std::result::Result<Vec<Spelled>, AgentError> {
        let layout = self.shape.layout();
        let inputs = self.shape.inputs();
        let actions = self.shape.actions();
        let mut observations = Array2::<f32>::zeros((views.len(), inputs));
        let mut masks = Array2::from_elem((views.len(), actions), false);
        for (row, view) in views.iter().enumerate() {
            let mut observation = observations.row_mut(row);
            layout
                .observe(view)
                .unpack(observation.as_slice_mut().expect("rows are contiguous"));
            let legal = layout.mask(view);
            for index in 0..actions {
                masks[(row, index)] = legal.contains(index);
            }
        }

        let answers = Python::attach(|py| -> PyResult<Vec<Spelled>> {
            let arguments = (observations.into_pyarray(py), masks.into_pyarray(py));
            let answer = self.function.bind(py).call1(arguments)?;
            Ok(answer.extract::<SpelledRows>()?.into_vec())
        })?;
        if answers.len() != views.len() {
            refuse!(
                "it gave {} actions for {} observations; give one for each",
                answers.len(),
                views.len()
            );
        }
        Ok(answers)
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
                    let answer = answers.next().expect("there is one for each view asked");
                    answer.action(self.shape.layout(), view)?
                }
            };
            actions.push(action);
        }
        Ok(actions)
    }
}
