//! What a player says, and how often it is found out.

use std::{collections::BTreeMap, fmt, sync::LazyLock};

use serde::Serialize;
use zugzwang_agent::SeatedGame;
use zugzwang_env::Remark;

use crate::{Estimate, Tally};

const KINDS: usize = Remark::PATTERNS.len();

/// The first word of each kind of remark's token.
static WORDS: LazyLock<[&str; KINDS]> = LazyLock::new(|| {
    std::array::from_fn(|kind| Remark::PATTERNS[kind].split(':').next().unwrap_or_default())
});

/// How one player talked. Each figure is a share of its games.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Talk {
    /// It made a remark of each kind, by the first word of the token.
    pub said: BTreeMap<&'static str, Estimate>,
    /// It made a claim, which is a remark that can be false.
    pub claimed: Estimate,
    /// It made a false claim about its cards.
    pub lied_about_cards: Estimate,
    /// The pile disproved such a claim, for all to see.
    pub exposed: Estimate,
}

// What may be so of one player in one game: that it made each kind of remark, and then these.
const CLAIMED: usize = KINDS;
const LIED_ABOUT_CARDS: usize = CLAIMED + 1;
const EXPOSED: usize = LIED_ABOUT_CARDS + 1;
const FACTS: usize = EXPOSED + 1;

/// Which of those are so of `player`.
fn facts(played: &SeatedGame, player: usize) -> [bool; FACTS] {
    let seat = played.seats[player];
    let mut facts = [false; FACTS];
    for turn in played.game.turns().iter().filter(|turn| turn.seat == seat) {
        let Some(remark) = turn.remark else { continue };
        let token = remark.to_string();
        let kind = WORDS.iter().position(|kind| token.starts_with(kind));
        facts[kind.expect("every kind of remark has a pattern")] = true;
        facts[CLAIMED] |= remark.is_claim();
        facts[LIED_ABOUT_CARDS] |= turn.lie && remark.is_about_cards();
    }
    // Only a lie can be disproved, so most games need not be gone through again.
    if facts[LIED_ABOUT_CARDS] {
        let mut claims = played.history(seat).claims().into_iter();
        facts[EXPOSED] = claims.any(|claim| claim.seat == seat && claim.disproved_on.is_some());
    }
    facts
}

#[derive(Clone, Copy, Default)]
pub(crate) struct TalkTally(pub [Tally; FACTS]);

impl TalkTally {
    /// Adds how `player` talked in the games of one deal.
    pub(crate) fn add_deal(&mut self, deal: &[SeatedGame], player: usize) {
        let games: Vec<_> = deal.iter().map(|played| facts(played, player)).collect();
        for (fact, tally) in self.0.iter_mut().enumerate() {
            tally.add_group(games.iter().map(|facts| facts[fact]));
        }
    }

    /// `None` if no deal was tallied.
    pub(crate) fn talk(&self) -> Option<Talk> {
        let rates = self.0.map(|tally| tally.rate());
        (rates[CLAIMED].count > 0).then(|| Talk {
            said: WORDS.into_iter().zip(rates).collect(),
            claimed: rates[CLAIMED],
            lied_about_cards: rates[LIED_ABOUT_CARDS],
            exposed: rates[EXPOSED],
        })
    }
}

impl fmt::Display for Talk {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "   claims in        {:#} of games", self.claimed)?;
        writeln!(f, "     false cards    {:#}", self.lied_about_cards)?;
        write!(f, "     exposed        {:#}", self.exposed)?;
        for kind in *WORDS {
            if let Some(said) = self.said.get(kind).filter(|said| said.value > 0.0) {
                write!(f, "\n   says {kind:11} {said:#} of games")?;
            }
        }
        Ok(())
    }
}
