use std::{fs, sync::Arc};

use tempfile::tempdir;

use crate::runs::{checkpoints, metric, refusal, resumed, run, run_to, tiny};

#[test]
fn stopping_and_resuming_twice_equals_an_unbroken_run() {
    for device in ["device=cpu", "device=candle_cpu"] {
        let folder = tempdir().unwrap();
        let [whole, broken] = ["whole", "brisé en trois"].map(|name| folder.path().join(name));
        run(&tiny(&whole, &[device]));
        assert!(!run_to(&tiny(&broken, &[device]), 2500).unwrap().finished);
        assert!(!run_to(&resumed(&broken, &[]), 9000).unwrap().finished);
        assert!(run(&resumed(&broken, &[])).finished);
        assert!(checkpoints(&whole) == checkpoints(&broken));
        assert_eq!(
            metric(&whole, "actor/odds_loss"),
            metric(&broken, "actor/odds_loss")
        );
    }
}

#[test]
fn a_finished_run_is_left_alone_or_extended() {
    let out = tempdir().unwrap();
    let first = run(&tiny(out.path(), &["ppo.learning_rate=[2e-3, 0]"]));
    let before = checkpoints(out.path());
    assert_eq!(
        run(&resumed(out.path(), &[])).progress.samples,
        first.progress.samples
    );
    assert!(checkpoints(out.path()) == before);

    let rollouts = metric(out.path(), "samples").len();
    assert!(
        run(&resumed(out.path(), &["samples=24000"]))
            .progress
            .samples
            >= 24_000
    );
    // The schedule is read at the share of the new total that is done.
    let expected = 2e-3 * (1.0 - first.progress.samples as f64 / 24_000.0);
    assert!((metric(out.path(), "train/learning_rate")[rollouts] - expected).abs() < 1e-9);
}

#[test]
fn a_run_is_never_overwritten_or_changed() {
    let out = tempdir().unwrap();
    run(&tiny(out.path(), &[]));
    let before = checkpoints(out.path());
    assert!(refusal(&tiny(out.path(), &[])).contains("add --resume"));
    assert!(refusal(&resumed(out.path(), &["ppo.clip=0.1"])).contains("ppo.clip differs"));
    assert!(refusal(&resumed(&out.path().join("nothing"), &[])).contains("no run to resume"));
    assert!(checkpoints(out.path()) == before);
}

#[test]
fn a_second_trainer_is_refused_while_the_first_lives() {
    let (out, mut refusals) = (tempdir().unwrap(), Vec::new());
    let second = |_: &_| refusals.push(refusal(&resumed(out.path(), &[])));
    tiny(out.path(), &[]).run(&Arc::default(), second).unwrap();
    assert!(
        !refusals.is_empty()
            && refusals
                .iter()
                .all(|refusal| refusal.contains("another trainer"))
    );
    assert!(out.path().join("lock").exists() && run(&resumed(out.path(), &[])).finished);
}

#[test]
fn a_save_that_fails_stops_the_run_and_leaves_the_last_checkpoint_whole() {
    let [out, whole] = [(); 2].map(|()| tempdir().unwrap());
    run_to(&tiny(out.path(), &[]), 5000).unwrap();
    let latest = checkpoints(out.path())[0].clone();
    let obstacle = out.path().join("best.safetensors");
    fs::remove_file(&obstacle).unwrap();
    fs::create_dir(&obstacle).unwrap();
    assert!(refusal(&resumed(out.path(), &[])).contains("best.safetensors: this is a folder"));
    assert!(fs::read(out.path().join("latest.safetensors")).unwrap() == latest);

    fs::remove_dir(obstacle).unwrap();
    run(&resumed(out.path(), &[]));
    run(&tiny(whole.path(), &[]));
    assert!(checkpoints(out.path()) == checkpoints(whole.path()));
}
