//! Results as Python's dicts and lists.

use pyo3::{prelude::*, sync::PyOnceLock};
use serde::Serialize;

use crate::errors::Result;

/// `value` as `json.loads` reads it from the commands.
///
/// It goes through the text on purpose. A direct conversion would give tuples for arrays, and
/// 0.04699999839 for the `f32` that the commands print as 0.047.
pub(crate) fn to_python<'py>(py: Python<'py>, value: &impl Serialize) -> Result<Bound<'py, PyAny>> {
    static LOADS: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    let text = serde_json::to_string(value).expect("our keys are strings");
    Ok(LOADS.import(py, "json", "loads")?.call1((text,))?)
}
