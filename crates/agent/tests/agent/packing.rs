use std::collections::HashSet;

use zugzwang_agent::Player;
use zugzwang_env::Seed;

use crate::games::{from_file, rules, steps};

#[test]
fn a_packed_player_is_whole_and_its_fingerprint_tells_it_from_the_others() {
    let scheduled = "cards = 'lowest'\nchooser = 'schedule'\nschedule = [{ turn = 4, objective = 'help:leader' }]";
    let files = [
        scheduled,
        "cards = 'lowest'\nnetwork = 'bot'\nchooser = 'rule'",
    ]
    .map(|text| from_file(text).unwrap());
    let players: Vec<Player> = Player::built_in_names()
        .map(|name| Player::load(name).unwrap())
        .chain(files)
        .collect();
    for player in &players {
        let unpacked = Player::from_bytes(&player.to_bytes()).unwrap();
        assert_eq!(unpacked.describe(), player.describe());
        assert_eq!(unpacked.fingerprint(), player.fingerprint());
        let game = |player| steps(player, &rules(2, true), Seed::new(0));
        assert_eq!(game(&unpacked), game(player));
    }
    let fingerprints: HashSet<String> = players.iter().map(Player::fingerprint).collect();
    assert_eq!(fingerprints.len(), players.len());
}

/// Runs store these, and refuse to resume against an agent whose fingerprint has changed.
#[test]
fn fingerprints_never_change() {
    let text = "cards = 'bot'\nspeaker = 'honest'\ntemperament = { loyalty = 0.7, honesty = 0.01 }";
    assert_eq!(
        from_file(text).unwrap().fingerprint(),
        "f06097a80aec34bac3d0bc6a0594dfdb01b04cf440a787b799b8c1763ae80ced"
    );
}

#[test]
fn only_a_file_that_is_loaded_by_its_path_can_start_a_program() {
    let text = r#"command = ["my-bot"]"#;
    let loaded = crate::games::from_file(text).unwrap();
    assert!(loaded.runs_a_program());
    for refused in [
        Player::from_text("sent", text, None),
        Player::from_bytes(&loaded.to_bytes()),
    ] {
        assert!(
            refused
                .unwrap_err()
                .to_string()
                .contains("cannot start a program")
        );
    }
}
