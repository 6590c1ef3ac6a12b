use zugzwang_env::{Action, Objective, Rank, Remark, Seat, Seed, View, Vocabulary, conventions};

use crate::{
    Agent, AgentError, Decision,
    characters::{Manner, speak},
};

zugzwang_files::keywords! {
    /// What a player says. As an agent, it is for the remark step alone.
    pub enum Speaker ("speaker") {
        /// Nothing.
        #[default]
        Silent = "silent",
        /// It asks, answers and accuses as the characters do, and never lies.
        Honest = "honest",
        /// It talks as `honest` does, but lies about its hand and hides its side.
        Liar = "liar",
        /// What its network or its program says, or else nothing.
        Learned = "learned",
        /// Its whole hand, truly, on its first turn. In vocabulary 1, what `honest` says.
        Open = "open",
        /// At random, silence or something that is true, meant and new. In vocabulary 1, what
        /// `honest` says. Listeners learn from it what words mean.
        Candid = "candid",
        /// As `candid`, but it often says anything at all that is not about its cards. Listeners
        /// learn from it to go by the words, whoever says them and whenever.
        Random = "random",
    }
}

/// The share of its turns on which `random` says anything at all.
const WHIM: f64 = 0.3;

impl Agent for Speaker {
    fn act(&self, decisions: &[Decision<'_>]) -> Result<Vec<Action>, AgentError> {
        let say = |decision| Action::Say(self.remark(decision));
        Ok(decisions.iter().map(say).collect())
    }
}

impl Speaker {
    fn remark(self, decision: &Decision) -> Option<Remark> {
        let Decision { view, seed, .. } = decision;
        let can_tell_cards = view.rules().vocabulary != Vocabulary::V1;
        match self {
            Self::Silent | Self::Learned => None,
            Self::Open if view.table().told(view.seat()).is_whole() && can_tell_cards => None,
            Self::Open if can_tell_cards => Remark::telling(view.hand()),
            Self::Random if seed.named("whim").unit() < WHIM => any_remark(view, seed.child(0)),
            Self::Random => Self::Candid.remark(decision),
            Self::Candid if can_tell_cards => {
                let sincere = conventions::sincere_remarks(view);
                // The draw past the last remark is silence.
                sincere.get(seed.below(sincere.len() + 1)).copied()
            }
            Self::Honest | Self::Open | Self::Candid => speak(decision, Manner::Frank),
            Self::Liar => speak(decision, Manner::Deceitful),
        }
    }
}

/// A request or a claim of an objective, each kind as likely as the next. Silence if it may not be made.
fn any_remark(view: &View, seed: Seed) -> Option<Remark> {
    let seat = Seat::ALL[seed.named("seat").below(Seat::COUNT)];
    let rank = Rank::from_index(seed.named("rank").below(Rank::COUNT))?;
    let kinds = [
        Remark::Objective(Objective::Win),
        Remark::Objective(Objective::Help(seat)),
        Remark::Objective(Objective::Duck),
        Remark::HelpMe,
        Remark::Back(seat),
        Remark::Accuse(seat),
        Remark::PlayLow,
        Remark::PlayHigh,
        Remark::KeepBelow(rank),
    ];
    Some(kinds[seed.below(kinds.len())]).filter(|&remark| view.may_say(remark))
}
