use std::{
    io,
    net::{IpAddr, Ipv4Addr, SocketAddr, TcpListener},
    path::PathBuf,
    sync::Arc,
    thread,
    time::Duration,
};

use axum::{Router, middleware};
use zugzwang_agent::Player;
use zugzwang_env::{Seed, Vocabulary};
use zugzwang_files::InputError;
use zugzwang_room::party::Roster;

use crate::{
    Limits, PublicUrl, api, connections, guard::guard, lobby::Lobby, page, services::Services,
    site::Site, store::Store,
};

/// How often the server looks for people who have gone, and brings the data file up to date.
const UPKEEP: Duration = Duration::from_millis(500);
/// Threads for changes to tables. They all take turns at one data file, so more would only wait.
const WRITERS: usize = 8;

/// How a [`Server`] is set up. By default it is on a free port of 127.0.0.1, and keeps nothing.
///
/// ```
/// let mut options = zugzwang_table::Options::default();
/// options.public_url = Some("https://example.com/cards/".parse()?);
/// let server = zugzwang_table::Server::start(options)?;
/// assert_eq!(server.shared_url().as_deref(), Some("https://example.com/cards/"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// The address to listen on.
    pub host: IpAddr,
    /// The port, or 0 for a free one.
    pub port: u16,
    /// The address that people use, where it is not the one listened on.
    pub public_url: Option<PublicUrl>,
    /// The SQLite file that keeps tables and finished games. Without one they end with the process.
    pub data: Option<PathBuf>,
    /// The default opponent. Without one, the opponents are characters drawn in secret.
    pub opponent: Option<Player>,
    /// The remarks that may be made at new tables. Vocabulary 2 by default.
    pub vocabulary: Vocabulary,
    /// Where the deals come from. Without one, each is drawn from the system.
    pub seed: Option<Seed>,
    /// Is told of each failure that only whoever runs the server can mend, such as a full disk.
    pub report: fn(&str),
    #[doc(hidden)]
    pub limits: Limits,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            host: Ipv4Addr::LOCALHOST.into(),
            port: 0,
            public_url: None,
            data: None,
            opponent: None,
            vocabulary: zugzwang_room::Options::default().vocabulary,
            seed: None,
            report: |_| {},
            limits: Limits::default(),
        }
    }
}

/// Why a server could not start.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum StartError {
    /// The system refused the address.
    #[error("{0}")]
    Listen(io::Error),
    /// The data file cannot be used. It is left as it was.
    #[error("{0}")]
    Data(InputError),
}

/// The table's server.
pub struct Server {
    listener: TcpListener,
    site: Site,
    roster: Roster,
    store: Arc<Store>,
    report: fn(&str),
    seed: Option<Seed>,
    limits: Limits,
}

impl Server {
    /// Listens on `port` of 127.0.0.1, or on a free one for 0, and seats three copies of `opponent`.
    /// The deals come from `seed`, or else from the system. It keeps its tables in memory.
    ///
    /// # Errors
    /// If the port is taken.
    pub fn bind(opponent: Player, port: u16, seed: Option<Seed>) -> io::Result<Self> {
        let options = Options {
            port,
            opponent: Some(opponent),
            seed,
            ..Options::default()
        };
        Self::start(options).map_err(|error| match error {
            StartError::Listen(error) => error,
            other => io::Error::other(other),
        })
    }

    /// Listens, and opens the data file, as `options` say.
    ///
    /// # Errors
    /// If the address is taken or is not this machine's, or the data file cannot be used.
    pub fn start(options: Options) -> Result<Self, StartError> {
        let listener =
            TcpListener::bind((options.host, options.port)).map_err(StartError::Listen)?;
        let address = listener.local_addr().map_err(StartError::Listen)?;
        let store = Store::open(options.data.as_deref(), options.limits, options.report);
        Ok(Self {
            listener,
            site: Site::new(address, options.public_url),
            roster: Roster::new(options.opponent, options.vocabulary),
            store: Arc::new(store.map_err(StartError::Data)?),
            report: options.report,
            seed: options.seed,
            limits: options.limits,
        })
    }

    /// Where it listens.
    pub fn address(&self) -> SocketAddr {
        self.site.listening()
    }

    /// The page's address, for a browser on this machine.
    pub fn local_url(&self) -> String {
        self.site.local_url()
    }

    /// The page's address for other devices; `None` if they cannot reach it.
    pub fn shared_url(&self) -> Option<String> {
        self.site.shared_url()
    }

    /// What the opponent is asked to do at this table and cannot, a sentence each.
    #[doc(hidden)]
    pub fn warnings(&self) -> Vec<String> {
        self.roster.warnings()
    }

    /// A function to call before the process ends. It leaves everything in the one data file, and
    /// the server takes no move after it.
    pub fn closer(&self) -> impl FnOnce() + Send + use<> {
        let store = self.store.clone();
        move || store.close()
    }

    /// Serves until the process ends.
    ///
    /// # Errors
    /// If the system refuses the socket or a thread.
    pub fn run(self) -> io::Result<()> {
        let services = Services::new(self.roster, self.store, self.report, self.site, self.limits)?;
        let lobby = Arc::new(Lobby::new(services, self.seed));
        let routes = routes(lobby.clone());
        thread::Builder::new()
            .name("upkeep".into())
            .spawn(move || {
                loop {
                    thread::sleep(UPKEEP);
                    lobby.keep_up();
                }
            })?;

        self.listener.set_nonblocking(true)?;
        let runtime = tokio::runtime::Builder::new_current_thread()
            .max_blocking_threads(WRITERS)
            .enable_all()
            .build()?;
        runtime.block_on(async {
            let listener = tokio::net::TcpListener::from_std(self.listener)?;
            connections::accept(listener, routes, self.limits).await;
            Ok(())
        })
    }
}

fn routes(lobby: Arc<Lobby>) -> Router {
    let own = page::routes().merge(api::routes(lobby.clone()));
    let mut routes = own.clone().fallback(api::no_such_page);
    let prefix = lobby.services.site.prefix();
    if !prefix.is_empty() {
        // With the slash, the page is at `/cards/`, where its relative links work.
        let prefixed = Router::new().nest(&format!("{prefix}/"), own);
        routes = prefixed.fallback_service(routes);
    }
    routes.layer(middleware::from_fn_with_state(lobby, guard))
}
