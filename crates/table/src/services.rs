//! What every table of one server shares.

use std::{io, num::NonZero, sync::Arc, thread};

use zugzwang_room::party::Roster;

use crate::{
    limits::Limits,
    site::{Invitations, Site},
    store::Store,
    workers::Workers,
};

pub(crate) struct Services {
    pub roster: Arc<Roster>,
    pub store: Arc<Store>,
    /// Tells whoever runs the server of something that has gone wrong.
    pub report: fn(&str),
    pub site: Site,
    pub invitations: Invitations,
    pub limits: Limits,
    /// Where searching bots think.
    pub bots: Workers,
    /// Where hints and reviews are worked out, so that they and the bots never queue for each other.
    pub advisers: Workers,
}

impl Services {
    pub(crate) fn new(
        roster: Roster,
        store: Arc<Store>,
        report: fn(&str),
        site: Site,
        limits: Limits,
    ) -> io::Result<Self> {
        let cores = thread::available_parallelism().map_or(1, NonZero::get);
        let half = (cores / 2).max(1);
        Ok(Self {
            roster: Arc::new(roster),
            store,
            report,
            invitations: Invitations::of(&site),
            site,
            limits,
            // A table has at most one bot thinking, so this queue is never full.
            bots: Workers::new("bot", half, limits.live_tables)?,
            // With two, a hint need not wait for a review, which takes ten times as long.
            advisers: Workers::new("adviser", half.max(2), limits.waiting_searches)?,
        })
    }
}
