//! Keeps other sites out: a page elsewhere can reach loopback through the person's own browser.

use axum::{
    extract::{Request, State},
    http::{HeaderMap, HeaderValue, StatusCode, header},
    middleware::Next,
    response::{IntoResponse, Response},
};

use crate::refusal::Refusal;

const POLICY: &str =
    "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'; base-uri 'none'";

pub(crate) async fn guard(State(port): State<u16>, request: Request, next: Next) -> Response {
    let mut response = if is_from_our_page(request.headers(), port) {
        next.run(request).await
    } else {
        let message =
            format!("the Host or Origin is not this table's; open http://127.0.0.1:{port}/");
        Refusal::new(StatusCode::FORBIDDEN, message).into_response()
    };
    for (name, value) in [
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::CACHE_CONTROL, "no-store"),
    ] {
        let value = HeaderValue::from_static(value);
        response.headers_mut().insert(name, value);
    }
    response
}

fn is_from_our_page(headers: &HeaderMap, port: u16) -> bool {
    let text_of = |name| {
        let value: &HeaderValue = headers.get(name)?;
        Some(value.to_str().unwrap_or_default())
    };
    let host_is_ours = text_of(header::HOST).is_some_and(|host| is_our_address(host, port));
    // A browser leaves the origin out when it only reads from the page's own site.
    let origin_is_ours = text_of(header::ORIGIN).is_none_or(|origin| {
        let address = origin.strip_prefix("http://");
        address.is_some_and(|address| is_our_address(address, port))
    });
    host_is_ours && origin_is_ours
}

fn is_our_address(address: &str, our_port: u16) -> bool {
    let (name, port) = address.rsplit_once(':').unwrap_or((address, "80"));
    let is_loopback = name == "127.0.0.1" || name.eq_ignore_ascii_case("localhost");
    is_loopback && port.parse() == Ok(our_port)
}
