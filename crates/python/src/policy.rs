//! A Python function as a player.

use std::sync::Arc;

use numpy::IntoPyArray;
use pyo3::prelude::*;
use zugzwang_agent::{Agent, AgentError, Decision};
use zugzwang_env::{Action, Step, View, Widths};
use zugzwang_files::refuse;

use crate::{actions::SpelledRows, errors, observations};

/// A function from observations and masks to actions.
#[pyclass(frozen, module = "zugzwang._native")]
#[derive(Clone)]
pub(crate) struct Policy {
    function: Arc<Py<PyAny>>,
    pub name: String,
    /// The widths that it asked for, or else those of its table once it has one.
    widths: Option<Widths>,
}

#[pymethods]
impl Policy {
    #[new]
    fn new(function: Py<PyAny>, name: String, inputs: Option<usize>) -> errors::Result<Self> {
        let has_inputs = |widths: &Widths| Some(widths.inputs) == inputs;
        let widths = Widths::ALL.into_iter().find(has_inputs);
        if let (Some(inputs), None) = (inputs, widths) {
            let known = Widths::ALL.map(|widths| widths.inputs);
            refuse!("inputs is {inputs}; give one of {known:?}");
        }
        let function = Arc::new(function);
        Ok(Self {
            function,
            name,
            widths,
        })
    }
}

impl Policy {
    /// The policy at a table. Unless it asked for other widths, it gets those of the table.
    pub(crate) fn seated(&self, table: Widths) -> Self {
        let mut seated = self.clone();
        seated.widths.get_or_insert(table);
        seated
    }

    /// Calls the function once, for all of `views`.
    fn call(&self, views: &[View]) -> Result<Vec<Action>, AgentError> {
        if views.is_empty() {
            return Ok(Vec::new());
        }
        let (observations, masks) =
            observations::of_views(views, self.widths.unwrap_or(Widths::FULL));
        Python::attach(|py| {
            let arguments = (observations.into_pyarray(py), masks.into_pyarray(py));
            let answer = self.function.bind(py).call1(arguments)?;
            let answer: SpelledRows = answer.extract()?;
            Ok(answer.actions(views.iter().copied())?)
        })
    }
}

impl Agent for Policy {
    fn act(&self, decisions: &[Decision]) -> Result<Vec<Action>, AgentError> {
        // One that has actions only for cards passes at the other steps.
        let is_asked =
            |view: &View| self.widths != Some(Widths::PLAIN) || view.step() == Some(Step::Card);
        let views = decisions.iter().map(|decision| decision.view);
        let mut answers = self
            .call(&Vec::from_iter(views.filter(is_asked)))?
            .into_iter();
        let action = |decision: &Decision| {
            if is_asked(&decision.view) {
                answers.next()
            } else {
                decision.pass()
            }
        };
        Ok(decisions.iter().filter_map(action).collect())
    }
}
