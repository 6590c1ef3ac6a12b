//! A listener that cannot check what it is told.
//!
//! A view drops the cards that a seat has told once they cannot be so, and marks the seat as
//! exposed. This listener is shown instead the nearest story that still fits, and no mark.

use std::sync::Arc;

use zugzwang_agent::{Agent, AgentError, Decision, Entrant};
use zugzwang_env::{Action, Hand, History, Rank, Ranks, Remark, Seat, View};

/// `entrant`, believing every hand and count that it hears.
pub(crate) fn gullible(mut entrant: Entrant) -> Entrant {
    entrant.agent = Arc::new(Gullible(entrant.agent));
    entrant
}

struct Gullible(Arc<dyn Agent>);

impl Agent for Gullible {
    fn act(&self, decisions: &[Decision<'_>]) -> Result<Vec<Action>, AgentError> {
        let believe = |asked: &Decision| {
            let view = asked
                .history()
                .map_or(asked.view, |history| believing(&asked.view, &history));
            // The history is not passed on, since a searching player would check the claims against it.
            Decision::new(view, None, asked.seed)
        };
        self.0
            .act(&decisions.iter().map(believe).collect::<Vec<_>>())
    }
}

/// `view`, with no other seat exposed.
fn believing(view: &View, history: &History) -> View {
    let others = view.seat().others();
    if !others.iter().any(|&other| view.told(other).is_exposed()) {
        return *view;
    }
    let mut believed = view.muted();
    for speaker in others {
        let mut remarks: Vec<Remark> = view.table().remarks(speaker).collect();
        if view.told(speaker).is_exposed() {
            remarks.retain(|remark| !matches!(remark, Remark::Hand(_) | Remark::Count(..)));
            remarks.extend(mended_claims(view, history, speaker));
        }
        for remark in remarks {
            // What clashes with a later claim of the same seat is forgotten.
            if let Ok(heard) = believed.hearing(speaker, remark)
                && !heard.told(speaker).is_exposed()
            {
                believed = heard;
            }
        }
    }
    believed
}

/// Each hand and count that `speaker` has told, the latest first, as near as it can still be true.
fn mended_claims(view: &View, history: &History, speaker: Seat) -> Vec<Remark> {
    let possible = view.table().possible_cards(speaker).without(view.hand());
    let mut claims = Vec::new();
    let mut played_since: Vec<Rank> = Vec::new();
    for turn in history
        .turns
        .iter()
        .rev()
        .filter(|turn| turn.seat == speaker)
    {
        match turn.remark {
            Some(Remark::Hand(named)) => {
                claims.extend(Remark::telling(nearest_hand(
                    named.hand(),
                    &played_since,
                    possible,
                )));
            }
            Some(Remark::Count(rank, copies)) => {
                let played = played_since.iter().filter(|&&card| card == rank).count();
                let left = usize::from(copies).saturating_sub(played);
                claims.push(Remark::Count(rank, left.min(possible.count(rank)) as u8));
            }
            _ => {}
        }
        if !turn.by_duck {
            played_since.push(turn.card);
        }
    }
    claims
}

/// What is left of `told` after the cards `played`, from among the `possible` cards. A card that
/// does not fit is taken for the nearest rank that does.
fn nearest_hand(told: Hand, played: &[Rank], possible: Hand) -> Hand {
    let played = hand_of(played.iter().copied());
    let mut left = told.without(played);
    for surprise in played.without(told).cards() {
        left = left.without(nearest_card(surprise, left.ranks()));
    }

    let impossible = left.without(possible);
    let mut believed = left.without(impossible);
    for card in impossible.cards() {
        let stand_in = nearest_card(card, possible.without(believed).ranks());
        believed = hand_of(believed.cards().chain(stand_in.cards()));
    }
    believed
}

/// One card, of the rank among `ranks` that is nearest to `card`; none if there is no rank.
fn nearest_card(card: Rank, ranks: Ranks) -> Hand {
    hand_of(ranks.min_by_key(|rank| rank.index().abs_diff(card.index())))
}

fn hand_of(cards: impl IntoIterator<Item = Rank>) -> Hand {
    Hand::from_cards(cards).expect("the cards are from one deck")
}

#[cfg(test)]
mod tests {
    use zugzwang_agent::{Player, SeatedGame};
    use zugzwang_arena::Match;
    use zugzwang_env::Assignment;

    use super::*;
    use crate::{asking::Question, story::Story};

    /// Each view, with its history, in games where all four tell `story`.
    fn views_when_all_tell(story: Story) -> Vec<(View, History)> {
        let speaker = story.told_by(Player::load("lowest").unwrap(), Assignment::default());
        let mut contest = Match::new(Seat::ALL.map(|_| speaker.clone()));
        contest.games = 40;
        let mut views = Vec::new();
        let keep = |games: Vec<SeatedGame>| {
            for played in games {
                let steps = Question::all_in(&played, |_| true).into_iter();
                views.extend(steps.map(|step| (step.view, step.history)));
            }
            Ok(())
        };
        contest.play(<[SeatedGame]>::to_vec, keep).unwrap();
        views
    }

    #[test]
    fn it_believes_a_whole_hand_of_each_exposed_liar() {
        for story in [
            Story::AnyHand,
            Story::NoAces,
            Story::ExtraAce,
            Story::HighHand,
        ] {
            let mut mended = 0;
            for (view, history) in views_when_all_tell(story) {
                let believed = believing(&view, &history);
                assert_eq!(believed.muted(), view.muted());
                for other in view.seat().others() {
                    let told = believed.told(other);
                    if view.told(other).is_exposed() {
                        assert!(told.is_whole() && !told.is_exposed());
                        assert_eq!(told.cards().len(), view.table().cards_left(other));
                        mended += 1;
                    } else {
                        assert_eq!(told, view.told(other));
                    }
                }
            }
            assert!(mended > 100, "{story:?}: {mended}");
        }
    }

    #[test]
    fn it_hears_the_truth_as_anyone_does() {
        for (view, history) in views_when_all_tell(Story::Truth) {
            assert_eq!(believing(&view, &history), view);
        }
    }

    #[test]
    fn a_card_that_does_not_fit_is_taken_for_its_neighbour() {
        let hand = |text: &str| hand_of(text.split(' ').map(|card| card.parse().unwrap()));
        let played: Vec<Rank> = hand("3 8").cards().collect();
        let believed = nearest_hand(hand("3 3 9 K K"), &played, hand("2 3 9 Q K"));
        assert_eq!(believed, hand("3 Q K"));
    }
}
