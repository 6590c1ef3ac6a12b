//! What every table of one server shares.

use std::{
    collections::VecDeque,
    net::IpAddr,
    sync::{Arc, Mutex},
};

use axum::body::Bytes;
use zugzwang_room::lobby::Roster;

use crate::{limits::Limits, rate::Rates, site::Site, store::Store, workers::Workers};

pub(crate) struct Services {
    pub roster: Arc<Roster>,
    pub store: Store,
    /// Tells whoever runs the server of something that has gone wrong.
    pub report: fn(&str),
    pub site: Site,
    pub limits: Limits,
    pub rates: Rates,
    /// The address of each event stream. One that only this list holds has closed.
    pub streams: Mutex<Vec<Arc<IpAddr>>>,
    /// The latest requests for a review, with their replies.
    pub reviews: Mutex<VecDeque<(Bytes, String)>>,
    /// Where searching bots think.
    pub bots: Workers,
    /// Where hints and reviews are worked out, so that they and the bots never queue for each other.
    pub advisers: Workers,
}
