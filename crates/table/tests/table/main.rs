//! The table's server, as a client sees it over loopback.

mod advice;
mod client;
mod data_file;
mod leaks;
mod limits;
mod presence;
mod seats;
mod tables;
mod two_hands;

use std::thread;

use zugzwang_env::Seed;
use zugzwang_table::{Options, Server};

use crate::client::Client;

/// Starts a server with repeatable deals, which runs until the tests end.
fn serve(change: impl FnOnce(&mut Options)) -> Client {
    let mut options = Options {
        seed: Some(Seed::new(3)),
        ..Options::default()
    };
    change(&mut options);
    let server = Server::start(options).unwrap();
    let client = Client::new(&server.local_url());
    thread::spawn(|| server.run());
    client
}
