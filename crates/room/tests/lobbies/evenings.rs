//! An evening's length, score and story.

use std::collections::BTreeMap;

use serde_json::{Value, json};
use zugzwang_env::{Outcome, Seed};
use zugzwang_room::lobby::{Lobby, Plan};

use crate::{apply, assert_refused, finish, open, roster, scene, state, take_turn};

/// Four people, with any more of a plan in `more`.
fn four_people(mut more: Value, seed: u64) -> Lobby {
    let person = |name| json!({"kind": "person", "name": name});
    more["players"] = json!(["Ann", "Bo", "Cy", "Di"].map(person));
    let plan: Plan = serde_json::from_value(more).unwrap();
    Lobby::open(&plan, roster(), Seed::new(seed)).unwrap()
}

fn deal(lobby: &mut Lobby, mut more: Value) {
    more["type"] = json!("deal");
    more["game"] = json!(state(lobby).game);
    apply(lobby, 0, more);
}

#[test]
fn by_default_each_leads_one_scored_deal_whatever_is_replayed_or_given_up_and_then_another_evening_begins()
 {
    let mut lobby = four_people(json!({"hand_size": 1}), 1);
    let mut leaders = Vec::new();
    while state(&lobby).evening.story.is_empty() {
        if !leaders.is_empty() {
            deal(&mut lobby, json!({"same_deal": true}));
            finish(&mut lobby);
            deal(&mut lobby, json!({}));
        }
        deal(&mut lobby, json!({"abandon": true}));
        leaders.push(finish(&mut lobby).names[0].clone());
    }
    assert_eq!(leaders, ["Ann", "Bo", "Cy", "Di"]);
    let over = state(&lobby).evening;
    assert_eq!((over.played, over.abandoned), (4, 4));

    let another = json!({"type": "deal", "game": state(&lobby).game});
    apply(&mut lobby, 2, another);
    let next = state(&lobby);
    assert_eq!((next.evening.deals, next.evening.played), (4, 0));
    assert!(next.evening.rows.iter().all(|row| row.points == 0.0));
    assert_eq!(next.ending.unwrap().evening, over);
}

#[test]
fn the_host_chooses_the_length_or_none() {
    let mut lobby = four_people(json!({"hand_size": 1, "deals": 0}), 1);
    for _ in 0..9 {
        finish(&mut lobby);
        assert!(state(&lobby).evening.story.is_empty());
        deal(&mut lobby, json!({}));
    }
    let of = |deals: u32| json!({"type": "deal", "game": 10, "abandon": true, "deals": deals});
    assert_refused(&mut lobby, 0, of(101), "at most 100");
    apply(&mut lobby, 0, of(1));
    finish(&mut lobby);
    assert_eq!(state(&lobby).evening.played, 1);
    assert!(!state(&lobby).evening.story.is_empty());
}

#[test]
fn the_story_names_the_winner_the_best_help_the_boldest_lie_and_who_turned() {
    // On this deal, Ann goes out first.
    let lowest_wins = |&seed: &u64| {
        let outcome = finish(&mut four_people(json!({"hand_size": 3}), seed))
            .reveal
            .unwrap()
            .outcome;
        outcome
            .and_then(Outcome::winner)
            .is_some_and(|seat| seat.index() == 0)
    };
    let seed = (0..).find(lowest_wins).unwrap();
    let mut lobby = four_people(json!({"hand_size": 3, "deals": 1}), seed);
    take_turn(&mut lobby, json!({}));
    take_turn(
        &mut lobby,
        json!({"objective": "duck", "say": "objective:win"}),
    );
    take_turn(
        &mut lobby,
        json!({"objective": "help:0", "say": "objective:duck"}),
    );
    finish(&mut lobby);
    assert_eq!(
        state(&lobby).evening.story,
        [
            "Ann takes the evening.",
            "Best help: Cy got Ann out in deal 1, for 0.3 points.",
            "Boldest lie: Cy said “I'm with the Duck” in deal 1, and scored.",
            "Bo turned to the Duck.",
        ]
    );
}

#[test]
fn the_score_is_the_sum_of_the_endings_and_the_most_points_take_the_evening() {
    let mut headlines = BTreeMap::new();
    for seed in 0..40 {
        let mut lobby = open(["Ann", "character", "character", "character"], seed);
        deal(
            &mut lobby,
            json!({"abandon": true, "deals": 4, "hand_size": 10}),
        );
        let mut totals: BTreeMap<String, f64> = BTreeMap::new();
        for number in 1..=4 {
            finish(&mut lobby);
            let reveal = scene(&lobby).reveal.unwrap();
            *totals.entry("Duck".into()).or_default() +=
                f64::from(reveal.outcome == Some(Outcome::Duck));
            for seat in reveal.seats {
                *totals.entry(seat.name).or_default() += seat.payoff.unwrap();
            }
            if number < 4 {
                deal(&mut lobby, json!({}));
            }
        }
        let evening = state(&lobby).evening;
        let rows = evening
            .rows
            .iter()
            .map(|row| (row.name.clone(), row.points));
        assert_eq!(rows.collect::<BTreeMap<_, _>>(), totals);
        let most = totals.values().copied().fold(0.0, f64::max);
        for (name, points) in &totals {
            assert_eq!(
                evening.story[0].contains(name),
                *points > most - 1e-9,
                "{evening:?}"
            );
        }
        let kind = ["share", "Duck takes", "takes"]
            .into_iter()
            .find(|words| evening.story[0].contains(words));
        *headlines.entry(kind.unwrap()).or_insert(0) += 1;
    }
    assert_eq!(headlines.len(), 3, "{headlines:?}");
}

#[test]
fn an_ending_explains_its_points() {
    let mut lobby = four_people(json!({"hand_size": 1}), 1);
    take_turn(&mut lobby, json!({"objective": "help:1"}));
    let own = lobby
        .state(&[0], &[])
        .scenes
        .remove(0)
        .reveal
        .unwrap()
        .seats[0]
        .clone();
    assert_eq!(
        [own.ending.unwrap(), own.account.unwrap()],
        [
            "You went out first, but you were playing to help Bo, and not to win.",
            "No points."
        ]
    );

    let mut lobby = four_people(json!({"hand_size": 12}), 1);
    while lobby.awaited() != Some(0) || scene(&lobby).cards_left[0] == 12 {
        take_turn(&mut lobby, json!({}));
    }
    take_turn(
        &mut lobby,
        json!({"objective": "duck", "say": "objective:win"}),
    );
    let account = finish(&mut lobby).reveal.unwrap().seats[0].account.clone();
    assert_eq!(
        account.unwrap(),
        "0.0275 points: 0.03 for 11 of the 12 cards. 1 lie cost nothing."
    );
}
