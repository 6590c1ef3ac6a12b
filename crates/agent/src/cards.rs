use zugzwang_env::{Action, Rank, Seed, View};
use zugzwang_net::Judgement;

/// How a player picks its cards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cards {
    /// Evenly among the legal ranks.
    Random,
    /// The lowest legal card, and an Ace only when forced.
    Lowest,
    /// The highest legal card, and an Ace only when forced.
    Highest,
    /// The card that the network likes best. Drawing one plays far worse.
    Learned,
}

impl Cards {
    pub(crate) fn scripted(name: &str) -> Option<Self> {
        match name {
            "random" => Some(Self::Random),
            "lowest" => Some(Self::Lowest),
            "highest" => Some(Self::Highest),
            _ => None,
        }
    }

    pub(crate) fn choose(
        self,
        view: &View,
        judgement: Option<Judgement<'_>>,
        luck: Seed,
    ) -> Option<Rank> {
        let mut playable = view.playable();
        match (self, judgement.and_then(|judgement| judgement.best(view))) {
            (Self::Learned, Some(Action::Play(card))) => Some(card),
            (Self::Random, _) => playable.nth(luck.below(playable.len())),
            (Self::Highest, _) => playable.highest().or(playable.next()),
            (Self::Lowest | Self::Learned, _) => playable.next(),
        }
    }
}
