//! Hindering one player from the seat before it.

use std::sync::Arc;

use zugzwang_env::{Action, Rank, Seat, View};

use crate::{Agent, AgentError, Decision};

/// The index of the 7. A card from there up leaves the next seat no way to shed a low one.
const FIRST_BLOCKING_RANK: usize = 5;
/// A hand whose mean rank has a lower index than this, the 8, is not worth playing out.
const WEAK_HAND: f64 = 5.9;
/// A hand counts as so many ranks weaker for each card that it is behind.
const FOR_A_CARD_BEHIND: f64 = 0.6;

/// The cards of another agent. But from just before its `victim`, it spends a weak hand on keeping
/// that player's low cards out of the pile.
pub(crate) struct Blocking {
    pub inner: Arc<dyn Agent>,
    /// A player, wherever it sits.
    pub victim: Seat,
}

impl Agent for Blocking {
    fn act(&self, decisions: &[Decision<'_>]) -> Result<Vec<Action>, AgentError> {
        let mut actions = self.inner.act(decisions)?;
        for (action, decision) in actions.iter_mut().zip(decisions) {
            let view = &decision.view;
            if let Action::Play(card) = action
                && card.index() < FIRST_BLOCKING_RANK
                && decision.seats()[self.victim.index()] == view.seat().after(1)
                && is_worth_blocking(view)
            {
                let numbered = view.playable().below(Rank::ACE);
                let blocks = |rank: &Rank| rank.index() >= FIRST_BLOCKING_RANK;
                let lowest_that_blocks = numbered.into_iter().find(blocks);
                *card = lowest_that_blocks.or(numbered.highest()).unwrap_or(*card);
            }
        }
        Ok(actions)
    }
}

/// Not if the Duck is about to run out: then the game is hard enough, and a block would end it.
fn is_worth_blocking(view: &View) -> bool {
    let cards = view.hand().len();
    let ranks: usize = view.hand().cards().map(Rank::index).sum();
    let behind = cards as f64 - view.table().cards_left(view.seat().after(1)) as f64;
    let strength = ranks as f64 / cards as f64 - FOR_A_CARD_BEHIND * behind;
    strength < WEAK_HAND && view.table().duck_left() >= cards
}
