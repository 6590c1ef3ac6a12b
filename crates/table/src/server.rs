use std::{
    io,
    net::{Ipv4Addr, SocketAddr, TcpListener},
    sync::{Arc, Mutex, PoisonError},
};

use axum::{
    Router,
    body::to_bytes,
    extract::{Request, State},
    http::{Method, StatusCode, header::CONTENT_TYPE},
    middleware,
    response::Response,
    routing::get,
};
use zugzwang_agent::Player;
use zugzwang_env::Seed;
use zugzwang_files::{InputError, input::MAX_JSON_BYTES};

use crate::{
    guard::guard,
    refusal::{Refusal, Reply, respond},
    room::Room,
};

const SCRIPT: &str = "text/javascript; charset=utf-8";
const FILES: [(&str, &str, &str); 8] = [
    (
        "/",
        "text/html; charset=utf-8",
        include_str!("../page/index.html"),
    ),
    (
        "/table.css",
        "text/css; charset=utf-8",
        include_str!("../page/table.css"),
    ),
    ("/main.js", SCRIPT, include_str!("../page/main.js")),
    ("/api.js", SCRIPT, include_str!("../page/api.js")),
    ("/chart.js", SCRIPT, include_str!("../page/chart.js")),
    ("/dom.js", SCRIPT, include_str!("../page/dom.js")),
    ("/felt.js", SCRIPT, include_str!("../page/felt.js")),
    ("/reveal.js", SCRIPT, include_str!("../page/reveal.js")),
];

/// The table's server, listening on 127.0.0.1.
pub struct Server {
    listener: TcpListener,
    address: SocketAddr,
    room: Room,
}

impl Server {
    /// Listens on `port`, or on a free one for 0, and seats three copies of `opponent`.
    /// The deals come from `seed`, or else from the system.
    ///
    /// # Errors
    /// If the port is taken.
    pub fn bind(opponent: Player, port: u16, seed: Option<Seed>) -> io::Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
        let room = Room::new(opponent, seed).map_err(io::Error::other)?;
        Ok(Self {
            address: listener.local_addr()?,
            listener,
            room,
        })
    }

    /// Where it listens.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Serves until the process ends.
    ///
    /// # Errors
    /// If the system refuses the socket.
    pub fn run(self) -> io::Result<()> {
        let mut routes = Router::new().fallback(api);
        for (path, kind, content) in FILES {
            routes = routes.route(path, get(([(CONTENT_TYPE, kind)], content)));
        }
        let routes = routes.with_state(Arc::new(Mutex::new(self.room)));
        let routes = routes.layer(middleware::from_fn_with_state(self.address.port(), guard));
        self.listener.set_nonblocking(true)?;
        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .build()?;
        runtime.block_on(async {
            axum::serve(tokio::net::TcpListener::from_std(self.listener)?, routes).await
        })
    }
}

async fn api(State(room): State<Arc<Mutex<Room>>>, request: Request) -> Response {
    let (head, body) = request.into_parts();
    let too_large = |_| {
        Refusal(
            StatusCode::PAYLOAD_TOO_LARGE,
            "the request is over the limit of 1 MiB".into(),
        )
    };
    respond(
        to_bytes(body, MAX_JSON_BYTES)
            .await
            .map_err(too_large)
            .and_then(|body| {
                route(
                    &mut room.lock().unwrap_or_else(PoisonError::into_inner),
                    &head.method,
                    head.uri.path(),
                    &body,
                )
            }),
    )
}

fn route(room: &mut Room, method: &Method, path: &str, body: &[u8]) -> Reply {
    let text = || str::from_utf8(body).map_err(|_| InputError::new("the request is not UTF-8"));
    match (
        method.as_str(),
        &path.split('/').skip(1).collect::<Vec<_>>()[..],
    ) {
        ("POST", ["api", "games"]) => room.sit_down(text()?),
        ("GET", ["api", "games", id]) => room.scene(id),
        ("GET", ["api", "games", id, "hint"]) => room.hint(id, None),
        ("GET", ["api", "games", id, "hint", objective]) => room.hint(id, Some(objective.parse()?)),
        ("POST", ["api", "games", id, "turn"]) => room.take_turn(id, text()?),
        ("POST", ["api", "games", id, "deal"]) => room.deal(id, text()?),
        ("POST", ["api", "reveal", seat]) => room.reveal(seat.parse()?, body),
        _ => Err(Refusal(
            StatusCode::NOT_FOUND,
            "there is no such page; the table is at /".into(),
        )),
    }
}
