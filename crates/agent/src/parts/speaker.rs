use zugzwang_env::{Action, Objective, Rank, Remark, Seed, View};
use zugzwang_net::Judgement;

zugzwang_files::keywords! {
    /// What a player says.
    pub enum Speaker ("speaker") {
        /// Nothing.
        #[default]
        Silent = "silent",
        /// The first true thing that it has not yet said: a switch, its highest card, its Aces.
        Honest = "honest",
        /// The same topics as `honest`, falsely: it hides a switch, and overstates a weak hand.
        Liar = "liar",
        /// A draw from the network's remark head. A network without one keeps silent.
        Learned = "learned",
    }
}

impl Speaker {
    pub(crate) fn choose(
        self,
        view: &View,
        judgement: Option<Judgement<'_>>,
        seed: Seed,
    ) -> Option<Remark> {
        let remarks = match self {
            Self::Silent => return None,
            Self::Honest => truths(view),
            Self::Liar => lies(view),
            Self::Learned => {
                let Action::Say(remark) = judgement?.draw(view, seed)? else {
                    return None;
                };
                return remark;
            }
        };
        remarks
            .into_iter()
            .flatten()
            .find(|&remark| !view.table().remarks(view.seat()).any(|said| said == remark))
    }
}

fn truths(view: &View) -> [Option<Remark>; 3] {
    let (standing, ranks) = (view.standing(), view.hand().ranks());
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
