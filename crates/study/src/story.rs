//! Players that tell a set story about their hand, so that stories can be compared on the same deals.

use std::sync::Arc;

use zugzwang_agent::{Agent, AgentError, Decision, Entrant, Player, Speaker};
use zugzwang_env::{Action, Assignment, Hand, Rank, Ranks, Remark, Seat, Seed, Step, View};

use crate::lab::entrant;

/// The indices of the 7 and the 9.
const FIRST_MIDDLE_RANK: usize = 5;
const FIRST_HIGH_RANK: usize = 7;

/// What a player says. But for the last two, it speaks only on its first turn, and only of its hand.
/// Each hand fits all that the speaker has seen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Story {
    Silence,
    Truth,
    /// Any hand, drawn from the cards that are not on the pile.
    AnyHand,
    /// Low cards in the place of its Aces, so as to seem in need.
    NoAces,
    /// An Ace in the place of its lowest card, so as to seem worth backing.
    ExtraAce,
    /// High cards in the place of all below 9, as an excuse for playing high.
    HighHand,
    /// Whatever the `honest` speaker would say, all through the game.
    Honest,
    /// Whatever the `liar` speaker would. It talks as the honest one does, but for its lies.
    Liar,
}

impl Story {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Silence => "silence",
            Self::Truth => "the truth",
            Self::AnyHand => "any hand",
            Self::NoAces => "no Aces",
            Self::ExtraAce => "an extra Ace",
            Self::HighHand => "a high hand",
            Self::Honest => "honest talk",
            Self::Liar => "the liar's",
        }
    }

    /// `player` in `assignment`, with this story in the place of its own speaker.
    pub(crate) fn told_by(self, mut player: Player, mut assignment: Assignment) -> Entrant {
        // Even silence has its turn to speak, so that only the words differ between two stories.
        assignment.talks = true;
        player.speaker = match self {
            Self::Honest => Speaker::Honest,
            Self::Liar => Speaker::Liar,
            _ => Speaker::Silent,
        };
        let is_scripted = player.speaker == Speaker::Silent;
        let mut entrant = entrant(player, assignment);
        if is_scripted {
            entrant.agent = Arc::new(Storyteller(self, entrant.agent));
        }
        entrant
    }

    /// The hand to tell at `view`, if the story is one.
    fn hand(self, view: &View, seed: Seed) -> Option<Hand> {
        let hand = view.hand();
        let not_on_pile = view.table().possible_cards(view.seat());
        let unseen = not_on_pile.without(hand);
        // Where too few cards are unseen, the lowest of those to hide are swapped.
        let swap = |hidden: Hand, ranks: Ranks| {
            let invented = unseen.among(ranks).sample(hidden.len(), seed);
            let hidden = Hand::from_cards(hidden.cards().take(invented.len())).ok()?;
            Hand::from_cards(hand.without(hidden).cards().chain(invented.cards())).ok()
        };
        let aces = Ranks::only(Rank::ACE);
        match self {
            Self::Silence | Self::Honest | Self::Liar => None,
            Self::Truth => Some(hand),
            Self::AnyHand => Some(not_on_pile.sample(hand.len(), seed)),
            Self::NoAces => swap(hand.among(aces), ranks_below(FIRST_MIDDLE_RANK)),
            Self::ExtraAce => swap(Hand::from_cards(hand.cards().take(1)).ok()?, aces),
            Self::HighHand => {
                let lower = ranks_below(FIRST_HIGH_RANK);
                swap(hand.among(lower), Ranks::ALL.without(lower))
            }
        }
    }
}

fn ranks_below(index: usize) -> Ranks {
    Ranks::ALL.below(Rank::from_index(index).expect("it is a rank's index"))
}

/// A story, and the silent agent in whose mouth it is put.
struct Storyteller(Story, Arc<dyn Agent>);

impl Agent for Storyteller {
    fn act(&self, decisions: &[Decision<'_>]) -> Result<Vec<Action>, AgentError> {
        let Self(story, silent) = self;
        let mut actions = silent.act(decisions)?;
        for (action, Decision { view, seed, .. }) in actions.iter_mut().zip(decisions) {
            if view.step() == Some(Step::Remark) && view.turn() < Seat::COUNT {
                *action = Action::Say(story.hand(view, *seed).and_then(Remark::telling));
            }
        }
        Ok(actions)
    }
}
