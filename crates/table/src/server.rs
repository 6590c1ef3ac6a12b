use std::{
    io,
    net::{IpAddr, Ipv4Addr, SocketAddr, TcpListener},
    num::NonZero,
    path::PathBuf,
    sync::Arc,
    thread,
    time::Duration,
};

use zugzwang_agent::Player;
use zugzwang_env::{Seed, Vocabulary};
use zugzwang_files::InputError;
use zugzwang_room::lobby::Roster;

use crate::{
    Limits, PublicUrl, connections, rate::Rates, routes::routes, services::Services, site::Site,
    store::Store, tables::Tables, workers::Workers,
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
    /// How much it takes on.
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
            vocabulary: Vocabulary::default(),
            seed: None,
            report: |_| {},
            limits: Limits::default(),
        }
    }
}

/// Why a server could not start.
#[derive(Debug, thiserror::Error)]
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
    services: Arc<Services>,
    seed: Option<Seed>,
}

impl Server {
    /// Listens, and opens the data file, as `options` say.
    ///
    /// # Errors
    /// If the address is taken or is not this machine's, or the data file cannot be used.
    pub fn start(options: Options) -> Result<Self, StartError> {
        let listener =
            TcpListener::bind((options.host, options.port)).map_err(StartError::Listen)?;
        let address = listener.local_addr().map_err(StartError::Listen)?;
        let limits = options.limits;
        let store = Store::open(options.data.as_deref(), limits, options.report);
        let (bots, advisers) = searching_threads();
        let services = Services {
            roster: Arc::new(Roster::new(options.opponent, options.vocabulary)),
            store: store.map_err(StartError::Data)?,
            report: options.report,
            site: Site::new(address, options.public_url),
            limits,
            rates: Rates::new(&limits),
            streams: Default::default(),
            reviews: Default::default(),
            // A table has at most one bot thinking, so this queue is never full.
            bots: Workers::new(bots, limits.live_tables),
            advisers: Workers::new(advisers, limits.waiting_searches),
        };
        Ok(Self {
            listener,
            services: Arc::new(services),
            seed: options.seed,
        })
    }

    /// Where it listens.
    pub fn address(&self) -> SocketAddr {
        self.services.site.listening
    }

    /// The page's address, for a browser on this machine.
    pub fn local_url(&self) -> String {
        self.services.site.local_url()
    }

    /// The page's address for other devices; `None` if they cannot reach it.
    pub fn shared_url(&self) -> Option<String> {
        self.services.site.shared_url.clone()
    }

    /// What the opponent is asked to do at this table and cannot, a sentence each.
    pub fn warnings(&self) -> Vec<String> {
        self.services.roster.warnings()
    }

    /// A function to call before the process ends. It leaves everything in the one data file, and
    /// the server takes no move after it.
    pub fn closer(&self) -> impl FnOnce() + Send + use<> {
        let services = self.services.clone();
        move || services.store.close()
    }

    /// Serves until the process ends.
    ///
    /// # Errors
    /// If the system refuses the socket or a thread.
    pub fn run(self) -> io::Result<()> {
        let limits = self.services.limits;
        let tables = Arc::new(Tables::new(self.services, self.seed));
        let routes = routes(tables.clone());
        let (bots, advisers) = searching_threads();
        let runtime = tokio::runtime::Builder::new_current_thread()
            .max_blocking_threads(WRITERS + bots + advisers)
            .enable_all()
            .build()?;
        let pool = runtime.handle().clone();
        thread::Builder::new().spawn(move || {
            // Upkeep wakes bots, which think in the runtime's pool.
            let _entered = pool.enter();
            loop {
                thread::sleep(UPKEEP);
                tables.keep_up();
            }
        })?;
        self.listener.set_nonblocking(true)?;
        runtime.block_on(async {
            let listener = tokio::net::TcpListener::from_std(self.listener)?;
            connections::accept(listener, routes, limits).await;
            Ok(())
        })
    }
}

/// For bots, and for hints and reviews. With two of the latter, a hint need not wait for a review,
/// which takes ten times as long.
fn searching_threads() -> (usize, usize) {
    let half = thread::available_parallelism().map_or(1, NonZero::get) / 2;
    (half.max(1), half.max(2))
}
