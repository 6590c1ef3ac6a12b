//! Zugzwang in WebAssembly, for the npm package in `package` and the table with no server in `site`.
//!
//! JavaScript writes a request into memory as JSON, and reads a reply. The module imports nothing,
//! so any Rust that has the target can build it. `package/engine.js` is the other side.

#[allow(unsafe_code)]
mod exports;
mod objects;
mod site;
mod stored;

use serde::Deserialize;
use serde_json::json;
use zugzwang_files::InputError;
use zugzwang_room::json::Arguments;

#[derive(Deserialize)]
struct Request {
    /// A call of a room or a bot, or `site` for a request of the table's page.
    method: String,
    arguments: Arguments,
}

/// The reply to one request: `{"value": …}`, or `{"error": "…"}` if it was refused.
fn reply(request: &[u8]) -> String {
    match answer(request) {
        Ok(value) => format!(r#"{{"value":{value}}}"#),
        Err(error) => json!({"error": error.to_string()}).to_string(),
    }
}

fn answer(request: &[u8]) -> Result<String, InputError> {
    let request: Request = serde_json::from_slice(request).map_err(InputError::new)?;
    match request.method.as_str() {
        "site" => site::answer(&request.arguments),
        method => objects::answer(method, &request.arguments),
    }
}
