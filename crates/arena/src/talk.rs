//! What a player says, and how often it is found out.

use std::{collections::BTreeMap, fmt, ops::AddAssign};

use serde::Serialize;
use zugzwang_agent::SeatedGame;
use zugzwang_env::Remark;

use crate::{Estimate, Tally};

const KINDS: usize = Remark::PATTERNS.len();

/// The first word of each kind of remark's token.
fn kinds() -> [&'static str; KINDS] {
    std::array::from_fn(|kind| Remark::PATTERNS[kind].split(':').next().unwrap_or_default())
}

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

#[derive(Clone, Copy, Default)]
pub(crate) struct TalkTally {
    said: [Tally; KINDS],
    claimed: Tally,
    lied_about_cards: Tally,
    exposed: Tally,
}

/// How one player talked in one game.
#[derive(Default)]
struct InGame {
    said: [bool; KINDS],
    claimed: bool,
    lied_about_cards: bool,
    exposed: bool,
}

impl InGame {
    fn of(played: &SeatedGame, player: usize) -> Self {
        let seat = played.seats[player];
        let mut talk = Self::default();
        for turn in played.game.turns().iter().filter(|turn| turn.seat == seat) {
            let Some(remark) = turn.remark else { continue };
            talk.said[kind_of(remark)] = true;
            talk.claimed |= remark.is_claim();
            talk.lied_about_cards |= turn.lie && remark.is_about_cards();
        }
        // Only a lie can be disproved, so most games need not be gone through again.
        if talk.lied_about_cards {
            let mut claims = played.history(seat).claims().into_iter();
            talk.exposed = claims.any(|claim| claim.seat == seat && claim.disproved_on.is_some());
        }
        talk
    }
}

/// The index of the remark's kind.
fn kind_of(remark: Remark) -> usize {
    let token = remark.to_string();
    let kind = kinds().iter().position(|kind| token.starts_with(kind));
    kind.expect("every kind of remark is listed")
}

impl TalkTally {
    /// How `player` talked in the games of one deal.
    pub(crate) fn of_deal(deal: &[SeatedGame], player: usize) -> Self {
        let games: Vec<InGame> = deal
            .iter()
            .map(|played| InGame::of(played, player))
            .collect();
        let mut tally = Self::default();
        for (kind, said) in tally.said.iter_mut().enumerate() {
            said.add_group(games.iter().map(|game| game.said[kind]));
        }
        tally
            .claimed
            .add_group(games.iter().map(|game| game.claimed));
        tally
            .lied_about_cards
            .add_group(games.iter().map(|game| game.lied_about_cards));
        tally
            .exposed
            .add_group(games.iter().map(|game| game.exposed));
        tally
    }

    /// `None` if no deal was tallied.
    pub(crate) fn talk(&self) -> Option<Talk> {
        let claimed = self.claimed.rate();
        if claimed.count == 0 {
            return None;
        }
        let said = self.said.map(|tally| tally.rate());
        Some(Talk {
            said: kinds().into_iter().zip(said).collect(),
            claimed,
            lied_about_cards: self.lied_about_cards.rate(),
            exposed: self.exposed.rate(),
        })
    }
}

impl AddAssign for TalkTally {
    fn add_assign(&mut self, other: Self) {
        for (ours, theirs) in self.said.iter_mut().zip(other.said) {
            *ours += theirs;
        }
        self.claimed += other.claimed;
        self.lied_about_cards += other.lied_about_cards;
        self.exposed += other.exposed;
    }
}

impl fmt::Display for Talk {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "   claims in        {:#} of games", self.claimed)?;
        writeln!(f, "     false cards    {:#}", self.lied_about_cards)?;
        write!(f, "     exposed        {:#}", self.exposed)?;
        for kind in kinds() {
            if let Some(said) = self.said.get(kind).filter(|said| said.value > 0.0) {
                write!(f, "\n   says {kind:11} {said:#} of games")?;
            }
        }
        Ok(())
    }
}
