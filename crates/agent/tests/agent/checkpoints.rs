use zugzwang_agent::{Checkpoint, Player};
use zugzwang_bot::CHECKPOINT;
use zugzwang_env::Seed;
use zugzwang_net::Archive;

#[test]
fn any_cut_or_flipped_bit_is_detected() {
    for seed in (0..300).map(Seed::new) {
        // Half of the damage falls in the header.
        let place = seed.below(if seed.named("header").unit() < 0.5 {
            3000
        } else {
            CHECKPOINT.len()
        });
        let mut flipped = CHECKPOINT.to_vec();
        flipped[place] ^= 1 << seed.named("bit").below(8);
        for damaged in [&flipped, &CHECKPOINT[..place]] {
            assert!(
                Checkpoint::from_bytes(damaged)
                    .unwrap_err()
                    .to_string()
                    .contains("cut short or damaged")
            );
        }
    }
}

#[test]
fn a_whole_file_that_cannot_be_used_says_why() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mon bot préféré.safetensors");
    for (key, value, cause) in [
        (
            "format",
            serde_json::json!(2),
            "format 2, from a newer Zugzwang",
        ),
        (
            "observation_version",
            serde_json::json!(9),
            "from a newer Zugzwang",
        ),
        (
            "networks",
            serde_json::json!([[1, 99_999_999, 1], [1, 1, 1]]),
            "from 1 to 1024",
        ),
        (
            "networks",
            serde_json::json!([[1, 8, 1], [1, 8, 1]]),
            "do not fit its heads",
        ),
    ] {
        let mut archive = Archive::from_bytes(CHECKPOINT).unwrap();
        archive.put_note(key, value);
        std::fs::write(&path, archive.to_bytes()).unwrap();
        let message = Player::load(&path).unwrap_err().to_string();
        assert!(
            message.contains("préféré.safetensors: ") && message.contains(cause),
            "{message}"
        );
    }
}

#[test]
fn the_built_in_bot_is_small_and_has_every_head() {
    assert!(CHECKPOINT.len() < 2_200_000);
    assert_eq!(
        Player::load("bot").unwrap().describe()["heads"],
        serde_json::json!(["odds", "card", "objective", "remark"])
    );
}
