//! Reading JSON so that an error names the key at fault. Letters keep their case, for names and files.

use base64::{Engine, prelude::BASE64_STANDARD};
use serde::{Deserialize, de::DeserializeOwned};
use serde_json::Value;
use zugzwang_env::Seed;
use zugzwang_files::{InputError, input};

/// The arguments of one call, as a JSON object. One that is left out reads as null.
#[derive(Debug, Default, Deserialize)]
pub struct Arguments(pub Value);

impl Arguments {
    /// The argument called `name`.
    pub fn get<T: DeserializeOwned>(&self, name: &str) -> Result<T, InputError> {
        read(name, &self.0[name])
    }

    /// A whole number. One too large for a JavaScript number comes as text.
    pub fn seed(&self, name: &str) -> Result<Seed, InputError> {
        seed(&self.0[name]).map_err(|error| error.at(name))
    }

    /// Bytes, which JSON carries as base64.
    pub fn bytes(&self, name: &str) -> Result<Vec<u8>, InputError> {
        bytes(&self.get::<String>(name)?).map_err(|error| error.at(name))
    }
}

/// The JSON in `text`, which errors call `name`.
pub fn parse(name: &str, text: &str) -> Result<Value, InputError> {
    serde_json::from_str(text.trim_start_matches('\u{feff}'))
        .map_err(|error| InputError::new(format!("this is not JSON: {error}")).at(name))
}

/// `value` as a `T`. An error names its place, such as `turn.card` for the `name` `turn`.
pub(super) fn read<T: DeserializeOwned>(name: &str, value: &Value) -> Result<T, InputError> {
    serde_path_to_error::deserialize(value).map_err(|error| {
        let cause = input::explain(&error.inner().to_string());
        match error.path().to_string().as_str() {
            "." => cause.at(name),
            path => cause.at(format_args!(
                "{name}.{}",
                input::quoted(path).trim_matches('`')
            )),
        }
    })
}

pub(super) fn seed(value: &Value) -> Result<Seed, InputError> {
    let number = input::deserialize_count(value).map_err(InputError::new)?;
    Ok(Seed::new(number))
}

pub(super) fn bytes(base64: &str) -> Result<Vec<u8>, InputError> {
    BASE64_STANDARD
        .decode(base64.trim())
        .map_err(|_| InputError::new("this is not base64; give the file's bytes, and not its path"))
}
