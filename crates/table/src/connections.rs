//! Accepts connections. Unlike `axum::serve`, it bounds their number and drops those that say nothing.

use std::{sync::Arc, time::Duration};

use axum::{Router, extract::Request};
use hyper::{
    body::Incoming,
    server::conn::http1,
    service::{Service, service_fn},
};
use hyper_util::{
    rt::{TokioIo, TokioTimer},
    service::TowerToHyperService,
};
use tokio::{
    net::{TcpListener, TcpStream},
    sync::Semaphore,
    time,
};

use crate::{client::Peer, limits::Limits};

/// What one connection may buffer, which also bounds a request's headers.
const BUFFER: usize = 32 << 10;

const FULL: &str = "HTTP/1.1 503 Service Unavailable\r\nConnection: close\r\nRetry-After: 5\r\n\
    Content-Type: application/json\r\n\r\n\
    {\"error\":\"the server has too many connections; try again later\",\"code\":\"busy\"}";

/// Serves `routes` for ever.
pub(crate) async fn accept(listener: TcpListener, routes: Router, limits: Limits) {
    // The usual limit on open files, 256 or 1,024, would be reached first.
    let _ = rlimit::increase_nofile_limit(2 * limits.connections as u64);
    let places = Arc::new(Semaphore::new(limits.connections));
    loop {
        let Ok((socket, peer)) = listener.accept().await else {
            // Out of files, most likely. Some will be closed soon.
            time::sleep(Duration::from_millis(100)).await;
            continue;
        };
        let Ok(place) = places.clone().try_acquire_owned() else {
            turn_away(socket);
            continue;
        };
        let routes = routes.clone();
        tokio::spawn(async move {
            serve(socket, Peer(peer.ip()), routes, limits.patience).await;
            drop(place);
        });
    }
}

fn turn_away(socket: TcpStream) {
    if let Ok(mut socket) = socket.into_std() {
        let _ = std::io::Write::write(&mut socket, FULL.as_bytes());
    }
}

async fn serve(socket: TcpStream, peer: Peer, routes: Router, patience: Duration) {
    // A push is a small write, which must not wait for the last to be acknowledged.
    let _ = socket.set_nodelay(true);
    let routes = TowerToHyperService::new(routes);
    let service = service_fn(move |mut request: Request<Incoming>| {
        request.extensions_mut().insert(peer);
        routes.call(request)
    });
    // An error here is the client's going away, which is nothing to report.
    let _ = http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(patience)
        .max_buf_size(BUFFER)
        .serve_connection(TokioIo::new(socket), service)
        .await;
}
