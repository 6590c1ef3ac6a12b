//! Feeds the parser named by `PARSER`. It may refuse anything, but must not panic, and what it
//! accepts must survive being used and written back. `fuzz/run` builds and runs this.
#![no_main]

mod requests;

use std::{path::PathBuf, sync::LazyLock};

use sha2::{Digest, Sha256};
use zugzwang_agent::{Adviser, Checkpoint, Player, Search};
use zugzwang_env::{Position, Record, Seed, SeenGame};
use zugzwang_files::input::JsonObjects;
use zugzwang_train::Training;

const POSITION: &str =
    r#"{"hand": [3, 9], "pile": [{"card": 5, "by": "duck"}], "hand_size": 2, "temperament": {}}"#;

static PARSER: LazyLock<fn(&[u8])> = LazyLock::new(|| match std::env::var("PARSER").as_deref() {
    Ok("records") => records,
    Ok("positions") => position,
    Ok("configs") => config,
    Ok("players") => player,
    Ok("checkpoints") => checkpoint,
    Ok("requests") => requests::send,
    _ => panic!("set PARSER to records, positions, configs, players, checkpoints or requests"),
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| PARSER(bytes));

fn records(bytes: &[u8]) {
    for game in JsonObjects::new(bytes)
        .parsed("fuzz", |text| text.parse::<Record>()?.replay())
        .flatten()
    {
        let again = Record::from(&game)
            .to_string()
            .parse::<Record>()
            .unwrap()
            .replay()
            .unwrap();
        assert_eq!(
            (again.turns(), again.payoffs()),
            (game.turns(), game.payoffs())
        );
        Position::all_in(&game)
            .iter()
            .for_each(|position| _ = position.view().unwrap());
    }
}

fn position(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    let thinker = Player::load("thinker").unwrap();
    let thinker = thinker.with_search(Search::new(2).ok()).unwrap();
    if let Ok(seen) = SeenGame::from_either(&text, None) {
        _ = thinker
            .thinker(Search::THOROUGH)
            .unwrap()
            .review(&seen, Seed::new(0));
    }
    for player in [
        Player::load("bot").unwrap(),
        Player::load("random").unwrap(),
        thinker,
    ] {
        let mut adviser = Adviser::new(player, Seed::new(0));
        adviser.explain = true;
        _ = adviser.reply(&text);
    }
}

fn config(bytes: &[u8]) {
    let resolve = |bytes: &[u8], settings| {
        let mut training = Training::default();
        (training.config, training.settings) = (Some(file(bytes)), settings);
        training.resolved_config()
    };
    let lines = String::from_utf8_lossy(bytes)
        .lines()
        .take(2)
        .map(String::from)
        .collect();
    for resolved in [resolve(bytes, Vec::new()), resolve(b"", lines)]
        .into_iter()
        .flatten()
    {
        assert_eq!(resolve(resolved.as_bytes(), Vec::new()).unwrap(), resolved);
    }
}

fn player(bytes: &[u8]) {
    // A player file names other files, and those should stay inside the scratch folder.
    if !bytes.contains(&b'/')
        && let Ok(player) = Player::load(file(bytes))
    {
        use_up(&player);
    }
}

/// Mends the checksum first, or no change would get past it.
fn checkpoint(bytes: &[u8]) {
    let mut bytes = bytes.to_vec();
    if let Some(at) = bytes
        .windows(7 + 64)
        .position(|window| window.starts_with(b"sha256:"))
    {
        let digits = at + 7..at + 7 + 64;
        bytes[digits.clone()].fill(b'0');
        let checksum = format!("{:x}", Sha256::digest(&bytes));
        bytes[digits].copy_from_slice(checksum.as_bytes());
    }
    if let Ok(checkpoint) = Checkpoint::from_bytes(&bytes) {
        let player = Player::trained("fuzz", checkpoint);
        use_up(&player);
        player.to_onnx().unwrap();
    }
}

fn use_up(player: &Player) {
    player.describe();
    player
        .advise(&POSITION.parse().unwrap(), Seed::new(0))
        .unwrap();
}

fn file(bytes: &[u8]) -> PathBuf {
    static FOLDER: LazyLock<PathBuf> = LazyLock::new(|| tempfile::tempdir_in(".").unwrap().keep());
    let path = FOLDER.join("fuzz.toml");
    std::fs::write(&path, bytes).unwrap();
    path
}
