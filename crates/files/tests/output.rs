//! The guard on every write.

use std::{fs, io, path::Path};

use tempfile::tempdir;
use zugzwang_files::{
    Error,
    output::{self, Kind},
};

const RECORD: &[u8] = br#"{"hands": [], "duck": []}"#;

fn names(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).unwrap();
    entries
        .map(|entry| entry.unwrap().file_name().into_string().unwrap())
        .collect()
}

#[test]
fn a_stored_file_is_replaced_only_by_its_own_kind() {
    let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/fixtures/1");
    let stored = [
        ("run/latest.safetensors", Some(Kind::Checkpoint)),
        ("run/config.toml", Some(Kind::Config)),
        ("run/metrics.jsonl", Some(Kind::Metrics)),
        ("run/events.out.tfevents.zugzwang", Some(Kind::Events)),
        ("games.jsonl", Some(Kind::Records)),
        ("positions.jsonl", None),
        ("player.toml", None),
    ];
    let outputs =
        stored
            .iter()
            .filter_map(|(_, kind)| *kind)
            .chain([Kind::Onnx, Kind::Report, Kind::Figure]);
    for written in outputs {
        for (name, held) in stored {
            let folder = tempdir().unwrap();
            let path = folder.path().join("output");
            let before = fs::read(fixtures.join(name)).unwrap();
            fs::write(&path, &before).unwrap();

            let result = output::write(&path, written, b"new");
            if held == Some(written) {
                assert_eq!(fs::read(&path).unwrap(), b"new");
            } else {
                assert!(
                    matches!(result, Err(Error::Input(_))),
                    "{name} by {written:?}"
                );
                assert_eq!(fs::read(&path).unwrap(), before);
            }
            assert_eq!(names(folder.path()), ["output"]);
        }
    }
}

#[test]
fn a_failure_halfway_leaves_the_old_file_and_nothing_else() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("games");
    output::write(&path, Kind::Records, RECORD).unwrap();
    let result: Result<(), Error> = output::write_with(&path, Kind::Records, |file| {
        file.write_all(&[b' '; 100_000])?;
        Err(io::Error::other("the disk is full").into())
    });
    let message = format!("{}: cannot write: the disk is full", path.display());
    assert_eq!(result.unwrap_err().to_string(), message);
    assert_eq!(fs::read(&path).unwrap(), RECORD);
    assert_eq!(names(folder.path()), ["games"]);
}

#[test]
fn a_file_that_appears_during_the_write_is_kept() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("games");
    let result = output::write_with(&path, Kind::Records, |_| Ok(fs::write(&path, "my notes")?));
    assert!(
        result
            .unwrap_err()
            .to_string()
            .contains("holds something else")
    );
    assert_eq!(fs::read(&path).unwrap(), b"my notes");
}

#[cfg(unix)]
#[test]
fn a_link_stays_a_link_and_its_target_is_guarded() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = tempdir().unwrap();
    let target = folder.path().join("target");
    let link = folder.path().join("link");
    symlink("target", &link).unwrap();
    output::write(&link, Kind::Records, RECORD).unwrap();
    fs::set_permissions(&target, fs::Permissions::from_mode(0o640)).unwrap();
    output::write(&link, Kind::Records, RECORD).unwrap();

    assert!(link.is_symlink());
    assert_eq!(
        fs::metadata(&target).unwrap().permissions().mode() & 0o777,
        0o640
    );
    assert!(output::write(&link, Kind::Onnx, b"new").is_err());
    assert_eq!(fs::read(&target).unwrap(), RECORD);
}
