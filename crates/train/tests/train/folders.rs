//! What a resume finds in a run's folder, and what it does about it.

use std::{fs, path::Path};

use tempfile::tempdir;

use crate::runs::{
    checkpoints, edit_notes, lineup, metric, refusal, resumed, run, run_to, tiny, warns,
};

const LATEST: &str = "latest.safetensors";
const BEST: &str = "best.safetensors";
const METRICS: &str = "metrics.jsonl";
const EVENTS: &str = "events.out.tfevents.zugzwang";

fn remove(out: &Path, names: &[&str]) {
    for name in names {
        fs::remove_file(out.join(name)).unwrap();
    }
}

#[test]
fn a_run_whose_checkpoints_are_gone_is_refused_and_keeps_its_logs() {
    let out = tempdir().unwrap();
    run(&tiny(out.path(), &[]));
    let logs = || [METRICS, EVENTS].map(|name| fs::read(out.path().join(name)).unwrap());
    let before = logs();
    remove(out.path(), &[LATEST, BEST]);
    assert!(refusal(&resumed(out.path(), &[])).contains("its metrics are kept"));
    assert!(logs() == before);

    remove(out.path(), &[METRICS]);
    assert!(refusal(&resumed(out.path(), &[])).contains("cannot go on"));
}

#[test]
fn a_resume_with_nothing_stored_says_that_it_starts_from_zero() {
    let folder = tempdir().unwrap();
    let first = folder.path().join("first");
    assert!(!warns(&run(&tiny(&first, &[])), "from zero"));
    assert!(!warns(&run(&resumed(&first, &[])), "from zero"));

    let mistyped = folder.path().join("frist");
    let mut training = resumed(&mistyped, &[]);
    training.config = Some(first.join("config.toml"));
    assert!(warns(&run(&training), "starts from zero"));

    // As if it had been killed when only its config was written.
    remove(&mistyped, &[LATEST, BEST, METRICS, EVENTS]);
    assert!(warns(&run(&resumed(&mistyped, &[])), "starts from zero"));
    assert!(checkpoints(&mistyped) == checkpoints(&first));
}

#[test]
fn a_resume_sweeps_partial_files_and_nothing_else() {
    let out = tempdir().unwrap();
    run_to(&tiny(out.path(), &[]), 2000).unwrap();
    let partial = [".zugzwang-Ab12Cd.partial"];
    let others = ["notes.partial", "notes.txt"];
    for name in partial.iter().chain(&others) {
        fs::write(out.path().join(name), "half").unwrap();
    }
    run(&resumed(out.path(), &[]));
    assert!(partial.iter().all(|name| !out.path().join(name).exists()));
    assert!(others.iter().all(|name| out.path().join(name).exists()));
}

#[test]
fn a_damaged_log_does_not_block_a_resume() {
    let whole = tempdir().unwrap();
    run(&tiny(whole.path(), &[]));
    let events_length = |out: &Path| fs::metadata(out.join(EVENTS)).unwrap().len();

    let torn_end = |bytes: &mut Vec<u8>| bytes.extend(b"{\"samples\":99");
    let zeros_at_the_end = |bytes: &mut Vec<u8>| bytes.extend([0; 300]);
    let zeros_at_the_start = |bytes: &mut Vec<u8>| bytes[..40].fill(0);
    let damages: [fn(&mut Vec<u8>); 3] = [torn_end, zeros_at_the_end, zeros_at_the_start];
    for (index, damage) in damages.into_iter().enumerate() {
        for name in [METRICS, EVENTS] {
            let out = tempdir().unwrap();
            run_to(&tiny(out.path(), &[]), 5000).unwrap();
            let mut bytes = fs::read(out.path().join(name)).unwrap();
            damage(&mut bytes);
            fs::write(out.path().join(name), &bytes).unwrap();

            let summary = run(&resumed(out.path(), &[]));
            let start_is_lost = index == 2;
            assert_eq!(warns(&summary, "was damaged"), start_is_lost);
            assert!(checkpoints(out.path()) == checkpoints(whole.path()));
            assert_eq!(events_length(out.path()), events_length(whole.path()));
            let lost_lines = usize::from(start_is_lost && name == METRICS);
            let expected = &metric(whole.path(), "samples")[lost_lines..];
            assert_eq!(metric(out.path(), "samples"), expected);
        }
    }
}

#[test]
fn a_log_never_replaces_a_checkpoint() {
    let out = tempdir().unwrap();
    run_to(&tiny(out.path(), &[]), 5000).unwrap();
    let checkpoint = fs::read(out.path().join(LATEST)).unwrap();
    for name in [METRICS, EVENTS] {
        fs::write(out.path().join(name), &checkpoint).unwrap();
        assert!(refusal(&resumed(out.path(), &[])).contains("it holds a checkpoint"));
        assert!(fs::read(out.path().join(name)).unwrap() == checkpoint);
        remove(out.path(), &[name]);
    }
}

#[test]
fn a_resume_against_a_changed_agent_is_refused_by_name() {
    let folder = tempdir().unwrap();
    let [old, new] = ["seed=1", "seed=2"].map(|seed| {
        let out = tempdir().unwrap();
        run(&tiny(out.path(), &["samples=1000", seed]));
        fs::read(out.path().join(BEST)).unwrap()
    });
    let other_run = folder.path().join("other");
    fs::create_dir(&other_run).unwrap();
    let checkpoint = other_run.join(BEST);
    let player_file = folder.path().join("player.toml");
    fs::write(&player_file, "cards = 'other/best.safetensors'").unwrap();

    for agent in [&checkpoint, &other_run, &player_file] {
        let agent = agent.to_str().unwrap();
        let as_rival = format!("rival={agent}");
        let in_a_lineup = lineup(&format!("self self lowest {agent}@duck"));
        for (setting, key) in [(as_rival, "rival"), (in_a_lineup, "lineup[0].players")] {
            let out = tempdir().unwrap();
            fs::write(&checkpoint, &old).unwrap();
            run_to(&tiny(out.path(), &["samples=3000", &setting]), 1).unwrap();

            fs::write(&checkpoint, &new).unwrap();
            let message = refusal(&resumed(out.path(), &[]));
            assert!(message.starts_with(&format!("{key}: {agent}: this agent has changed")));

            fs::write(&checkpoint, &old).unwrap();
            assert!(run(&resumed(out.path(), &[])).finished);
        }
    }
}

#[test]
fn a_run_without_checksums_resumes_and_holds_its_agents_from_then_on() {
    let folder = tempdir().unwrap();
    let rival = folder.path().join("rival.toml");
    let out = folder.path().join("run");
    fs::write(&rival, "cards = 'lowest'").unwrap();
    run_to(&tiny(&out, &[&format!("rival={}", rival.display())]), 1).unwrap();
    edit_notes(&out, |notes| assert!(notes.remove("checksums").is_some()));

    run_to(&resumed(&out, &[]), 1).unwrap();
    fs::write(&rival, "cards = 'highest'").unwrap();
    assert!(refusal(&resumed(&out, &[])).contains("has changed"));
}

/// Makes the run in `out` look as if release 2 had saved it, when `agent` had another checksum.
fn age(out: &Path, agent: &Path) {
    edit_notes(out, |notes| {
        assert!(notes.remove("built_ins_by_name").is_some());
        notes["checksums"][agent.to_str().unwrap()] = "0".into();
    });
}

#[test]
fn an_older_run_goes_on_against_todays_built_ins_and_says_so_once() {
    let folder = tempdir().unwrap();
    let file = folder.path().join("player.toml");
    let out = folder.path().join("run");
    fs::write(&file, "cards = 'bot'").unwrap();
    let players = lineup(&format!("self loyal lowest {}", file.display()));
    run_to(&tiny(&out, &["game.talk=false", &players]), 1).unwrap();
    age(&out, &file);
    fs::write(&file, "cards = 'bot'\nuses_talker = true").unwrap();

    let warnings = run_to(&resumed(&out, &[]), 1).unwrap().progress.warnings;
    let names = format!("today's `loyal`, `{}`", file.display());
    assert!(
        matches!(&warnings[..], [only] if only.ends_with(&names)),
        "{warnings:?}"
    );
    assert_eq!(
        run_to(&resumed(&out, &[]), 1).unwrap().progress.warnings,
        [""; 0]
    );

    fs::write(&file, "cards = 'bot'\nspeaker = 'honest'").unwrap();
    assert!(refusal(&resumed(&out, &[])).contains("has changed"));
}

#[test]
fn an_older_runs_other_checksums_still_hold() {
    let folder = tempdir().unwrap();
    let file = folder.path().join("player.toml");
    let out = folder.path().join("run");
    fs::write(&file, "cards = 'lowest'").unwrap();
    run_to(&tiny(&out, &[&format!("rival={}", file.display())]), 1).unwrap();
    age(&out, &file);
    assert!(refusal(&resumed(&out, &[])).contains("has changed"));
}
