use std::{
    io,
    net::{Ipv4Addr, SocketAddr, TcpListener},
};

use axum::middleware;
use zugzwang_agent::Player;
use zugzwang_env::Seed;

use crate::{api, guard::guard, lobby::Lobby, offer::Offer, page};

/// The table's server, listening on 127.0.0.1.
pub struct Server {
    listener: TcpListener,
    address: SocketAddr,
    offer: Offer,
    seed: Option<Seed>,
}

impl Server {
    /// Listens on `port`, or on a free one for 0, and seats three copies of `opponent`.
    /// The deals come from `seed`, or else from the system.
    ///
    /// # Errors
    /// If the port is taken.
    pub fn bind(opponent: Player, port: u16, seed: Option<Seed>) -> io::Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
        Ok(Self {
            address: listener.local_addr()?,
            listener,
            offer: Offer::new(opponent).map_err(io::Error::other)?,
            seed,
        })
    }

    /// Where it listens.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// What the opponent is asked to do at this table and cannot, a sentence each.
    #[doc(hidden)]
    pub fn warnings(&self) -> Vec<String> {
        self.offer.warnings()
    }

    /// Serves until the process ends.
    ///
    /// # Errors
    /// If the system refuses the socket.
    pub fn run(self) -> io::Result<()> {
        let routes = page::routes()
            .merge(api::routes(Lobby::new(self.offer, self.seed)))
            .layer(middleware::from_fn_with_state(self.address.port(), guard));
        self.listener.set_nonblocking(true)?;
        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .build()?;
        runtime.block_on(async {
            let listener = tokio::net::TcpListener::from_std(self.listener)?;
            axum::serve(listener, routes).await
        })
    }
}
