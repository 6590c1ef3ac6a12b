use std::{
    fs,
    path::{Path, PathBuf},
};

use tempfile::tempdir;
use zugzwang_net::Checkpoint;
use zugzwang_train::Training;

use crate::runs::{run, training};

const CONFIGS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../configs");

fn resolve(bytes: impl AsRef<[u8]>) -> Result<String, String> {
    let (folder, mut training) = (tempdir().unwrap(), Training::default());
    fs::write(folder.path().join("my.toml"), bytes).unwrap();
    training.config = Some(folder.path().join("my.toml"));
    training
        .resolved_config()
        .map_err(|error| error.to_string())
}

#[test]
fn the_default_file_is_the_run_that_names_no_config() {
    let text = fs::read_to_string(Path::new(CONFIGS).join("default.toml")).unwrap();
    let without_config = Training::default().resolved_config().unwrap();
    assert_eq!(resolve(text).unwrap(), without_config);
}

#[test]
fn the_base_file_spells_out_the_defaults() {
    let text = fs::read_to_string(Path::new(CONFIGS).join("base.toml")).unwrap();
    let defaults = resolve("").unwrap();
    assert_eq!(resolve(&text).unwrap(), defaults);
    for (key, _) in defaults.lines().filter_map(|line| line.split_once(" = ")) {
        assert!(text.contains(&format!("\n{key} = ")), "{key}");
    }
}

#[test]
fn every_shipped_config_is_known_by_its_name_and_trains() {
    let paths = fs::read_dir(CONFIGS)
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let is_config = |path: &PathBuf| path.extension() == Some("toml".as_ref());
    let configs: Vec<_> = paths.filter(is_config).collect();
    assert!(configs.len() >= 7);
    for config in configs {
        let out = tempdir().unwrap();
        let mut training = training(
            out.path(),
            &["samples=2000", "ppo.rollout=1000", "evaluation.games=100"],
        );
        training.config = Some(config.clone());
        let from_its_file = training.resolved_config().unwrap();
        training.config = config.file_stem().map(PathBuf::from);
        assert_eq!(training.resolved_config().unwrap(), from_its_file);
        assert!(run(&training).finished);
    }

    let mut training = Training::default();
    training.config = Some("kingmakr".into());
    let message = training.resolved_config().unwrap_err().to_string();
    assert!(message.contains("did you mean `kingmaker`?"), "{message}");
}

#[test]
fn at_most_a_third_of_the_built_in_bots_games_are_against_lowest() {
    let config: toml::Table = Checkpoint::built_in().origin.config.parse().unwrap();
    let weight_where = |is_counted: fn(&str) -> bool| -> f64 {
        let lineups = config["lineup"].as_array().unwrap().iter();
        let counted = lineups.filter(|lineup| is_counted(&lineup["players"].to_string()));
        counted
            .map(|lineup| lineup["weight"].as_float().unwrap())
            .sum()
    };
    assert!(3.0 * weight_where(|players| players.contains("lowest")) <= weight_where(|_| true));

    let text = fs::read_to_string(Path::new(CONFIGS).join("bot.toml")).unwrap();
    assert_eq!(
        resolve(text),
        resolve(&Checkpoint::built_in().origin.config)
    );
    let hand_sizes = Checkpoint::built_in()
        .trained_on()
        .unwrap()
        .hand_sizes
        .clone();
    assert!(hand_sizes.into_iter().eq(2..=12));
}

#[test]
fn configs_as_people_save_them_read_as_the_clean_one() {
    let clean = "samples = 1000000\n[game]\npayoff = \"flat\"\n[ppo]\nlearning_rate = 0.01\n";
    let utf16: Vec<u8> = format!("\u{feff}{clean}")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    let counts = ["1e6", "1_000_000", "\"1,000,000\""].map(|count| clean.replace("1000000", count));
    let texts = [
        format!("\u{feff}{clean}"),
        clean.replace('\n', "\r\n\r\n"),
        clean.to_uppercase(),
        clean.replace('_', "-"),
    ];
    assert_ne!(resolve(clean).unwrap(), resolve("").unwrap());
    for bytes in texts
        .into_iter()
        .chain(counts)
        .map(String::into_bytes)
        .chain([utf16])
    {
        assert_eq!(resolve(bytes), resolve(clean));
    }
}

#[test]
fn a_bad_config_is_refused_with_its_file_line_and_cause() {
    for (text, cause) in [
        ("[ppo]\nlearning_rat = 1", "did you mean `learning_rate`?"),
        ("[ppo]\nclip = \"0.1\"", "expected a number"),
        ("[ppo]\nclip =\u{a0}0.1", "no-break spaces"),
        ("[ppo]\nclip = nan", "NaN is out of range"),
        ("[ppo]\nlearning_rate = [0.1, -1]", "-1 is out of range"),
        ("[ppo]\nrollout = 1e12", "out of range"),
        ("\nsamples = -5", "is not a count"),
        ("\nsamples = ", "samples"),
        ("[network]\nactor = [100000]", "from 1 to 1024"),
        ("[game]\npayoff = \"flot\"", "did you mean `flat`?"),
        (
            "[[lineup]]\nplayers = ['self@help:0', 'self', 'self', 'self']",
            "cannot help itself",
        ),
        (
            "[[lineup]]\nplayers = ['lowest', 'lowest', 'lowest', 'lowest']",
            "nobody here learns",
        ),
        (
            "[[lineup]]\ntalk = true\nplayers = ['self', 'self', 'self', 'self']",
            "talk is off",
        ),
        (
            "[[lineup]]\nhand_size = 1\nplayers = ['self', 'self', 'self', 'self']",
            "from 2 to 12",
        ),
        (
            "[[lineup]]\nhand_size = [9, 1]\nplayers = ['self', 'self', 'self', 'self']",
            "from 2 to 12",
        ),
        (
            "[[lineup]]\nhand_size = []\nplayers = ['self', 'self', 'self', 'self']",
            "a list of 1 to",
        ),
        (
            "[[lineup]]\nplayers = ['self', 'past@loyal', 'self', 'self']",
            "a finished network",
        ),
        ("[ppo]\nconventions = -1", "-1 is out of range"),
        ("\npopulation = [{ share = 1, spite = -1 }]", "spite is -1"),
        (&format!("\na = {}", "[".repeat(100_000)), "recurs"),
    ] {
        let message = resolve(text).unwrap_err();
        assert!(
            message.contains("my.toml, line 2: ") && message.contains(cause),
            "{message}"
        );
    }
    assert!(
        resolve("#".repeat(2 << 20))
            .unwrap_err()
            .contains("limit of 1 MiB")
    );
}

#[test]
fn a_setting_with_an_endless_key_is_refused() {
    let mut training = Training::default();
    training
        .settings
        .push(format!("{}a=1", "a.".repeat(100_000)));
    assert!(
        training
            .resolved_config()
            .unwrap_err()
            .to_string()
            .contains("no key has over 8 parts")
    );
}
