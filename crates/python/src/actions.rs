//! Actions as Python gives and gets them.

use numpy::PyReadonlyArray1;
use pyo3::prelude::*;
use zugzwang_env::{Action, Layout, Remark, View};
use zugzwang_files::{InputError, refuse};

/// An action's index, or a remark's token. A false hand has only its token.
#[derive(Clone, Debug, FromPyObject, IntoPyObject)]
pub(crate) enum Spelled {
    Index(i64),
    Token(String),
}

impl Spelled {
    /// `action` by its index in `layout` if it has one, and else by its token.
    pub(crate) fn of(action: Action, layout: Layout, view: &View) -> Self {
        match layout.index(action, view) {
            Some(index) => Self::Index(index as i64),
            None => Self::Token(action.to_string()),
        }
    }

    /// The action that it stands for at `view`, legal or not.
    pub(crate) fn action(&self, layout: Layout, view: &View) -> Result<Action, InputError> {
        match self {
            Self::Token(token) => Ok(Action::Say(Some(token.parse()?))),
            Self::Index(index) => {
                if let Ok(index) = usize::try_from(*index)
                    && let Some(action) = layout.action(index, view)
                {
                    return Ok(action);
                }
                refuse!("{index} is not an action; pick one that the mask allows")
            }
        }
    }
}

/// The token of the remark that `text` spells.
#[pyfunction]
pub(crate) fn remark(text: &str) -> crate::errors::Result<String> {
    Ok(text.parse::<Remark>()?.to_string())
}

/// An action for each of several games.
#[derive(FromPyObject)]
pub(crate) enum SpelledRows<'py> {
    Indices(PyReadonlyArray1<'py, i64>),
    WithTokens(Vec<Spelled>),
}

impl SpelledRows<'_> {
    pub(crate) fn into_vec(self) -> Vec<Spelled> {
        match self {
            Self::Indices(indices) => indices
                .as_array()
                .iter()
                .copied()
                .map(Spelled::Index)
                .collect(),
            Self::WithTokens(actions) => actions,
        }
    }
}
