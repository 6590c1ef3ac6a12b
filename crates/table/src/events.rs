//! Server push: a stream of server-sent events, each of which is the table's whole state.

use std::{convert::Infallible, net::IpAddr, sync::Arc};

use axum::{
    http::StatusCode,
    response::{IntoResponse, Sse, sse::Event},
};
use futures_util::stream;
use tokio::time::{Instant, timeout_at};
use zugzwang_room::{Code, Refusal, json::text};

use crate::{backend::Caller, lock, reply::Refused, services::Services, workers::briefly};

pub(crate) async fn stream(caller: Caller) -> Result<impl IntoResponse, Refused> {
    let heartbeat = caller.tables.services.limits.heartbeat;
    let counted = count_in(&caller.tables.services, caller.client.address)?;
    let subscription = briefly(move || {
        let live = caller.table()?;
        let subscription = live.subscribe(caller.client.tokens[..].into())?;
        live.welcome_back(&caller.client.tokens)?;
        Ok(subscription)
    });

    // The page answers each heartbeat, so unlike axum's own they come however busy the table is.
    let start = (subscription.await?, Instant::now() + heartbeat, counted);
    let events = stream::unfold(start, move |(mut subscription, due, counted)| async move {
        let (event, due) = if Instant::now() < due
            && let Ok(state) = timeout_at(due, subscription.next_state()).await
        {
            (Event::default().data(text(&state?)), due)
        } else {
            (
                Event::default().comment("heartbeat"),
                Instant::now() + heartbeat,
            )
        };
        Some((Ok::<_, Infallible>(event), (subscription, due, counted)))
    });
    // nginx would otherwise hold events back until it had a buffer full.
    Ok(([("x-accel-buffering", "no")], Sse::new(events)))
}

/// The page's answer to a heartbeat.
pub(crate) async fn here(caller: Caller) -> Result<StatusCode, Refused> {
    briefly(move || caller.table()?.welcome_back(&caller.client.tokens)).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Counts one more stream from `address`, for as long as the result is kept.
fn count_in(services: &Services, address: IpAddr) -> Result<Arc<IpAddr>, Refusal> {
    let mut streams = lock(&services.streams);
    streams.retain(|stream| Arc::strong_count(stream) > 1);
    let from_there = streams.iter().filter(|stream| ***stream == address).count();
    let limits = &services.limits;
    if from_there >= limits.streams_per_address || streams.len() >= limits.streams {
        let message = "the server has all the clients that it can take; try again later";
        return Err(Refusal::new(Code::Busy, message));
    }
    let counted = Arc::new(address);
    streams.push(counted.clone());
    Ok(counted)
}
