use std::{
    io::ErrorKind,
    net::{IpAddr, Ipv4Addr},
    path::PathBuf,
};

use zugzwang_agent::Player;
use zugzwang_env::{Seed, Vocabulary};
use zugzwang_files::{Error, InputError, input::count, refuse};
use zugzwang_table::{Options, PublicUrl, Server, StartError};

use crate::{output, signals};

/// Tried first, so that a bookmark keeps working and a browser finds its seats again.
const USUAL_PORT: u16 = 5211;

/// Play in a browser, against bots or with friends
#[derive(clap::Args)]
pub(crate) struct Play {
    /// The agent to play against. The form also offers each opponent on its network [default: secret
    /// characters on the built-in network]
    agent: Option<PathBuf>,
    /// The address to listen on. 0.0.0.0 lets other devices on your network join
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1", value_parser = host)]
    host: IpAddr,
    /// The port, or 0 for any free one [default: 5211 if it is free]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// The address that people use, behind a proxy: https://example.com/cards/
    #[arg(long, value_name = "URL")]
    public_url: Option<PublicUrl>,
    /// Where tables and finished games are kept [default: zugzwang/tables.sqlite in your data folder]
    #[arg(long, value_name = "FILE")]
    data: Option<PathBuf>,
    /// The remarks that may be made: 1, or 2 for more of them
    #[arg(long, value_name = "N", default_value = "2")]
    vocabulary: Vocabulary,
    /// Only print the address; do not open a browser
    #[arg(long)]
    no_open: bool,
    /// The seed of the deals [default: a new one each time]
    #[arg(long, value_name = "N", value_parser = count)]
    seed: Option<u64>,
}

impl Play {
    pub(crate) fn run(self) -> Result<(), Error> {
        let options = Options {
            opponent: self.agent.as_ref().map(Player::load).transpose()?,
            host: self.host,
            port: self.port.unwrap_or(USUAL_PORT),
            public_url: self.public_url.clone(),
            data: Some(self.data.clone().map_or_else(usual_data_file, Ok)?),
            report: |trouble| output::note(format_args!("error: {trouble}")),
            vocabulary: self.vocabulary,
            seed: self.seed.map(Seed::new),
            ..Options::default()
        };
        let server = self.start(options)?;
        signals::before_ending(server.closer());

        output::warnings(&server.warnings());
        let address = server.local_url();
        output::line(&address)?;
        match server.shared_url() {
            Some(url) => output::note(format_args!("Other devices can join at {url}")),
            None => {
                output::note("Only this machine can join. For friends' phones, add --host 0.0.0.0")
            }
        }
        if !self.no_open && open::that_detached(&address).is_err() {
            output::note("Open that address in a browser.");
        }
        output::note("Ctrl-C closes the table.");
        server
            .run()
            .map_err(|error| Error::Other(format!("the server stopped: {error}")))
    }

    /// A port that the user named is a must. The usual one is only tried.
    fn start(&self, mut options: Options) -> Result<Server, Error> {
        let may_move = self.port.is_none() && options.port != 0;
        match Server::start(options.clone()) {
            Ok(server) => Ok(server),
            Err(StartError::Listen(error)) if may_move && error.kind() == ErrorKind::AddrInUse => {
                options.port = 0;
                self.start(options)
            }
            Err(StartError::Listen(error)) => Err(cannot_listen(&options, &error)),
            Err(StartError::Data(error)) => Err(error.into()),
        }
    }
}

fn host(text: &str) -> Result<IpAddr, &'static str> {
    if text.eq_ignore_ascii_case("localhost") {
        return Ok(Ipv4Addr::LOCALHOST.into());
    }
    let address = text.trim_matches(['[', ']']).parse();
    address.map_err(|_| "write an IP address such as 0.0.0.0; a name goes in --public-url")
}

fn usual_data_file() -> Result<PathBuf, Error> {
    let Some(folder) = dirs::data_local_dir() else {
        refuse!("you have no data folder to keep the tables in; name a file with --data");
    };
    Ok(folder.join("zugzwang").join("tables.sqlite"))
}

fn cannot_listen(options: &Options, error: &std::io::Error) -> Error {
    if error.kind() == ErrorKind::AddrNotAvailable {
        return InputError::new(format!(
            "{} is not an address of this machine; --host 0.0.0.0 listens on all that are",
            options.host
        ))
        .into();
    }
    Error::Other(format!(
        "cannot listen on port {}: {error}; pick another, or --port 0 for a free one",
        options.port
    ))
}
