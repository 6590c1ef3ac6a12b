//! Server push: a stream of server-sent events, each of which is the table's whole state.

use std::{
    collections::HashMap,
    convert::Infallible,
    net::IpAddr,
    sync::{Arc, Mutex},
    time::Duration,
};

use axum::{
    Extension,
    body::Body,
    extract::{Path, State},
    http::StatusCode,
    response::IntoResponse,
};
use futures_util::stream;
use tokio::time::{Instant, timeout_at};

use super::{Id, TheClient, TheLobby};
use crate::{
    json::to_text,
    live_table::Subscription,
    lobby::Lobby,
    lock,
    refusal::{Code, Refusal},
    workers::briefly,
};

/// The open streams from each address.
#[derive(Default)]
pub(crate) struct StreamCounts(Mutex<HashMap<IpAddr, usize>>);

/// One stream's place in the counts, which it gives up when it is dropped.
struct Counted {
    lobby: Arc<Lobby>,
    address: IpAddr,
}

impl Counted {
    fn new(lobby: Arc<Lobby>, address: IpAddr) -> Result<Self, Refusal> {
        let limits = lobby.services.limits;
        let mut counts = lock(&lobby.streams.0);
        let from_there = counts.get(&address).copied().unwrap_or(0);
        if from_there >= limits.streams_per_address
            || counts.values().sum::<usize>() >= limits.streams
        {
            let message = "the server has all the clients that it can take; try again later";
            return Err(Refusal::new(Code::Busy, message));
        }
        counts.insert(address, from_there + 1);
        drop(counts);
        Ok(Self { lobby, address })
    }
}

impl Drop for Counted {
    fn drop(&mut self) {
        let mut counts = lock(&self.lobby.streams.0);
        if let Some(count) = counts.remove(&self.address).filter(|&count| count > 1) {
            counts.insert(self.address, count - 1);
        }
    }
}

struct Events {
    subscription: Subscription,
    heartbeat: Duration,
    next_heartbeat: Instant,
    _counted: Counted,
}

impl Events {
    /// Heartbeats come however busy the table is, since the page answers each.
    async fn next(&mut self) -> Option<String> {
        if Instant::now() < self.next_heartbeat {
            let state = timeout_at(self.next_heartbeat, self.subscription.next_state()).await;
            if let Ok(state) = state {
                return Some(format!("data: {}\n\n", to_text(&state?)));
            }
        }
        self.next_heartbeat = Instant::now() + self.heartbeat;
        Some(": heartbeat\n\n".into())
    }
}

pub(super) async fn stream(
    State(lobby): TheLobby,
    Extension(client): TheClient,
    id: Id,
) -> Result<impl IntoResponse, Refusal> {
    let Path(id) = id?;
    let heartbeat = lobby.services.limits.heartbeat;
    let counted = Counted::new(lobby.clone(), client.address)?;
    let subscription = briefly(move || {
        let live = lobby.find(&id)?;
        let subscription = live.subscribe(client.tokens.clone())?;
        live.welcome_back(&client.tokens)?;
        Ok(subscription)
    });
    let events = Events {
        subscription: subscription.await?,
        heartbeat,
        next_heartbeat: Instant::now() + heartbeat,
        _counted: counted,
    };
    let events = stream::unfold(events, |mut events| async move {
        let event = events.next().await?;
        Some((Ok::<_, Infallible>(event), events))
    });
    // nginx would otherwise hold events back until it had a buffer full.
    let headers = [
        ("content-type", "text/event-stream"),
        ("x-accel-buffering", "no"),
    ];
    Ok((headers, Body::from_stream(events)))
}

/// The page's answer to a heartbeat.
pub(super) async fn here(
    State(lobby): TheLobby,
    Extension(client): TheClient,
    id: Id,
) -> Result<StatusCode, Refusal> {
    let Path(id) = id?;
    briefly(move || lobby.find(&id)?.welcome_back(&client.tokens)).await?;
    Ok(StatusCode::NO_CONTENT)
}
