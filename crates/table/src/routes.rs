//! What is at each address. A request of [`api`] is posted to its name, under its table if it has one.

use std::{error::Error, sync::Arc};

use axum::{
    Router,
    body::{self, Body, Bytes},
    http::header::CONTENT_TYPE,
    middleware,
    response::{IntoResponse, Response},
    routing::{get, post},
};
use http_body_util::LengthLimitError;
use qrcode::{QrCode, render::svg};
use tokio::{sync::Semaphore, time::timeout};
use zugzwang_room::{Code, Refusal, api};

use crate::{
    backend::Caller,
    events,
    guard::guard,
    limits::{MAX_BODY, MAX_FILE},
    lock, page,
    reply::{Refused, json, no_such_page},
    tables::Tables,
    workers::briefly,
};

const REVIEWS_KEPT: usize = 64;

/// Files are large, so only a few are taken in at once.
static UPLOADS: Semaphore = Semaphore::const_new(4);

pub(crate) fn routes(tables: Arc<Tables>) -> Router {
    let own = Router::new()
        .route("/", get(page::file))
        .route("/{*file}", get(page::file))
        .route("/api/{name}", post(ask))
        .route("/api/tables/{id}/{name}", post(ask))
        .route("/api/tables/{id}/events", get(events::stream))
        .route("/api/tables/{id}/here", post(events::here))
        .route("/api/tables/{id}/qr.svg", get(qr_code))
        .method_not_allowed_fallback(no_such_page)
        .with_state(tables.clone());
    let routes = match tables.services.site.prefix() {
        "" => own,
        // With the slash, the page is at `/cards/`, where its relative links work.
        prefix => Router::new()
            .nest(&format!("{prefix}/"), own.clone())
            .fallback_service(own),
    };
    routes.layer(middleware::from_fn_with_state(tables, guard))
}

async fn ask(mut caller: Caller, body: Body) -> Result<Response, Refused> {
    let services = caller.tables.services.clone();
    let name = caller.address.name.clone();
    let (limit, _upload) = if name == "records" {
        let busy = "the server is busy with other files; try again in a moment";
        let upload = UPLOADS
            .try_acquire()
            .map_err(|_| Refusal::new(Code::Busy, busy))?;
        (MAX_FILE, Some(upload))
    } else {
        (MAX_BODY, None)
    };
    let late = |_| Refusal::new(Code::BadInput, "the request took too long to arrive");
    let body = timeout(services.limits.patience, read(body, limit))
        .await
        .map_err(late)??;

    // The latest reviews are kept, so that a reload does not search again.
    let is_review = name == "review";
    let is_same = |(asked, _): &&(Bytes, String)| is_review && *asked == body;
    if let Some((_, reply)) = lock(&services.reviews).iter().find(is_same) {
        return Ok(json(reply.clone()));
    }
    let is_slow = api::is_slow(&name);
    let answer = move || {
        let reply = api::answer(&mut caller, &name, &body)?;
        if is_review {
            let mut reviews = lock(&caller.tables.services.reviews);
            reviews.truncate(REVIEWS_KEPT - 1);
            // A copy, or it would hold on to the whole buffer of its connection.
            reviews.push_front((Bytes::copy_from_slice(&body), reply.clone()));
        }
        Ok(json(reply))
    };
    if is_slow {
        return Ok(services.advisers.run(answer).await?);
    }
    Ok(briefly(answer).await?)
}

async fn read(body: Body, limit: usize) -> Result<Bytes, Refusal> {
    body::to_bytes(body, limit).await.map_err(|error| {
        if !error
            .source()
            .is_some_and(<dyn Error>::is::<LengthLimitError>)
        {
            return Refusal::new(Code::BadInput, "the request broke off before its end");
        }
        let size = match limit >> 20 {
            0 => format!("{} KiB", limit >> 10),
            mebibytes => format!("{mebibytes} MiB"),
        };
        let message = format!("that is over the limit of {size}; send less");
        Refusal::new(Code::TooBig, message)
    })
}

async fn qr_code(caller: Caller) -> Result<impl IntoResponse, Refused> {
    let picture = briefly(move || {
        let invitation = caller.table()?.state(&[]).invitation;
        let code = QrCode::new(invitation.url).map_err(Refusal::failed)?;
        Ok(code.render::<svg::Color>().build())
    });
    Ok(([(CONTENT_TYPE, "image/svg+xml")], picture.await?))
}
