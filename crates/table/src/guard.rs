//! Keeps other sites out: a page elsewhere can reach loopback through the person's own browser.

use axum::{
    extract::{Request, State},
    http::{HeaderValue, StatusCode, header},
    middleware::Next,
    response::Response,
};

use crate::refusal::{Refusal, respond};

const POLICY: &str =
    "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'; base-uri 'none'";

pub(crate) async fn guard(State(port): State<u16>, request: Request, next: Next) -> Response {
    let is_ours = |scheme: &str, value: &HeaderValue| {
        let host = value
            .to_str()
            .ok()
            .and_then(|value| value.strip_prefix(scheme))
            .unwrap_or_default();
        let (name, given) = host.rsplit_once(':').unwrap_or((host, "80"));
        (name == "127.0.0.1" || name.eq_ignore_ascii_case("localhost")) && given.parse() == Ok(port)
    };
    let (host, origin) = (
        request.headers().get(header::HOST),
        request.headers().get(header::ORIGIN),
    );
    let mut response = if host.is_some_and(|host| is_ours("", host))
        && origin.is_none_or(|origin| is_ours("http://", origin))
    {
        next.run(request).await
    } else {
        let message =
            format!("the Host or Origin is not this table's; open http://127.0.0.1:{port}/");
        respond(Err(Refusal(StatusCode::FORBIDDEN, message)))
    };
    for (name, value) in [
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::CACHE_CONTROL, "no-store"),
    ] {
        response
            .headers_mut()
            .insert(name, HeaderValue::from_static(value));
    }
    response
}
