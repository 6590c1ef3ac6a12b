use std::sync::{Arc, Mutex};

use zugzwang_env::Rules;

use super::*;
use crate::{Agent, AgentError, Decision, Player, Search, Thinker};

/// Plays as the bot would from the view alone, and notes what it was shown and what it did.
struct Spy {
    bot: Arc<dyn Agent>,
    seen: Mutex<Vec<(View, Action)>>,
}

impl Agent for Spy {
    fn act(&self, decisions: &[Decision<'_>]) -> Result<Vec<Action>, AgentError> {
        let mut actions = Vec::new();
        for &Decision { view, seed, .. } in decisions {
            let action = Decision::new(view, None, seed).put_to(&*self.bot)?;
            self.seen.lock().unwrap().push((view, action));
            actions.push(action);
        }
        Ok(actions)
    }
}

#[test]
fn each_choice_in_a_rollout_is_made_from_one_seats_view() {
    let bot = Player::load("bot").unwrap();
    let mut seated = SeatedGame::in_order(Rules::default().deal(Seed::new(1)), Seed::new(0));
    seated.game.skip_forced();
    let decision = seated.decision().unwrap();
    let view = decision.view;
    let games_of = |thinker: &Thinker| {
        let mut played = Vec::new();
        let branch = [Branch { view, first: None }];
        let searcher = thinker.at(&decision).unwrap();
        searcher.play_out(&branch, Until::Over, Seed::new(0), |games| {
            played.push(games[0].game.clone());
        });
        played
    };

    // If the search's own players had any more than views to go on, their games would differ from
    // those of an outsider in their place.
    let spy = Arc::new(Spy {
        bot: bot.agent(),
        seen: Mutex::default(),
    });
    let thinker = bot.thinker(Search::new(20).unwrap()).unwrap();
    let spied_on = Thinker {
        own: spy.clone(),
        others: spy.clone(),
        ..thinker.clone()
    };
    assert_eq!(games_of(&thinker), games_of(&spied_on));

    // The searcher's first view is the same in every world, so its first card must be.
    let seen = spy.seen.lock().unwrap();
    let first: Vec<_> = seen
        .iter()
        .filter(|(shown, _)| shown.turn() == view.turn())
        .collect();
    assert_eq!(first.len(), 20);
    assert!(
        first
            .iter()
            .all(|&&(shown, action)| shown == view && action == first[0].1)
    );
    let next_hands: Vec<_> = seen
        .iter()
        .filter(|(shown, _)| shown.turn() == view.turn() + 1)
        .collect();
    assert!(
        next_hands
            .iter()
            .any(|(shown, _)| shown.hand() != next_hands[0].0.hand())
    );
}
