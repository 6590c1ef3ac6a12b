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
    /// The card that another program replies with.
    Program,
}

impl Cards {
    pub(crate) fn scripted(name: &str) -> Option<Self> {
        let scripts = [Self::Random, Self::Lowest, Self::Highest];
        scripts.into_iter().find(|script| script.name() == name)
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Random => "random",
            Self::Lowest => "lowest",
            Self::Highest => "highest",
            Self::Learned => "learned",
            Self::Program => "program",
        }
    }

    pub(crate) fn choose(
        self,
        view: &View,
        judgement: Option<Judgement<'_>>,
        seed: Seed,
    ) -> Option<Rank> {
        let mut playable = view.playable();
        match (self, judgement.and_then(|judgement| judgement.best(view))) {
            (Self::Learned, Some(Action::Play(card))) => Some(card),
            (Self::Random, _) => playable.nth(seed.below(playable.len())),
            (Self::Highest, _) => playable.highest().or(playable.next()),
            (Self::Lowest | Self::Learned, _) => playable.next(),
            (Self::Program, _) => None,
        }
    }
}
