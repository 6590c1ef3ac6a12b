//! What every request passes first. It keeps out other sites, and whoever asks too often.

use std::sync::Arc;

use axum::{
    extract::{Request, State},
    http::{HeaderMap, HeaderValue, header},
    middleware::Next,
    response::{IntoResponse, Response},
};
use zugzwang_room::{Code, Refusal};

use crate::{
    client::{Client, Peer},
    reply::Refused,
    site::Site,
    tables::Tables,
};

const POLICY: &str =
    "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'; base-uri 'none'";

pub(crate) async fn guard(
    State(tables): State<Arc<Tables>>,
    mut request: Request,
    next: Next,
) -> Response {
    let mut response = match admit(&tables, &request) {
        Ok(client) => {
            request.extensions_mut().insert(client);
            next.run(request).await
        }
        Err(refusal) => Refused(refusal).into_response(),
    };
    for (name, value) in [
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::REFERRER_POLICY, "same-origin"),
        (header::CACHE_CONTROL, "no-store"),
    ] {
        let value = HeaderValue::from_static(value);
        response.headers_mut().insert(name, value);
    }
    response
}

fn admit(tables: &Tables, request: &Request) -> Result<Client, Refusal> {
    let site = &tables.services.site;
    check_site(site, request.headers())?;
    let peer = request.extensions().get::<Peer>();
    let peer = *peer.expect("each connection marks its requests");
    let client = Client::of(peer, request.headers(), site);

    // A seat has an allowance of its own, so a flood from the same network stops no game.
    let Some((_, route)) = request.uri().path().split_once("/api/") else {
        return Ok(client);
    };
    let table = route
        .strip_prefix("tables/")
        .and_then(|rest| rest.split('/').next());
    let rates = &tables.services.rates;
    match table.and_then(|id| tables.live_token(id, &client.tokens)) {
        Some(token) => rates.requests_per_seat.spend(&token)?,
        None => rates.requests_per_address.spend(&client.address)?,
    }
    Ok(client)
}

fn check_site(site: &Site, headers: &HeaderMap) -> Result<(), Refusal> {
    let text_of = |name| {
        let value: &HeaderValue = headers.get(name)?;
        Some(value.to_str().unwrap_or_default())
    };
    let host = text_of(header::HOST).unwrap_or_default();
    if site.accepts(host, text_of(header::ORIGIN)) {
        return Ok(());
    }
    let message = "the Host or Origin is not this table's; open the address that `zugzwang play` \
        printed, or start it with this one as --public-url";
    Err(Refusal::new(Code::Forbidden, message))
}
