use std::borrow::Cow;

use zugzwang_env::{History, Objective, Rank, Remark, Seat, Seed, View};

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

    /// Each of `views` as it takes them in. It copies only views that change.
    pub(crate) fn hear_all<'a>(self, views: &'a [View], seeds: &[Seed]) -> Cow<'a, [View]> {
        if matches!(self, Self::Attentive | Self::Trusting) {
            return Cow::Borrowed(views);
        }
        let hear = |(&view, &seed)| self.hear(view, seed);
        views.iter().zip(seeds).map(hear).collect()
    }

    /// The history as this listener, at `seat`, took it in.
    pub(crate) fn recall(self, history: History, seat: Seat, seed: Seed) -> History {
        match self {
            Self::Attentive | Self::Trusting => history,
            Self::Deaf => history.muted(seat),
            Self::Scrambled => history.scrambled(seat, seed.named("scramble")),
        }
    }

    /// Like [`recall`](Self::recall), for the seat with `view`. It copies only a history that changes.
    pub(crate) fn recall_briefly<'a>(
        self,
        history: &'a History,
        view: &View,
        seed: Seed,
    ) -> Cow<'a, History> {
        match self {
            Self::Attentive | Self::Trusting => Cow::Borrowed(history),
            _ => Cow::Owned(self.recall(history.clone(), view.seat(), seed)),
        }
    }

    /// The card to play in place of `card`, given what the next player has claimed.
    pub(crate) fn reconsider(self, view: &View, card: Rank) -> Rank {
        if self != Self::Trusting || view.standing().objective == Objective::Duck {
            return card;
        }
        let claims = || view.table().remarks(view.seat().after(1));
        let strands = claims()
            .any(|claim| matches!(claim, Remark::NoneAbove(ceiling) if ceiling <= card))
            && claims().any(|claim| claim == Remark::NoAce);
        if strands && view.playable().contains(Rank::ACE) {
            Rank::ACE
        } else {
            card
        }
    }
}
