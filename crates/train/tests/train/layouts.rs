//! A network of layout 2 trains, is stored and exported, and plays beside `bot`, which has layout 1.

use std::path::Path;

use serde_json::Value;
use tempfile::tempdir;
use zugzwang_agent::{Agent, Player, conventions};
use zugzwang_arena::{Match, MatchError, Played};
use zugzwang_env::{Action, Game, Layout, Record, Remark, Rules, Seed, View, Vocabulary};

use crate::runs::{checkpoints, lineup, metric, resumed, run, run_to, tiny};

const VOCABULARY_2: &str = "game.vocabulary=2";

fn description(out: &Path) -> Value {
    Player::load(out).unwrap().describe()
}

#[track_caller]
fn assert_has_layout(out: &Path, layout: Layout) {
    let description = description(out);
    assert_eq!(description["observation_version"], layout.version());
    assert_eq!(description["observation_width"], layout.width());
    assert_eq!(description["networks"][0][0], layout.width());
}

/// Every view with a choice in some plain games.
fn views() -> Vec<View> {
    let mut views = Vec::new();
    for seed in 0..20 {
        let mut game = Rules::default().deal(Seed::new(seed));
        while let Some(seat) = game.skip_forced() {
            views.push(game.view(seat));
            game.apply(game.legal().next().unwrap()).unwrap();
        }
    }
    views
}

#[track_caller]
fn assert_same_network(one: &Player, other: &Player) {
    let views = views();
    let seeds = vec![Seed::new(0); views.len()];
    assert_eq!(one.odds(&views), other.odds(&views));
    assert_eq!(
        one.act(&views, &seeds).unwrap(),
        other.act(&views, &seeds).unwrap()
    );
}

#[test]
fn it_trains_and_resumes_fresh_from_bot_and_against_bot() {
    let against_bot = lineup("self@temperament self@temperament bot@temperament bot");
    for setting in ["seed=0", "start_from=bot", &against_bot] {
        let whole = tempdir().unwrap();
        let broken = tempdir().unwrap();
        let settings = [VOCABULARY_2, "samples=6000", setting];
        assert!(run(&tiny(whole.path(), &settings)).finished);
        assert_has_layout(whole.path(), Layout::V2);

        let stopped = run_to(&tiny(broken.path(), &settings), 2500).unwrap();
        assert!(!stopped.finished);
        run(&resumed(broken.path(), &[]));
        assert!(checkpoints(whole.path()) == checkpoints(broken.path()));
    }
}

#[test]
fn a_network_keeps_its_play_on_the_way_to_layout_2_and_back() {
    let wider = tempdir().unwrap();
    let narrower = tempdir().unwrap();
    let copy = |out: &Path, from: &str, vocabulary: &str| {
        let from = format!("start_from={from}");
        let unchanged = ["samples=1000", "ppo.learning_rate=0", "ppo.odds_fit=0"];
        run(&tiny(out, &[&unchanged[..], &[&from, vocabulary]].concat()))
    };
    let bot = Player::load("bot").unwrap();

    copy(wider.path(), "bot", VOCABULARY_2);
    assert_has_layout(wider.path(), Layout::V2);
    assert_same_network(&Player::load(wider.path()).unwrap(), &bot);

    let from = wider.path().to_str().unwrap();
    copy(narrower.path(), from, "game.vocabulary=1");
    assert_has_layout(narrower.path(), Layout::V1);
    let back = Player::load(narrower.path()).unwrap();
    assert_eq!(back.fingerprint(), bot.fingerprint());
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
    let out = tempdir().unwrap();
    run(&tiny(out.path(), &[VOCABULARY_2, "samples=2000"]));
    for (agent, layout) in [(out.path(), Layout::V2), (Path::new("bot"), Layout::V1)] {
        let onnx = Player::load(agent).unwrap().to_onnx().unwrap();
        let number = |key| onnx_metadata(&onnx, key).parse::<usize>().unwrap();
        assert_eq!(number("observation_version"), layout.version() as usize);
        assert_eq!(number("observation_width"), layout.width());
    }
}

/// The games of two copies of the run in `out` and two of `bot`, all free to talk.
fn games_beside_bot(out: &Path, vocabulary: Vocabulary) -> Vec<Game> {
    let ours = format!("{}@temperament", out.display());
    let bot = "bot@temperament";
    let mut contest = Match::between([&ours, bot, &ours, bot]).unwrap();
    contest.vocabulary = vocabulary;
    contest.games = 400;
    let mut games = Vec::new();
    let keep = |played: Vec<Played>| {
        games.extend(played.into_iter().map(|played| played.game));
        Ok::<_, MatchError>(())
    };
    contest.play(<[Played]>::to_vec, keep).unwrap();
    games
}

#[test]
fn beside_bot_it_says_new_words_only_under_vocabulary_2() {
    let out = tempdir().unwrap();
    run(&tiny(out.path(), &[VOCABULARY_2, "samples=2000"]));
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
fn even_a_new_network_says_only_what_is_sincere_or_a_plain_lie() {
    let out = tempdir().unwrap();
    run(&tiny(out.path(), &[VOCABULARY_2, "samples=2000"]));
    let player = Player::load(out.path()).unwrap();
    let mut rules = Rules::default();
    rules.talk = true;
    rules.vocabulary = Vocabulary::V2;

    let mut sincere = 0;
    for seed in (0..50).map(Seed::new) {
        let mut game = rules.deal(seed);
        while let Some(view) = game.view_to_move() {
            let action = player.act(&[view], &[view.luck(seed)]).unwrap()[0];
            if let Action::Say(Some(remark)) = action {
                if view.is_lie(remark) {
                    assert!(!matches!(remark, Remark::Count(..) | Remark::NoneAbove(_)));
                } else {
                    assert!(conventions::sincere_remarks(&view).contains(&remark));
                    sincere += 1;
                }
            }
            game.apply(action).unwrap();
        }
    }
    assert!(sincere > 50);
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
}
