//! Warnings that point at the user's own line.

use pyo3::{exceptions::PyUserWarning, prelude::*};

/// Gives each of `messages` as a `UserWarning`.
#[pyfunction]
#[pyo3(signature = (*messages))]
pub(crate) fn warn(py: Python<'_>, messages: Vec<String>) -> PyResult<()> {
    for message in messages {
        let warning = (message, py.get_type::<PyUserWarning>(), users_level(py)?);
        py.import("warnings")?.call_method1("warn", warning)?;
    }
    Ok(())
}

/// The `stacklevel` of the nearest caller outside the package.
fn users_level(py: Python<'_>) -> PyResult<usize> {
    let mut frame = py.import("sys")?.call_method0("_getframe")?;
    let mut level = 1;
    while !frame.is_none() && is_ours(&frame)? {
        frame = frame.getattr("f_back")?;
        level += 1;
    }
    Ok(level)
}

fn is_ours(frame: &Bound<'_, PyAny>) -> PyResult<bool> {
    let globals = frame.getattr("f_globals")?;
    globals
        .call_method1("get", ("__package__",))?
        .eq("zugzwang")
}
