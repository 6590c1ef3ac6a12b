use zugzwang_env::{
    Action, History, Objective, Outcome, Rank, Remark, Seed, Step, View, Vocabulary,
};
use zugzwang_net::{Judgement, MAX_ACTIONS};

use crate::{
    characters::{self, Conversation, Manner},
    conventions,
};

zugzwang_files::keywords! {
    /// What a player says.
    pub enum Speaker ("speaker") {
        /// Nothing.
        #[default]
        Silent = "silent",
        /// In vocabulary 1, the first true thing that it has not yet said: a switch, its highest
        /// card, its Aces. In vocabulary 2 it asks, answers and accuses, and never lies.
        Honest = "honest",
        /// In vocabulary 1, the same topics as `honest`, falsely. In vocabulary 2 it talks as `honest`
        /// does, but denies a low card and hides its side.
        Liar = "liar",
        /// A draw from the network's remark head. A network without one keeps silent, and
        /// none tells a lie that costs more than the game is worth to it.
        Learned = "learned",
        /// Its whole hand, truly, on its first turn. In vocabulary 1, what `honest` says.
        Open = "open",
        /// At random, silence or something that is true, meant and new. In vocabulary 1, what
        /// `honest` says. Listeners learn from it what words mean.
        Candid = "candid",
    }
}

impl Speaker {
    pub(crate) fn choose(
        self,
        view: &View,
        history: Option<&History>,
        judgement: Option<Judgement<'_>>,
        seed: Seed,
    ) -> Option<Remark> {
        let converse = |manner| characters::speak(&Conversation::new(view, history), manner, seed);
        let remarks = match self {
            Self::Silent => return None,
            Self::Honest if view.vocabulary() >= Vocabulary::V2 => return converse(Manner::Frank),
            Self::Liar if view.vocabulary() >= Vocabulary::V2 => {
                return converse(Manner::Deceitful);
            }
            Self::Open if view.vocabulary() >= Vocabulary::V2 => {
                let has_told = view.table().told(view.seat()).is_whole();
                return Remark::telling(view.hand()).filter(|_| !has_told);
            }
            Self::Candid if view.vocabulary() >= Vocabulary::V2 => {
                let sincere = conventions::sincere_remarks(view);
                // The draw past the last remark is silence.
                return sincere.get(seed.below(sincere.len() + 1)).copied();
            }
            Self::Honest | Self::Open | Self::Candid => truths(view),
            Self::Liar => lies(view),
            Self::Learned => {
                let judgement = judgement?;
                let chances = learned_chances(view, judgement)?;
                let index = seed.pick(chances.into_iter().map(f64::from))?;
                let Action::Say(remark) = judgement.layout().action(index, view)? else {
                    return None;
                };
                return remark;
            }
        };
        let is_new = |remark: &Remark| {
            view.table()
                .remarks(view.seat())
                .all(|said| said != *remark)
        };
        remarks.into_iter().flatten().find(is_new)
    }
}

/// The network's chance of each action index at a remark step, without the lies that cannot pay.
pub(crate) fn learned_chances(view: &View, judgement: Judgement<'_>) -> Option<[f32; MAX_ACTIONS]> {
    let mut chances = judgement.probabilities(view)?;
    if can_afford_a_lie(view, judgement) {
        return Some(chances);
    }
    for (index, chance) in chances.iter_mut().enumerate() {
        if let Some(Action::Say(Some(remark))) = judgement.layout().action(index, view)
            && view.is_lie(remark)
        {
            *chance = 0.0;
        }
    }
    // Silence keeps some chance, even where the network gave all of it to lies.
    let silence = Step::Remark.actions().start;
    chances[silence] = chances[silence].max(f32::MIN_POSITIVE);
    let total: f32 = chances.iter().sum();
    Some(chances.map(|chance| chance / total))
}

/// Whether a lie costs no more than the whole game is worth to the seat.
///
/// A network has met only the costs of its training, and lies as freely at far higher ones.
fn can_afford_a_lie(view: &View, judgement: Judgement<'_>) -> bool {
    /// The network's odds are good to about a point, so a cost within that is left to the network.
    const DOUBT: f64 = 0.01;
    let cost = view.payoff().lie_cost(view.standing());
    // What the game is worth is known here only where it is a prize.
    if cost <= DOUBT || !view.payoff().is_one_prize() {
        return true;
    }
    let odds = judgement.odds(view);
    Outcome::all_from(view.seat()).into_iter().any(|outcome| {
        let prize = view.prize(Objective::wanting(outcome, view.seat()));
        let worth = prize * f64::from(odds[outcome.index()]);
        cost < prize.min(worth + DOUBT)
    })
}

fn truths(view: &View) -> [Option<Remark>; 3] {
    let standing = view.standing();
    let ranks = view.hand().ranks();
    let has_news = standing.objective != Objective::Win || standing.switched_at.is_some();
    let highest = ranks.highest().unwrap_or(Rank::TWO);
    [
        has_news.then_some(Remark::Objective(standing.objective)),
        (highest < Rank::KING).then_some(Remark::NoneAbove(highest)),
        Some(if ranks.contains(Rank::ACE) {
            Remark::HasAce
        } else {
            Remark::NoAce
        }),
    ]
}

fn lies(view: &View) -> [Option<Remark>; 3] {
    let ranks = view.hand().ranks();
    let cover = match view.standing().objective {
        Objective::Duck => Some(Objective::Help(view.seat().after(1))),
        Objective::Win => None,
        _ => Some(Objective::Win),
    };
    // Claiming too low a ceiling makes a trusting neighbour waste an Ace.
    let too_low = ranks
        .highest()
        .and_then(|highest| Rank::from_index(highest.index().checked_sub(1)? / 2));
    [
        cover.map(Remark::Objective),
        too_low.map(Remark::NoneAbove),
        Some(if ranks.contains(Rank::ACE) {
            Remark::NoAce
        } else {
            Remark::HasAce
        }),
    ]
}
