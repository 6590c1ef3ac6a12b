//! A character's cards: those of another agent, but for an ally's request or a lie to keep.

use std::sync::Arc;

use zugzwang_env::{Action, Rank, Remark, Seat, View, conventions};

use super::{conversation::Conversation, lies};
use crate::{Agent, AgentError, Decision, policy::Policy};

/// The index of the Queen.
const QUEEN: usize = Rank::COUNT - 3;

/// The agent for a character's card step.
pub(crate) struct Heeding {
    /// What it would play if nobody talked.
    pub inner: Arc<dyn Agent>,
    /// Where its odds come from, if it has a network.
    pub policy: Option<Policy>,
}

impl Agent for Heeding {
    fn act(&self, decisions: &[Decision<'_>]) -> Result<Vec<Action>, AgentError> {
        let mut actions = self.inner.act(decisions)?;
        for (action, Decision { view, .. }) in actions.iter_mut().zip(decisions) {
            if let Action::Play(card) = action {
                let own_odds = || Some(self.policy.as_ref()?.odds([view])[0][view.seat().index()]);
                *card = lies::cover_up(view, heed(view, *card), own_odds);
            }
        }
        Ok(actions)
    }
}

/// The card to play in place of `card`, given the request that stands from an ally.
fn heed(view: &View, card: Rank) -> Rank {
    let Some(request) = conventions::request_to_heed(view, |other| is_ally(view, other)) else {
        return card;
    };
    let playable = view.playable();
    let mut meeting = conventions::cards_meeting(request, playable);
    if request == Remark::PlayHigh {
        // Halfway up is high enough to be seen, and leaves the others room.
        let halfway = meeting.nth(meeting.len().saturating_sub(1) / 2);
        let higher = halfway.max((card != Rank::ACE).then_some(card));
        return higher.or(playable.highest()).unwrap_or(card);
    }
    // The lowest card that it has may still be no low card.
    let lowest = playable.min().unwrap_or(card);
    let is_too_high = request == Remark::PlayLow && lowest.index() >= QUEEN;
    let falls_short = is_too_high || !meeting.contains(lowest);
    if playable.contains(Rank::ACE) && (falls_short || card == Rank::ACE) {
        Rank::ACE
    } else {
        lowest
    }
}

/// Whether `other` is the seat that it helps, or one that it believes to want the same winner.
fn is_ally(view: &View, other: Seat) -> bool {
    let Some(winner) = view.standing().objective.outcome(view.seat()).winner() else {
        return false;
    };
    // A search asks for a card from the view alone, so the history must not change it.
    let is_helped = other == winner && conventions::is_ally(view, other);
    is_helped || Conversation::new(view, None).supports(other, winner)
}
