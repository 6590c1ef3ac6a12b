//! What is a person's stays theirs, whoever has the seat.

use serde_json::json;
use zugzwang_env::Objective;
use zugzwang_room::lobby::{Lobby, PlayerKind};

use crate::{
    apply, assert_refused, finish, names, notices, open, restored, roster, scene, state, take_turn,
};

fn wins_of(lobby: &Lobby, name: &str) -> Option<u64> {
    let rows = state(lobby).evening.rows;
    rows.iter().find(|row| row.name == name).map(|row| row.wins)
}

fn deal(lobby: &mut Lobby, hand_size: usize) {
    let (game, host) = (state(lobby).game, lobby.host().unwrap());
    let deal = json!({"type": "deal", "game": game, "hand_size": hand_size});
    apply(lobby, host, deal);
}

/// Bo has some wins. In a game that is under way he has sided with the Duck, and denied it.
fn after_bos_lie() -> Lobby {
    let mut lobby = open(["Ann", "Bo", "Cy", "Di"], 1);
    finish(&mut lobby);
    while wins_of(&lobby, "Bo") < Some(2) {
        deal(&mut lobby, 1);
        finish(&mut lobby);
    }
    deal(&mut lobby, 12);
    while lobby.awaited() != Some(1) || scene(&lobby).stuck {
        take_turn(&mut lobby, json!({}));
    }
    take_turn(
        &mut lobby,
        json!({"objective": "duck", "say": "objective:win"}),
    );
    let charge = format!("accuse:{}", lobby.seat_of(1).unwrap());
    take_turn(&mut lobby, json!({"say": charge}));
    apply(&mut lobby, 1, json!({"type": "leave", "player": 1}));
    lobby
}

#[test]
fn a_latecomer_takes_over_the_cards_and_none_of_the_wins_the_objective_or_the_lies() {
    let mut lobby = after_bos_lie();
    let eve = lobby.arrive("Eve", None, Some(1)).unwrap();
    let mut lobby = restored(&lobby, roster());
    assert_eq!(
        notices(&lobby, 1),
        ["Eve sat down, and takes over 11 cards from Robin."]
    );
    assert_eq!(
        (wins_of(&lobby, "Bo"), wins_of(&lobby, "Eve")),
        (Some(2), Some(0))
    );
    let own = lobby.state(&[eve], &[]).scenes.remove(0);
    assert_eq!(own.objective, Some(Objective::Win));
    assert_eq!(
        own.objectives
            .iter()
            .map(|each| each.prize)
            .fold(0.0, f64::max),
        11.0 / 12.0
    );
    assert_eq!(
        own.turns.last().unwrap().says.as_deref(),
        Some("Bo is with the Duck.")
    );

    let reveal = finish(&mut lobby).reveal.unwrap();
    let eves = &reveal.seats[own.seat.unwrap().index()];
    assert_eq!(
        (&*eves.name, &*eves.final_objective, eves.lies),
        ("Eve", "win", 0)
    );
    assert_eq!(eves.account.as_deref(), Some("No points."));
    let lie = reveal.turns.iter().find(|turn| turn.lie).unwrap();
    assert_eq!(lie.by.as_deref(), Some("Bo"));
}

#[test]
fn the_bot_in_an_open_seat_does_not_keep_the_leavers_objective() {
    let mut lobby = after_bos_lie();
    let seats = finish(&mut lobby).reveal.unwrap().seats;
    let robins = seats.iter().find(|seat| seat.name == "Robin").unwrap();
    assert_eq!(
        (&*robins.final_objective, robins.payoff),
        ("win", Some(0.0))
    );
}

#[test]
fn someone_who_comes_straight_back_has_lost_nothing_and_nobody_else_gets_their_name() {
    let mut lobby = after_bos_lie();
    let refusal = lobby.arrive("bo", None, Some(1)).unwrap_err();
    assert!(refusal.error.contains("already called"));
    assert_eq!(lobby.arrive("Bo", Some(1), Some(1)), Ok(1));
    let own = lobby.state(&[1], &[]).scenes.remove(0);
    assert_eq!(
        (own.objective, wins_of(&lobby, "Bo")),
        (Some(Objective::Duck), Some(2))
    );
    assert!(own.turns.iter().all(|turn| turn.by.is_none()));
}

#[test]
fn a_finished_game_is_not_that_of_someone_who_sits_down_afterwards() {
    let mut lobby = open(["Ann", "Bo", "normal", "normal"], 1);
    let ending = finish(&mut lobby);
    apply(&mut lobby, 1, json!({"type": "leave", "player": 1}));
    let eve = lobby.arrive("Eve", None, Some(1)).unwrap();
    let seen = lobby.state(&[eve], &[]);
    assert!(seen.scenes.is_empty() && seen.ending.unwrap().yours.is_empty());
    assert_eq!(seen.scene, Some(ending));
}

#[test]
fn a_fifth_person_waits_and_may_chat_until_the_host_gives_them_a_seat_between_deals() {
    let mut lobby = open(["Ann", "Bo", "normal", "normal"], 1);
    let eve = lobby.arrive("Eve", None, None).unwrap();
    apply(
        &mut lobby,
        eve,
        json!({"type": "chat", "player": eve, "text": "Me next!"}),
    );
    assert_eq!(notices(&lobby, 2), ["Eve asks for a seat.", "Me next!"]);
    let give = |player: usize, place: usize| json!({"type": "give_seat", "player": player, "place": place});
    assert_refused(&mut lobby, eve, give(eve, 2), "only the host");
    assert_refused(&mut lobby, 0, give(1, 2), "has a seat already");
    assert_refused(&mut lobby, 0, give(eve, 4), "no place 4");

    apply(&mut lobby, 0, give(eve, 1));
    finish(&mut lobby);
    assert!(lobby.state(&[eve], &[]).scenes.is_empty());
    assert_refused(
        &mut lobby,
        eve,
        json!({"type": "deal", "game": 1}),
        "without a seat",
    );
    apply(&mut lobby, 1, json!({"type": "deal", "game": 1}));
    assert_eq!(names(&lobby), ["Ann", "Eve", "Wren", "Finch"]);
    assert_eq!(state(&lobby).players[1].kind, PlayerKind::Waiting);

    finish(&mut lobby);
    apply(&mut lobby, 0, give(1, 3));
    assert_eq!(notices(&lobby, 1), ["Bo takes the seat of Finch."]);
    assert_eq!(names(&lobby), ["Ann", "Eve", "Wren", "Bo"]);
}

#[test]
fn a_stream_of_visitors_fills_no_table_up() {
    let mut lobby = open(["Ann", "open", "normal", "normal"], 1);
    for visitor in 0..100 {
        let place = (visitor % 2 == 0).then_some(1);
        let player = lobby.arrive(&format!("V{visitor}"), None, place).unwrap();
        apply(
            &mut lobby,
            player,
            json!({"type": "leave", "player": player}),
        );
    }
    assert_eq!(state(&lobby).players.len(), 5);
    let admitted = (0..20).filter(|number| lobby.arrive(&format!("W{number}"), None, None).is_ok());
    assert_eq!(admitted.count(), 8);
}

#[test]
fn two_hands_that_cannot_both_be_true_are_marked_at_once_and_a_bot_gives_that_as_its_grounds() {
    let mut accusations = 0;
    for seed in 0..12 {
        let mut lobby = open(["Ann", "loyal", "loyal", "loyal"], seed);
        for count in ["count:2:0", "count:2:1"] {
            take_turn(&mut lobby, json!({"say": count}));
        }
        let claims = scene(&lobby).claims;
        let anns = claims.iter().filter(|claim| claim.seat.index() == 0);
        if anns.clone().any(|claim| claim.disproved_on.is_some()) {
            continue;
        }
        assert_eq!(
            anns.map(|claim| claim.contradicted_on).collect::<Vec<_>>(),
            [Some(4); 2]
        );
        for turn in &finish(&mut lobby).turns[5..] {
            if turn.says.as_deref() == Some("Ann is with the Duck.") {
                assert_eq!(turn.grounds.as_deref(), Some("Those claims don't add up."));
                accusations += 1;
            }
        }
    }
    assert!(accusations > 3, "{accusations}");
}
