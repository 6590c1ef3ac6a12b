//! Looking ahead: trying each action in many worlds that are drawn from a [`Belief`].
//!
//! The search is one step deep. It tries each action in the same worlds, plays them out with the
//! player's own network in every seat, and leaves that network's choice only for a clear gain.

mod analysis;
mod bounds;
mod cards;
mod comparison;
mod ending;
mod hint;
mod objectives;
mod reason;
mod remarks;
mod review;
mod rollouts;

use std::cell::OnceCell;

pub use analysis::{Analysis, CardValue, Chance};
pub use hint::{Alternative, Hint};
pub use review::{CostUnit, OddsAtTurn, Review, ReviewedTurn};
use serde::{Deserialize, Serialize};
use zugzwang_env::{Action, History, Seed, View, Vocabulary};
use zugzwang_files::{InputError, input, refuse};

use zugzwang_net::Model;

use crate::{Belief, Chooser, Listener, Player, Speaker};

/// How hard a player thinks. The budget is counted in worlds, not in time, so a seed gives the
/// same move on a slow machine and a fast one.
///
/// ```
/// use zugzwang_agent::{Player, Search};
///
/// let mut player = Player::load("bot")?;
/// player.set_search(Some(Search::new(64)?))?;
/// # Ok::<(), zugzwang_env::InputError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Unchecked")]
pub struct Search {
    worlds: usize,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table such as { worlds = 256 }")]
struct Unchecked {
    #[serde(
        default = "default_worlds",
        deserialize_with = "input::deserialize_count"
    )]
    worlds: usize,
}

fn default_worlds() -> usize {
    Search::default().worlds
}

impl Search {
    /// The budget for hints and reviews, where a person waits for one answer.
    pub const THOROUGH: Self = Self { worlds: 1024 };
    const MAX_WORLDS: usize = 100_000;

    /// The search that tries each action in so many worlds.
    ///
    /// # Errors
    /// Unless `worlds` is from 1 to 100,000.
    pub fn new(worlds: usize) -> Result<Self, InputError> {
        if !(1..=Self::MAX_WORLDS).contains(&worlds) {
            refuse!(
                "a search of {worlds} worlds is out of range; ask for 1 to {}",
                Self::MAX_WORLDS
            );
        }
        Ok(Self { worlds })
    }

    /// The worlds that each action is tried in.
    pub fn worlds(self) -> usize {
        self.worlds
    }
}

impl Default for Search {
    /// The budget of `thinker`.
    fn default() -> Self {
        Self { worlds: 256 }
    }
}

impl TryFrom<Unchecked> for Search {
    type Error = InputError;

    fn try_from(unchecked: Unchecked) -> Result<Self, InputError> {
        Self::new(unchecked.worlds)
    }
}

impl Player {
    /// How hard it thinks before a move; `None` if it does not search.
    pub fn search(&self) -> Option<Search> {
        self.search
    }

    /// Makes it search, or stop searching.
    ///
    /// # Errors
    /// If it is to search and has no network.
    pub fn set_search(&mut self, search: Option<Search>) -> Result<(), InputError> {
        if search.is_some() {
            self.check_can_search()?;
        }
        self.search = search;
        Ok(())
    }

    /// Refuses a player that has no network to search with.
    #[doc(hidden)]
    pub fn check_can_search(&self) -> Result<(), InputError> {
        if self.runs_a_program() {
            refuse!(
                "`{}` is a program, which a search cannot play out; name `thinker`, `bot` or a checkpoint",
                self.name
            );
        }
        if self.model.is_none() {
            refuse!(
                "`{}` is a script and has no network to search with; name `thinker`, `bot` or a checkpoint",
                self.name
            );
        }
        Ok(())
    }

    /// What the search makes of `habit`, which is what the player's parts would do at `view`.
    pub(crate) fn think(
        &self,
        habit: Action,
        view: &View,
        history: Option<&History>,
        seed: Seed,
    ) -> Result<Action, InputError> {
        let Some(search) = self.search.filter(|_| view.legal().is_choice()) else {
            return Ok(habit);
        };
        let searcher = || Searcher::new(self, view, history, search, seed);
        match habit {
            Action::Play(card) if bounds::has_stake_left(view) => {
                Ok(Action::Play(searcher()?.choose_card(card).best))
            }
            Action::Hold(objective) if self.chooser == Chooser::Learned => {
                let candidates = objectives::candidates(self, view, objective);
                if candidates.len() == 1 {
                    return Ok(habit);
                }
                Ok(Action::Hold(searcher()?.choose_objective(&candidates)))
            }
            Action::Say(remark) if self.weighs_its_words(view) => {
                let candidates = remarks::candidates(view, remark);
                if candidates.len() == 1 {
                    return Ok(habit);
                }
                Ok(Action::Say(searcher()?.choose_remark(&candidates)))
            }
            _ => Ok(habit),
        }
    }

    /// Whether a search can tell what to say at `view`. Its rollouts need listeners who know what
    /// words mean, and a network of layout 1 has only a code of its own.
    fn weighs_its_words(&self, view: &View) -> bool {
        let knows_the_words = |model: &Model| model.heads.layout.vocabulary() >= Vocabulary::V2;
        self.speaker == Speaker::Learned
            && view.vocabulary() >= Vocabulary::V2
            && self
                .model_at(view.vocabulary())
                .is_some_and(knows_the_words)
            && bounds::has_stake_left(view)
    }
}

/// All that one search needs: a seat's knowledge, its belief, and who plays the worlds out.
struct Searcher {
    /// The seat's view, as its listener takes it in.
    view: View,
    belief: Belief,
    /// The searching player without its search. It says nothing more.
    own: Player,
    /// The same network in the other seats, where it switches as it sees fit.
    others: Player,
    worlds: usize,
    /// Every world, once they have been listed; `None` inside if they are too many.
    all_worlds: OnceCell<Option<Vec<ending::WeightedWorld>>>,
    seed: Seed,
}

impl Searcher {
    fn new(
        player: &Player,
        view: &View,
        history: Option<&History>,
        search: Search,
        seed: Seed,
    ) -> Result<Self, InputError> {
        player.check_can_search()?;
        let view = player.listener.hear(*view, seed);
        let history =
            history.map(|history| player.listener.recall(history.clone(), view.seat(), seed));

        let mut own = player.clone();
        own.search = None;
        own.speaker = Speaker::Silent;
        let mut others = own.clone();
        others.chooser = Chooser::Learned;
        others.listener = Listener::Attentive;
        Ok(Self {
            view,
            belief: Belief::new(&view, history.as_ref())?,
            own,
            others,
            worlds: search.worlds,
            all_worlds: OnceCell::new(),
            seed: seed.named("search"),
        })
    }

    /// The seat's view with only its cards left to decide, for the objective that it holds.
    ///
    /// Where words have a meaning, it leaves out the requests for cards. Nobody talks in a rollout,
    /// so a request would stand there to the end of the game, long after it made sense.
    fn card_view(&self) -> View {
        let view = self.view.cards_only(self.view.standing().objective);
        if view.vocabulary() >= Vocabulary::V2 {
            view.without_card_requests()
        } else {
            view
        }
    }
}
