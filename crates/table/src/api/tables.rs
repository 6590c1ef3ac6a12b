//! Opening a table, sitting down and playing.

use axum::{
    Extension,
    extract::{Path, State},
    http::header::CONTENT_TYPE,
    response::IntoResponse,
};
use qrcode::{QrCode, render::svg};
use zugzwang_room::party::{Command, Offer};

use super::{Id, Reply, TheClient, TheLobby};
use crate::{
    json::Json,
    live_table::LiveTable,
    payloads::{Admission, OpenRequest, SitRequest, TableState, Ticket},
    refusal::Refusal,
    secret::Digest,
    workers::briefly,
};

pub(super) async fn offer(State(lobby): TheLobby) -> Json<Offer> {
    Json(lobby.services.roster.offer())
}

pub(super) async fn open(
    State(lobby): TheLobby,
    Extension(client): TheClient,
    Json(request): Json<OpenRequest>,
) -> Reply<Admission> {
    lobby.rates.new_tables.spend(client.address)?;
    briefly(move || {
        let (live, tickets) = lobby.open(&request)?;
        Ok(admit(&live, tickets, Vec::new()))
    })
    .await
}

pub(super) async fn state(
    State(lobby): TheLobby,
    Extension(client): TheClient,
    id: Id,
) -> Reply<TableState> {
    let Path(id) = id?;
    briefly(move || Ok(Json(lobby.find(&id)?.state(&client.tokens)))).await
}

pub(super) async fn qr_code(State(lobby): TheLobby, id: Id) -> Result<impl IntoResponse, Refusal> {
    let Path(id) = id?;
    briefly(move || {
        let live = lobby.find(&id)?;
        let invitation = lobby.services.invitations.to(&live.id);
        let code = QrCode::new(invitation.url).map_err(Refusal::failed)?;
        let picture = code.render::<svg::Color>().build();
        Ok(([(CONTENT_TYPE, "image/svg+xml")], picture))
    })
    .await
}

pub(super) async fn sit(
    State(lobby): TheLobby,
    Extension(client): TheClient,
    id: Id,
    Json(request): Json<SitRequest>,
) -> Reply<Admission> {
    let Path(id) = id?;
    briefly(move || {
        let live = lobby.find(&id)?;
        let ticket = live.change(|table| table.sit(&request, &client.tokens))?;
        live.note_life(&[Digest::of(&ticket.token)]);
        Ok(admit(&live, vec![ticket], client.tokens))
    })
    .await
}

pub(super) async fn command(
    State(lobby): TheLobby,
    Extension(client): TheClient,
    id: Id,
    Json(command): Json<Command>,
) -> Reply<TableState> {
    let Path(id) = id?;
    briefly(move || {
        let live = lobby.find(&id)?;
        live.change(|table| {
            // Tokens are checked inside the change, so that none is used after its seat has gone.
            let yours = table.players_of(&client.tokens);
            match &command {
                Command::Chat { player, .. } | Command::Rename { player, .. } => {
                    if let Some(token) = table.token(*player).filter(|_| yours.contains(player)) {
                        lobby.rates.chat.spend(token.clone())?;
                    }
                }
                Command::Deal(_) => {
                    if let Some(seed) = lobby.fresh_seed()? {
                        table.party.reseed(seed);
                    }
                }
                _ => {}
            }
            table.apply(&yours, &command)
        })?;
        live.note_life(&client.tokens);
        Ok(Json(live.state(&client.tokens)))
    })
    .await
}

fn admit(live: &LiveTable, tickets: Vec<Ticket>, mut tokens: Vec<Digest>) -> Json<Admission> {
    tokens.extend(tickets.iter().map(|ticket| Digest::of(&ticket.token)));
    let state = live.state(&tokens);
    Json(Admission { tickets, state })
}
