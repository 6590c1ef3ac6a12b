//! A network is as wide as its game's talk needs, and trains and plays beside any other.

use std::path::Path;

use serde_json::Value;
use tempfile::tempdir;
use zugzwang_agent::{Decision, Player, SeatedGame};
use zugzwang_arena::Match;
use zugzwang_env::{Game, Record, Rules, Seed, Vocabulary};

use crate::runs::{checkpoints, lineup, metric, resumed, run, run_to, tiny};

const VOCABULARY_1: &str = "game.vocabulary=1";

fn description(out: &Path) -> Value {
    Player::load(out).unwrap().describe()
}

#[track_caller]
fn assert_has_inputs(out: &Path, inputs: usize) {
    let description = description(out);
    assert_eq!(description["observation_width"], inputs);
    assert_eq!(description["networks"][0][0], inputs);
}

#[test]
fn only_talk_in_the_whole_vocabulary_takes_every_input() {
    for (settings, inputs, vocabulary) in [
        (&[][..], 887, 2),
        (&[VOCABULARY_1], 426, 1),
        (&["game.talk=false"], 426, 2),
        (&["game={hand_size = 9}"], 426, 2),
        (&["game={switching = false}"], 275, 2),
    ] {
        let out = tempdir().unwrap();
        run(&tiny(out.path(), &[settings, &["samples=1000"]].concat()));
        assert_has_inputs(out.path(), inputs);
        let config = std::fs::read_to_string(out.path().join("config.toml")).unwrap();
        assert!(config.contains(&format!("\nvocabulary = {vocabulary}\n")));
    }
}

/// Every decision in some plain games.
fn decisions() -> Vec<Decision<'static>> {
    let mut decisions = Vec::new();
    for seed in (0..20).map(Seed::new) {
        let mut game = Rules::default().deal(seed);
        while let Some(seat) = game.skip_forced() {
            decisions.push(Decision::new(game.view(seat), None, seed));
            game.apply(game.legal().next().unwrap()).unwrap();
        }
    }
    decisions
}

#[track_caller]
fn assert_same_network(one: &Player, other: &Player) {
    let decisions = decisions();
    let views: Vec<_> = decisions.iter().map(|decision| decision.view).collect();
    assert_eq!(one.odds(&views), other.odds(&views));
    let [ours, theirs] = [one, other].map(|player| player.agent().act(&decisions).unwrap());
    assert_eq!(ours, theirs);
}

#[test]
fn it_trains_and_resumes_fresh_from_bot_and_against_bot() {
    let against_bot = lineup("self@temperament self@temperament bot@temperament bot");
    for (vocabulary, inputs) in [(VOCABULARY_1, 426), ("game.vocabulary=2", 887)] {
        for setting in ["seed=0", "start_from=bot", &against_bot] {
            let whole = tempdir().unwrap();
            let broken = tempdir().unwrap();
            let settings = [vocabulary, "samples=6000", setting];
            assert!(run(&tiny(whole.path(), &settings)).finished);
            assert_has_inputs(whole.path(), inputs);

            let stopped = run_to(&tiny(broken.path(), &settings), 2500).unwrap();
            assert!(!stopped.finished);
            run(&resumed(broken.path(), &[]));
            assert!(checkpoints(whole.path()) == checkpoints(broken.path()));
        }
    }
}

#[test]
fn a_network_keeps_its_play_on_the_way_to_the_whole_vocabulary_and_back() {
    let [first, wider, narrower] = [(); 3].map(|()| tempdir().unwrap());
    let copy = |out: &Path, from: &Path, vocabulary: &str| {
        let from = format!("start_from={}", from.display());
        let unchanged = ["samples=1000", "ppo.learning_rate=0", "ppo.odds_fit=0"];
        run(&tiny(out, &[&unchanged[..], &[&from, vocabulary]].concat()))
    };
    run(&tiny(first.path(), &[VOCABULARY_1]));
    let original = Player::load(first.path()).unwrap();

    copy(wider.path(), first.path(), "game.vocabulary=2");
    assert_has_inputs(wider.path(), 887);
    assert_same_network(&Player::load(wider.path()).unwrap(), &original);

    copy(narrower.path(), wider.path(), VOCABULARY_1);
    assert_has_inputs(narrower.path(), 426);
    let back = Player::load(narrower.path()).unwrap();
    assert_eq!(back.fingerprint(), original.fingerprint());
}

/// The value of a metadata entry of an ONNX file, if it is a short one.
fn onnx_metadata(onnx: &[u8], key: &str) -> String {
    // In protobuf the key's bytes are followed by the value's tag, its length and its bytes.
    const VALUE_TAG: u8 = 0x12;
    let mark = [key.as_bytes(), &[VALUE_TAG]].concat();
    let at = onnx.windows(mark.len()).position(|bytes| bytes == mark);
    let (length, rest) = onnx[at.expect(key) + mark.len()..].split_first().unwrap();
    String::from_utf8(rest[..usize::from(*length)].into()).unwrap()
}

#[test]
fn it_exports_with_its_own_version_and_widths() {
    for (version, inputs) in [(1, 426), (2, 887)] {
        let out = tempdir().unwrap();
        let vocabulary = format!("game.vocabulary={version}");
        run(&tiny(out.path(), &[&vocabulary, "samples=2000"]));
        let onnx = Player::load(out.path()).unwrap().to_onnx().unwrap();
        let number = |key| onnx_metadata(&onnx, key).parse::<usize>().unwrap();
        assert_eq!(number("observation_version"), version);
        assert_eq!(number("observation_width"), inputs);
    }
}

/// The games of two copies of the run in `out` and two of `bot`, all free to talk.
fn games_beside_bot(out: &Path, vocabulary: Vocabulary) -> Vec<Game> {
    let ours = format!("{}@temperament", out.display());
    let bot = "bot@temperament";
    let mut contest = Match::between([&*ours, bot, &ours, bot]).unwrap();
    contest.rules.vocabulary = vocabulary;
    contest.games = 400;
    let mut games = Vec::new();
    let keep = |played: Vec<SeatedGame>| {
        games.extend(played.into_iter().map(|played| played.game));
        Ok(())
    };
    contest.play(<[SeatedGame]>::to_vec, keep).unwrap();
    games
}

#[test]
fn beside_bot_it_says_new_words_only_under_vocabulary_2() {
    let out = tempdir().unwrap();
    run(&tiny(out.path(), &["samples=2000"]));
    for vocabulary in [Vocabulary::V1, Vocabulary::V2] {
        let mut tells_hand = false;
        for game in games_beside_bot(out.path(), vocabulary) {
            let text = Record::from(&game).to_string();
            tells_hand |= text.contains("hand:");
            let record: Record = text.parse().unwrap();
            let replayed = record.replay().unwrap();
            assert_eq!(replayed.turns(), game.turns());
            assert_eq!(replayed.payoffs(), game.payoffs());
        }
        assert_eq!(tells_hand, vocabulary == Vocabulary::V2);
    }
}

#[test]
fn a_lineup_deals_its_own_hand_size() {
    // With three cards each, the Duck has forty and never runs out.
    let duck_wins = |keys: &str| {
        let out = tempdir().unwrap();
        let table = format!("lineup=[{{players = ['self', 'self', 'self', 'self'] {keys}}}]");
        run(&tiny(
            out.path(),
            &[&table, "samples=1000", "evaluation.times=0"],
        ));
        metric(out.path(), "train/duck_wins")[0]
    };
    assert_eq!(duck_wins(", hand_size = 3"), 0.0);
    assert!(duck_wins("") > 0.5);
    // With twelve it nearly always does.
    assert!((0.25..0.75).contains(&duck_wins(", hand_size = [3, 12]")));
}
