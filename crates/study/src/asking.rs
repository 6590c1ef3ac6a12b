//! Putting a decision from a played game to a player again, after changing what it has heard.
//!
//! Remarks and moves can go together without either causing the other, so only this shows what a remark does.

use zugzwang_agent::{Decision, Entrant, SeatedGame};
use zugzwang_env::{Action, History, Remark, Seat, Seed, View};
use zugzwang_files::Error;

/// One step of a game, with all that the seat knew. Its draws are the same whatever it is made to hear.
#[derive(Clone)]
pub(crate) struct Question {
    pub view: View,
    pub history: History,
    pub seed: Seed,
}

impl Question {
    /// The steps of `played` whose view is `wanted`, which must be before the turn's card.
    pub(crate) fn all_in(played: &SeatedGame, wanted: impl Fn(&View) -> bool) -> Vec<Self> {
        let mut questions = Vec::new();
        for moment in played.game.moments() {
            let view = moment.view;
            if wanted(&view) {
                let mut history = played.history(view.seat());
                history.turns.truncate(view.table().turns());
                let seed = view.luck(played.seed);
                questions.push(Self {
                    view,
                    history,
                    seed,
                });
            }
        }
        questions
    }

    /// The same, had the others said nothing.
    pub(crate) fn muted(&self) -> Self {
        Self {
            view: self.view.muted(),
            history: self.history.clone().muted(self.view.seat()),
            seed: self.seed,
        }
    }

    /// The same, with noise in the place of the others' remarks.
    pub(crate) fn scrambled(&self) -> Self {
        Self {
            view: self.view.scrambled(self.seed),
            history: self.history.clone().scrambled(self.view.seat(), self.seed),
            seed: self.seed,
        }
    }

    /// The same, had `speaker` made these remarks on its last turns, one a turn; `None` if it could not have.
    pub(crate) fn hearing(&self, speaker: Seat, remarks: &[Remark]) -> Option<Self> {
        let mut heard = self.clone();
        let mut turns: Vec<_> = heard.history.turns.iter_mut().collect();
        turns.retain(|turn| turn.seat == speaker);
        let first = turns.len().checked_sub(remarks.len())?;
        for (turn, &remark) in turns[first..].iter_mut().zip(remarks) {
            turn.remark = Some(remark);
            heard.view = heard.view.hearing(speaker, remark).ok()?;
        }
        Some(heard)
    }

    /// What `asked` does here. A program may fail at this too, outside any game.
    pub(crate) fn put_to(&self, asked: &Entrant) -> Result<Action, Error> {
        let decision = Decision::new(self.view, Some(&self.history), self.seed);
        decision
            .put_to(&*asked.agent)
            .map_err(|source| Error::Agent {
                name: asked.name.clone(),
                source,
            })
    }
}
