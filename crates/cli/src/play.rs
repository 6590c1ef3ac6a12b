use std::{io::ErrorKind, path::PathBuf};

use zugzwang_agent::Player;
use zugzwang_env::Seed;
use zugzwang_files::input::count;
use zugzwang_table::Server;

use crate::{failure::Failure, output};

/// Tried first, so that a bookmark keeps working.
const USUAL_PORT: u16 = 5211;

/// Play against three bots in a browser
#[derive(clap::Args)]
pub(crate) struct Play {
    /// The agent to seat three times
    #[arg(default_value = "bot")]
    agent: PathBuf,
    /// The port on 127.0.0.1, or 0 for any free one [default: 5211 if it is free]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Only print the address; do not open a browser
    #[arg(long)]
    no_open: bool,
    /// The seed of the deals [default: a new one each time]
    #[arg(long, value_name = "N", value_parser = count)]
    seed: Option<u64>,
}

impl Play {
    pub(crate) fn run(self) -> Result<(), Failure> {
        let player = Player::load(&self.agent)?;
        let port = self.port.unwrap_or(USUAL_PORT);
        let bind = |port| Server::bind(player.clone(), port, self.seed.map(Seed::new));
        let server = match bind(port) {
            Err(error) if error.kind() == ErrorKind::AddrInUse && self.port.is_none() => bind(0),
            other => other,
        };
        let server = server.map_err(|error| {
            Failure::Other(format!(
                "cannot listen on port {port}: {error}; pick another, or --port 0 for a free one"
            ))
        })?;
        output::warnings(&server.warnings());
        let address = format!("http://{}/", server.address());
        output::line(&address)?;
        if !self.no_open && open::that_detached(&address).is_err() {
            output::note("Open that address in a browser.");
        }
        output::note("Ctrl-C closes the table.");
        server
            .run()
            .map_err(|error| Failure::Other(format!("the server stopped: {error}")))
    }
}
