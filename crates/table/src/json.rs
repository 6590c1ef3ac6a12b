//! JSON bodies, in and out.

use axum::{
    body::Bytes,
    extract::{FromRequest, Request},
    http::header::CONTENT_TYPE,
    response::{IntoResponse, Response},
};
use serde::{Serialize, de::DeserializeOwned};
use zugzwang_files::{InputError, input::from_json};

use crate::refusal::Refusal;

/// Like axum's own `Json`, but it reads as every other door does, and refuses in the same words.
pub(crate) struct Json<T>(pub T);

impl<T: DeserializeOwned, S: Send + Sync> FromRequest<S> for Json<T> {
    type Rejection = Refusal;

    async fn from_request(request: Request, state: &S) -> Result<Self, Refusal> {
        let body = Bytes::from_request(request, state).await?;
        let text =
            str::from_utf8(&body).map_err(|_| InputError::new("the request is not UTF-8"))?;
        Ok(Self(from_json(text)?))
    }
}

impl<T: Serialize> IntoResponse for Json<T> {
    fn into_response(self) -> Response {
        let body = serde_json::to_string(&self.0).expect("a payload has only text for keys");
        ([(CONTENT_TYPE, "application/json")], body).into_response()
    }
}
