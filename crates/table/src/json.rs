//! Bodies, in and out.

use axum::{
    body::{self, Body, Bytes},
    extract::{FromRequest, Request},
    http::header::CONTENT_TYPE,
    response::{IntoResponse, Response},
};
use serde::{Serialize, de::DeserializeOwned};
use zugzwang_files::input::explain;

use crate::{
    limits::MAX_BODY,
    refusal::{Code, Refusal},
};

/// Like axum's own `Json`, but it refuses in the words of every other door. Unlike those, it keeps
/// the case of letters, for names and chat.
pub(crate) struct Json<T>(pub T);

impl<T: DeserializeOwned, S: Send + Sync> FromRequest<S> for Json<T> {
    type Rejection = Refusal;

    async fn from_request(request: Request, _: &S) -> Result<Self, Refusal> {
        let body = read(request.into_body(), MAX_BODY).await?;
        match serde_json::from_slice(&body) {
            Ok(value) => Ok(Self(value)),
            Err(error) => {
                let message = error.to_string();
                let (cause, _place) = message.rsplit_once(" at line ").unwrap_or((&message, ""));
                Err(explain(cause).at("the request").into())
            }
        }
    }
}

impl<T: Serialize> IntoResponse for Json<T> {
    fn into_response(self) -> Response {
        ([(CONTENT_TYPE, "application/json")], to_text(&self.0)).into_response()
    }
}

pub(crate) fn to_text(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("a payload has only text for keys")
}

pub(crate) async fn read(body: Body, limit: usize) -> Result<Bytes, Refusal> {
    // The only other failure is a broken connection, and then nobody reads the reason.
    body::to_bytes(body, limit).await.map_err(|_| {
        let size = match limit >> 20 {
            0 => format!("{} KiB", limit >> 10),
            mebibytes => format!("{mebibytes} MiB"),
        };
        Refusal::new(
            Code::TooBig,
            format!("that is over the limit of {size}; send less"),
        )
    })
}
