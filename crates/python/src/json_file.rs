//! Files of JSON objects, such as records.

use std::path::PathBuf;

use pyo3::prelude::*;
use zugzwang_files::{
    InputError,
    input::{self, JsonObjects},
};

use crate::errors::{self, Result};

/// What a function returned for one object, or else raised.
type Returned = PyResult<Py<PyAny>>;

/// What a function makes of the text of each object in a file. An `InputError` gets the line's number.
#[pyclass(module = "zugzwang._native")]
pub(crate) struct JsonFile(Box<dyn Iterator<Item = Result<Returned, InputError>> + Send + Sync>);

#[pymethods]
impl JsonFile {
    #[new]
    fn new(path: PathBuf, read: Py<PyAny>) -> Result<Self> {
        let parse = move |text: &str| {
            Python::attach(|py| match read.call1(py, (text,)) {
                Err(error) if error.is_instance_of::<errors::InputError>(py) => {
                    Err(InputError::new(error.value(py)))
                }
                returned => Ok(returned),
            })
        };
        let objects = JsonObjects::new(input::open(&path)?);
        let name = path.display().to_string();
        Ok(Self(Box::new(objects.parsed(name, parse))))
    }

    fn __iter__(this: PyRef<'_, Self>) -> PyRef<'_, Self> {
        this
    }

    fn __next__(&mut self) -> Result<Option<Py<PyAny>>> {
        Ok(self.0.next().transpose()?.transpose()?)
    }
}
