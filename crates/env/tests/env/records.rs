use zugzwang_env::{Game, InputError, Record, Replay, Vocabulary};
use zugzwang_files::input::JsonObjects;

use crate::games::{all_rules, history};

/// A record with hands of 3 7, 4 8, 5 9 and 6 10, and a 2 on the pile.
pub fn small_record(moves: &str, more: &str) -> String {
    let duck = r#"2,2,2,2,3,3,3,4,4,4,5,5,5,6,6,6,7,7,7,8,8,8,9,9,9,10,10,10,"J","J","J","J","Q","Q","Q","Q","K","K","K","K","A","A","A","A""#;
    let comma = if more.is_empty() { "" } else { "," };
    format!(
        r#"{{"hands": [[3,7], [4,8], [5,9], [6,10]], "duck": [{duck}], "moves": [{moves}] {comma} {more}}}"#
    )
}

fn read(bytes: impl AsRef<[u8]>) -> Result<Vec<Game>, InputError> {
    let replay = |text: &str| Ok(text.parse::<Replay>()?.game);
    JsonObjects::new(bytes.as_ref())
        .parsed("games.jsonl", replay)
        .collect()
}

#[test]
fn every_game_survives_its_record() {
    for rules in all_rules() {
        for game in (0..100).flat_map(|seed| history(&rules, seed).pop()) {
            assert_eq!(read(Record::from(&game).to_string()), Ok(vec![game]));
        }
    }
}

#[test]
fn files_as_people_save_them_read_as_the_clean_one() {
    let games: Vec<Game> = all_rules()
        .iter()
        .flat_map(|rules| history(rules, 3).pop())
        .collect();
    let lines: Vec<String> = games
        .iter()
        .map(|game| Record::from(game).to_string())
        .collect();
    let clean = lines.join("\n");
    let utf16 = |order: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{clean}")
            .encode_utf16()
            .flat_map(order)
            .collect::<Vec<u8>>()
    };
    let pretty =
        serde_json::to_vec_pretty(&games.iter().map(Record::from).collect::<Vec<_>>()).unwrap();
    let texts = [
        format!("\u{feff}{clean}"),
        lines.join("\r\n\r\n"),
        clean.to_uppercase(),
        format!("[{}]", lines.join(",")),
    ];
    for bytes in texts.map(String::into_bytes).into_iter().chain([
        pretty,
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
    ]) {
        assert_eq!(read(bytes).as_ref(), Ok(&games));
    }
}

#[test]
fn an_impossible_record_is_refused_with_its_line_and_reason() {
    let good = small_record("3", "");
    for (record, cause) in [
        (good.replace("[3,7]", r#"[3,"K"]"#), "five cards of rank K"),
        (good.replace("[3,7]", "[3]"), "give each the same number"),
        (
            good.replace("[3,7]", r#"[3,"Z"]"#),
            "hands[0][1]: `z` is not a card",
        ),
        (good.replace("moves", "movs"), "did you mean `moves`?"),
        (good[..50].into(), "cut short"),
        (
            small_record("3, 4, 5, 6, 7, 8", ""),
            "move 6: the game is over",
        ),
        (
            small_record("7, 4", ""),
            "move 2: seat 1 cannot play 4 on 7",
        ),
        (small_record("5", ""), "seat 0 holds no 5"),
        (small_record(r#"{"card": null}"#, ""), "is not stuck"),
        (
            small_record(r#"{"card": 3, "objective": "help:0"}"#, ""),
            "cannot help itself",
        ),
        (
            small_record(r#"{"card": 3, "say": "has_aec"}"#, ""),
            "did you mean `has_ace`?",
        ),
        (
            small_record("", r#""temperaments": [{"spite": -1}, {}, {}, {}]"#),
            "spite is -1",
        ),
        (small_record("", r#""version": 2"#), "newer Zugzwang"),
        (
            format!(r#"{{"a": {}"#, "[".repeat(99)),
            "nested past the limit",
        ),
        (
            format!(r#"{{"a": "{}"#, "x".repeat(2 << 20)),
            "limit of 1 MiB",
        ),
    ] {
        let message = read(format!("{good}\n\n{record}")).unwrap_err().to_string();
        assert!(
            message.starts_with("games.jsonl, line 3: ") && message.contains(cause),
            "{message}"
        );
    }
}

#[test]
fn records_are_read_one_at_a_time() {
    struct Endless(std::iter::Cycle<std::vec::IntoIter<u8>>);
    impl std::io::Read for Endless {
        fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
            Ok(buffer
                .iter_mut()
                .zip(&mut self.0)
                .map(|(slot, byte)| *slot = byte)
                .count())
        }
    }
    let endless = Endless(small_record("3", "").into_bytes().into_iter().cycle());
    assert_eq!(
        JsonObjects::new(endless)
            .parsed("endless", str::parse::<Replay>)
            .take(5000)
            .flatten()
            .count(),
        5000
    );
}

#[test]
fn a_record_keeps_the_names_of_its_players_and_ignores_anything_else_under_that_key() {
    let read = |players: &str| -> Record {
        let more = format!(r#""Players": {players}, "notes": ["a", "b", "c", "d"]"#);
        small_record("3", &more).parse().unwrap()
    };
    let names = ["Runs/A[1]", "É", "bot@duck", "\"Q\""].map(String::from);
    let record = read(&serde_json::to_string(&names).unwrap());
    assert_eq!(record.players(), Some(&names));
    let again: Record = record.to_string().parse().unwrap();
    assert_eq!(again.players(), Some(&names));
    for own in ["4", "null", r#"[{"name": "a"}]"#, r#"["a", "b"]"#] {
        assert_eq!(read(own).players(), None);
    }
}

#[test]
fn a_move_and_a_temperament_may_have_keys_of_ones_own() {
    let record = |own: &str| {
        let temperaments = format!(r#""temperaments": [{{{own} "spite": 1}}, null, {{}}, {{}}]"#);
        read(small_record(
            &format!(r#"{{{own} "card": 3}}"#),
            &temperaments,
        ))
    };
    assert_eq!(record(r#""time": [1, 2],"#).unwrap(), record("").unwrap());
    for (slip, cause) in [("objectve", "`objective`?"), ("honest", "`honesty`?")] {
        let message = record(&format!(r#""{slip}": 1,"#)).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn a_record_that_states_no_vocabulary_is_of_the_first_and_is_written_with_it() {
    let game = read(small_record("3", "")).unwrap().remove(0);
    assert_eq!(game.rules().vocabulary, Vocabulary::V1);
    assert!(
        Record::from(&game)
            .to_string()
            .contains(r#""vocabulary":1"#)
    );
}
