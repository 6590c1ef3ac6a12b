//! Whose side a character takes: stake × share × odds, as the talk colours it.

use zugzwang_env::{Action, Objective, Outcome, Seat, Seed};
use zugzwang_net::Odds;

use super::{conversation::Conversation, promise};
use crate::{Agent, AgentError, Decision, policy::Policy};

/// It switches when another objective seems this many times as good as its own.
const MARGIN: f64 = 2.0;
/// It does not trouble to switch for an objective that seems to be worth less than this.
const WORTH_THE_TROUBLE: f64 = 1e-4;
/// How much better a winner seems, itself included, once another seat calls for it.
const PULL_OF_A_CALL: f64 = 5.0;
/// How much better again another seat seems if it has asked for itself.
const PULL_OF_A_PLEA: f64 = 3.0;
/// How much better a winner seems once the character has spoken for it.
const PULL_OF_ITS_WORD: f64 = 2.0;
/// The most that told cards add to a seat's log-odds, or take from them.
const MOST_PROMISE: f64 = 1.0;
/// Unasked, it turns to no winner whose odds are below these.
const LONG_SHOT: f64 = 0.02;
/// It gives the others so many rounds to speak before it gives up of its own accord.
const ROUNDS_TO_LISTEN: usize = 2;
/// How much of the Duck's worth it feels with a grudge, and in an idle mood.
const ROUSED_SPITE: f64 = 1.0;
const IDLE_SPITE: f64 = 0.1;
/// The chance of that mood on each turn.
const IDLE_MOOD: f64 = 0.4;

/// The agent for a character's objective step.
pub(crate) struct TakingSides {
    /// Where its odds come from.
    pub policy: Policy,
    /// Whether calls for another seat leave it cold.
    pub is_cynical: bool,
}

impl Agent for TakingSides {
    fn act(&self, decisions: &[Decision<'_>]) -> Result<Vec<Action>, AgentError> {
        let odds = self
            .policy
            .odds(decisions.iter().map(|decision| &decision.view));
        let choose = |(decision, odds): (&Decision, Odds)| {
            let sides = Sides {
                talk: &Conversation::new(&decision.view, decision.history().as_deref()),
                odds,
                is_cynical: self.is_cynical,
                seed: decision.seed,
            };
            Action::Hold(sides.pick())
        };
        Ok(decisions.iter().zip(odds).map(choose).collect())
    }
}

/// One turn's choice of an objective.
struct Sides<'a> {
    talk: &'a Conversation<'a>,
    /// The network's odds, if the character keeps to its objective.
    odds: Odds,
    is_cynical: bool,
    seed: Seed,
}

impl Sides<'_> {
    /// The objective to hold.
    fn pick(&self) -> Objective {
        let view = self.talk.view;
        let mut best = match view.standing().objective {
            // However poor its own hand is, it leaves a seat that it can no longer trust.
            Objective::Help(target) if !self.talk.trusts(target) => Objective::Win,
            Objective::Duck => return Objective::Duck,
            held => held,
        };
        let mut to_beat = WORTH_THE_TROUBLE.max(MARGIN * self.worth(best));
        for action in view.legal() {
            if let Action::Hold(objective) = action
                && self.worth(objective) > to_beat
            {
                best = objective;
                to_beat = self.worth(objective);
            }
        }
        best
    }

    /// What `objective` seems to be worth.
    fn worth(&self, objective: Objective) -> f64 {
        let view = self.talk.view;
        let appeal = match objective.outcome(view.seat()) {
            Outcome::Seat(winner) => self.appeal_of(winner),
            // One Duck-sider nearly always gets its way, so the odds do not come into it.
            Outcome::Duck => self.spite(),
        };
        view.prize(objective) * appeal
    }

    /// The odds of `winner`, as the character feels them.
    fn appeal_of(&self, winner: Seat) -> f64 {
        let view = self.talk.view;
        let mut chance = f64::from(self.odds[winner.index()]);
        if winner == view.seat() {
            chance *= f64::from(view.table().can_win(winner));
        } else {
            chance *= f64::from(self.talk.is_electable(winner)) * self.shown_promise(winner);
        }
        let is_held = view.standing().objective.outcome(view.seat()) == Outcome::Seat(winner);
        let is_own_idea = self.has_listened() && chance >= LONG_SHOT;
        if is_held || is_own_idea || self.talk.has_support(winner) {
            chance * self.pull(winner)
        } else {
            0.0
        }
    }

    /// What the calls for `winner` multiply its odds by.
    fn pull(&self, winner: Seat) -> f64 {
        let seat = self.talk.view.seat();
        let mut pull = 1.0;
        let is_moved = winner == seat || !self.is_cynical;
        if is_moved && self.talk.has_support(winner) {
            pull *= PULL_OF_A_CALL;
        }
        if is_moved && winner != seat && self.talk.supports(winner, winner) {
            pull *= PULL_OF_A_PLEA;
        }
        if self.talk.call_of(seat) == Some(winner) {
            pull *= PULL_OF_ITS_WORD;
        }
        pull
    }

    /// What the cards that `other` has told multiply its odds by.
    fn shown_promise(&self, other: Seat) -> f64 {
        let told = self.talk.view.told(other);
        let size = self.talk.view.table().cards_left(other);
        let log_odds = promise::of_part(told.cards(), told.ranks(), size);
        log_odds.clamp(-MOST_PROMISE, MOST_PROMISE).exp()
    }

    /// How much of the Duck's worth it feels on this turn.
    fn spite(&self) -> f64 {
        if self.has_grudge() {
            ROUSED_SPITE
        } else if self.has_listened() && self.seed.named("mood").unit() < IDLE_MOOD {
            IDLE_SPITE
        } else {
            0.0
        }
    }

    /// Whether it has been accused, or has asked for help and seen it go to another.
    fn has_grudge(&self) -> bool {
        let talk = self.talk;
        let seat = talk.view.seat();
        let backs_a_rival = |other: Seat| {
            let call = talk.call_of(other);
            call.is_some_and(|winner| winner != other && winner != seat)
        };
        let is_snubbed = talk.call_of(seat) == Some(seat)
            && !talk.has_support(seat)
            && seat.others().into_iter().any(backs_a_rival);
        is_snubbed || talk.accusers_of(seat).next().is_some()
    }

    fn has_listened(&self) -> bool {
        self.talk.view.turn() >= ROUNDS_TO_LISTEN * Seat::COUNT
    }
}
