//! Actions as Python gives and gets them.

use numpy::PyReadonlyArray1;
use pyo3::prelude::*;
use zugzwang_env::{Action, View};
use zugzwang_files::{InputError, refuse};

/// An action's index, or a remark's token. A false hand has only its token.
#[derive(Clone, Debug, FromPyObject, IntoPyObject)]
pub(crate) enum Spelled {
    Index(i64),
    Token(String),
}

impl Spelled {
    /// `action` by its index if it has one, and else by its token.
    pub(crate) fn of(action: Action, view: &View) -> Self {
        match view.index_of(action) {
            Some(index) => Self::Index(index as i64),
            None => Self::Token(action.to_string()),
        }
    }

    /// The action that it stands for at `view`, legal or not.
    pub(crate) fn action(&self, view: &View) -> Result<Action, InputError> {
        match *self {
            Self::Token(ref token) => match token.parse() {
                Ok(remark) => Ok(Action::Say(Some(remark))),
                Err(error) => refuse!("{error}; all other actions are ints"),
            },
            Self::Index(index) => match usize::try_from(index).map(|index| view.action(index)) {
                Ok(Some(action)) => Ok(action),
                _ => refuse!("{index} is not an action; pick one that the mask allows"),
            },
        }
    }
}

/// An action for each of several games.
#[derive(FromPyObject)]
pub(crate) enum SpelledRows<'py> {
    Indices(PyReadonlyArray1<'py, i64>),
    WithTokens(Vec<Spelled>),
}

impl SpelledRows<'_> {
    /// The indices, if there is no token and nothing negative among them.
    pub(crate) fn plain_indices(&self) -> Option<Vec<usize>> {
        let Self::Indices(rows) = self else {
            return None;
        };
        let rows = rows.as_array();
        let are_plain = rows.iter().all(|&index| index >= 0);
        are_plain.then(|| rows.iter().map(|&index| index as usize).collect())
    }

    /// The actions that they stand for, one at each of `views`.
    pub(crate) fn actions(
        self,
        views: impl ExactSizeIterator<Item = View>,
    ) -> Result<Vec<Action>, InputError> {
        let spelled = match self {
            Self::Indices(rows) => rows
                .as_array()
                .iter()
                .copied()
                .map(Spelled::Index)
                .collect(),
            Self::WithTokens(rows) => rows,
        };
        let (given, wanted) = (spelled.len(), views.len());
        if given != wanted {
            refuse!("there are {given} actions for {wanted} games; give one for each");
        }
        let at_row = |(row, view): (usize, View)| {
            let action = spelled[row].action(&view);
            action.map_err(|error| error.at(format_args!("game {row}")))
        };
        views.enumerate().map(at_row).collect()
    }
}
