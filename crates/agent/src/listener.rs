use std::borrow::Cow;

use zugzwang_env::{History, Seat, Seed, View};

zugzwang_files::keywords! {
    /// What a player makes of the others' remarks.
    pub enum Listener ("listener") {
        /// Its network hears them. Scripted cards pay no heed.
        #[default]
        Attentive = "attentive",
        /// It hears nothing.
        Deaf = "deaf",
        /// It hears random remarks on the same topics.
        Scrambled = "scrambled",
        /// It believes the next player, and spends an Ace rather than leave them stuck.
        Trusting = "trusting",
    }
}

impl Listener {
    /// The view as this listener takes it in.
    pub(crate) fn hear(self, view: View, seed: Seed) -> View {
        match self {
            Self::Attentive | Self::Trusting => view,
            Self::Deaf => view.muted(),
            Self::Scrambled => view.scrambled(seed.named("scramble")),
        }
    }

    /// The history as this listener, at `seat`, took it in.
    pub(crate) fn recall(self, history: Cow<History>, seat: Seat, seed: Seed) -> Cow<History> {
        Cow::Owned(match self {
            Self::Attentive | Self::Trusting => return history,
            Self::Deaf => history.into_owned().muted(seat),
            Self::Scrambled => history.into_owned().scrambled(seat, seed.named("scramble")),
        })
    }
}
