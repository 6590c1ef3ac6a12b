//! How the built-in characters behave at a table of vocabulary 2, where people must follow them.
//!
//! These are rules and not a network, so a character answers and heeds whichever network plays its
//! cards. None of them searches. `sides` picks the objective, `heeding` adjusts the card, and
//! `speech` picks the remark.

mod conversation;
mod face;
mod heeding;
mod lies;
mod promise;
mod sides;
mod speech;
mod suspicion;

pub(crate) use conversation::Conversation;
use sides::Sides;
pub(crate) use speech::{Manner, speak};
use zugzwang_env::{Action, History, Seed, Step, View, Vocabulary};
use zugzwang_net::Judgement;

use crate::{Chooser, Player, Speaker};

impl Player {
    /// Whether the rules of this module stand in for its `learned` chooser and speaker at `view`,
    /// and have a say in its cards.
    #[inline]
    pub(crate) fn is_sociable_at(&self, view: &View) -> bool {
        self.sociable && view.vocabulary() >= Vocabulary::V2
    }

    /// Whether it minds the order of the remarks, which only the history has.
    pub(crate) fn follows_the_talk(&self) -> bool {
        self.sociable || matches!(self.speaker, Speaker::Honest | Speaker::Liar)
    }

    /// The action of a sociable player. A part that is not `learned` goes on doing its own job.
    pub(crate) fn decide_sociably(
        &self,
        view: &View,
        history: Option<&History>,
        judgement: Option<Judgement<'_>>,
        seed: Seed,
    ) -> Option<Action> {
        let talk = || Conversation::new(view, history);
        match (view.step()?, judgement) {
            (Step::Objective, Some(judgement)) if self.chooser == Chooser::Learned => {
                let side = Sides {
                    talk: &talk(),
                    odds: judgement.odds(view),
                    is_cynical: self.speaker == Speaker::Liar,
                    seed,
                };
                Some(Action::Hold(side.pick()))
            }
            (Step::Remark, _) if self.speaker == Speaker::Learned => {
                Some(Action::Say(speak(&talk(), Manner::Reserved, seed)))
            }
            _ => match self.decide_by_parts(view, history, judgement, seed)? {
                Action::Play(card) => {
                    let card = heeding::heed(view, card);
                    let own_odds =
                        judgement.map(|judgement| judgement.odds(view)[view.seat().index()]);
                    Some(Action::Play(lies::cover_up(view, card, own_odds)))
                }
                action => Some(action),
            },
        }
    }
}
