//! Zugzwang in WebAssembly, for the npm package in `package` and the table with no server in `site`.
//!
//! JavaScript writes a request into memory as JSON, and reads a reply. The module imports nothing,
//! so any Rust that has the target can build it. `package/engine.js` is the other side.

#[allow(unsafe_code)]
mod exports;
mod objects;
mod table;

use serde::Deserialize;
use serde_json::json;
use zugzwang_files::InputError;
use zugzwang_room::{json::Arguments, party::PartyError};

#[derive(Deserialize)]
struct Request {
    /// What is asked and of whom, such as `room.scene`.
    method: String,
    arguments: Arguments,
}

/// The reply to one request: `{"value": …}`, or `{"error": "…"}` if it was refused.
fn reply(request: &[u8]) -> String {
    match answer(request) {
        Ok(value) => format!(r#"{{"value":{value}}}"#),
        Err(error) => {
            let is_stale = matches!(error, PartyError::Stale(_));
            json!({"error": error.to_string(), "stale": is_stale}).to_string()
        }
    }
}

fn answer(request: &[u8]) -> Result<String, PartyError> {
    let request: Request = serde_json::from_slice(request).map_err(InputError::new)?;
    match request.method.strip_prefix("table.") {
        Some(method) => table::answer(method, &request.arguments),
        None => Ok(objects::answer(&request.method, &request.arguments)?),
    }
}
