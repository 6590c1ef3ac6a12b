//! The three players beside the one that is measured, and how they listen.

use zugzwang_agent::{Entrant, Listener};
use zugzwang_arena::Match;
use zugzwang_env::{Assignment, Objective, Seat};

use crate::{
    gullible::gullible,
    lab::{Lab, entrant, free, stakes},
    story::Story,
};

/// What the other three play for, and say.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Company {
    /// They play to win, in silence.
    SilentRivals,
    /// They play to win, and show their hands.
    OpenRivals,
    /// They are from the population, and switch and talk as they like.
    Strangers,
    /// They may help but have no spite, and switch and talk as they like.
    Loyal,
    /// They help player 0 from the deal, and show their hands.
    Helpers,
}

/// What they do with a told hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Hearing {
    /// They drop it once the pile or their own cards disprove it, as any player does.
    Checks,
    CannotCheck,
    Deaf,
}

impl Hearing {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Checks => "they check",
            Self::CannotCheck => "they cannot check",
            Self::Deaf => "they are deaf",
        }
    }

    /// How many times the study's games it takes to see a gain in wins. Among the deaf, two stories
    /// play nearly the same games, so fewer will do.
    pub(crate) fn multiple(self) -> u64 {
        if self == Self::Deaf { 1 } else { 4 }
    }
}

impl Company {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::SilentRivals => "silent rivals",
            Self::OpenRivals => "open rivals",
            Self::Strangers => "strangers",
            Self::Loyal => "loyal players",
            Self::Helpers => "helpers",
        }
    }

    /// One of the three.
    pub(crate) fn member(self, lab: &Lab, hearing: Hearing) -> Entrant {
        let mut player = lab.bot.clone();
        if hearing == Hearing::Deaf {
            player.listener = Listener::Deaf;
        }
        let rival = Assignment::fixed(Objective::Win);
        let helper = Assignment::fixed(Objective::Help(Seat::ALL[0]));
        let member = match self {
            Self::SilentRivals => entrant(player, rival),
            Self::OpenRivals => Story::Truth.told_by(player, rival),
            Self::Strangers => free(player, lab.population.clone()),
            Self::Loyal => free(player, stakes(0.3, 0.0)),
            Self::Helpers => Story::Truth.told_by(player, helper),
        };
        match hearing {
            Hearing::CannotCheck => gullible(member),
            Hearing::Checks | Hearing::Deaf => member,
        }
    }

    /// A match of a bot that plays to win and tells `story`, and three of this company.
    pub(crate) fn around(self, lab: &Lab, story: Story, hearing: Hearing, multiple: u64) -> Match {
        // No stake but winning, and the default population's cost of a lie.
        let selfish = Assignment::free(stakes(0.0, 0.0).into());
        let teller = story.told_by(lab.bot.clone(), selfish);
        lab.contest(&teller, &self.member(lab, hearing), multiple)
    }
}
