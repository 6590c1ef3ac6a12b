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
    // `bot` and `talker` are the same player.
    assert_eq!(fingerprints.len(), players.len() - 1);
}

/// Runs store these, and refuse to resume against an agent whose fingerprint has changed.
#[test]
fn fingerprints_never_change() {
    let run = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/fixtures/1/run");
    let fingerprint = |cards: &str| {
        let parts = "speaker = 'honest'\ntemperament = { loyalty = 0.7, honesty = 0.01 }";
        from_file(format!("cards = '{cards}'\n{parts}"))
            .unwrap()
            .fingerprint()
    };
    assert_eq!(
        fingerprint(run),
        "526f4241476ad2c73aa25ca415fa13e71aed4f03684417d0bf3b96d462a8a2a8"
    );
    assert_eq!(
        fingerprint("bot"),
        "53ce4d88c373bc6a1ea9f141bec63bca757e8801d6abb8c69476c528add32f7a"
    );
}

#[test]
fn only_a_stored_run_may_name_a_player_file_with_the_line_for_talker() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("old.toml");
    std::fs::write(
        &path,
        "cards = 'bot'\r\nUses-Talker = true # as in release 2\r\n",
    )
    .unwrap();
    let refusal = Player::load(&path).unwrap_err().to_string();
    assert!(
        refusal.contains("line 2") && refusal.contains("unknown key"),
        "{refusal}"
    );
    let (player, had_the_line) = Player::load_for_stored_run(&path).unwrap();
    assert!(had_the_line && player.has_built_in_network());
    assert!(!Player::load_for_stored_run("bot").unwrap().1);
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
