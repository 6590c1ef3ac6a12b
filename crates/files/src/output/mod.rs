//! The one guard that every write goes through.
//!
//! It keeps two promises. A file is written whole or not at all. And an output replaces only a
//! file of its own [`Kind`], so that a slip in a path cannot destroy a checkpoint.

mod kind;
mod partial;

use std::{
    fs::{self, File},
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
};

pub use kind::Kind;
use partial::Partial;
pub use partial::{discard_partial_files, is_partial};

use crate::{Error, refuse};

/// Checks that an output of `kind` may go to `path`. Call it before long work, to fail early.
pub fn check(path: &Path, kind: Kind) -> Result<(), Error> {
    let metadata = match fs::metadata(path) {
        Ok(metadata) => metadata,
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(()),
        Err(error) => return Err(Error::from(error).writing(path)),
    };
    if metadata.is_dir() {
        refuse!("{}: this is a folder; name a file", path.display());
    }
    // A device, a pipe or an empty file has nothing to lose.
    if !metadata.is_file() || metadata.len() == 0 {
        return Ok(());
    }
    let found = Kind::of_file(path).map_err(|error| Error::from(error).writing(path))?;
    if found != Some(kind) {
        let found = found.map_or("something else", Kind::description);
        refuse!(
            "{}: it holds {found}, so it is not replaced with {}; name another file, or delete this one",
            path.display(),
            kind.description()
        );
    }
    Ok(())
}

/// Writes `bytes` to `path`. Whatever happens, the file then has the old bytes or the new.
pub fn write(path: &Path, kind: Kind, bytes: &[u8]) -> Result<(), Error> {
    write_with(path, kind, |file| Ok(file.write_all(bytes)?))
}

/// Like [`write`], with `fill` writing the content. If it fails, the file is left as it was.
pub fn write_with<T>(
    path: &Path,
    kind: Kind,
    fill: impl FnOnce(&mut (dyn Write + Send)) -> Result<T, Error>,
) -> Result<T, Error> {
    let (value, partial) = stage(path, kind, fill).map_err(|error| error.writing(path))?;
    let persisted = partial.map_or(Ok(()), Partial::persist);
    persisted.map_err(|error| Error::from(error).writing(path))?;
    Ok(value)
}

/// One of the files of [`write_together`].
pub struct Output {
    /// Where it goes.
    pub path: PathBuf,
    /// What it is.
    pub kind: Kind,
    /// All of it.
    pub bytes: Vec<u8>,
}

/// Writes `outputs` and removes the `outdated` files. No file changes until all the new ones are on
/// the disk, and a signal then waits for the rest.
pub fn write_together(outputs: &[Output], outdated: &[PathBuf]) -> Result<(), Error> {
    let mut partials = Vec::new();
    for Output { path, kind, bytes } in outputs {
        let staged = stage(path, *kind, |file| Ok(file.write_all(bytes)?));
        let ((), partial) = staged.map_err(|error| error.writing(path))?;
        partials.extend(partial);
    }
    let _unbroken = partial::hold_off_discarding();
    partials.into_iter().try_for_each(Partial::persist)?;
    Ok(outdated.iter().try_for_each(fs::remove_file)?)
}

/// Has `fill` write a partial file that is then ready to take the place of `path`.
fn stage<T>(
    path: &Path,
    kind: Kind,
    fill: impl FnOnce(&mut (dyn Write + Send)) -> Result<T, Error>,
) -> Result<(T, Option<Partial>), Error> {
    check(path, kind)?;
    // A device or a pipe must be written through: renaming would replace it with a file.
    if fs::metadata(path).is_ok_and(|metadata| !metadata.is_file()) {
        return Ok((fill_buffered(&File::create(path)?, fill)?, None));
    }
    let target = follow_links(path);
    let partial = Partial::beside(&target)?;
    let value = fill_buffered(partial.file(), fill)?;
    partial.file().sync_all()?;
    // `fill` may have taken hours, and something else may be at the path by now.
    check(&target, kind)?;
    Ok((value, Some(partial)))
}

/// Opens a log of `kind` to add to its end, and makes it if it is missing.
pub fn append(path: &Path, kind: Kind) -> Result<File, Error> {
    check(path, kind)?;
    let opened = File::options().create(true).append(true).open(path);
    opened.map_err(|error| Error::from(error).writing(path))
}

fn fill_buffered<T>(
    file: &File,
    fill: impl FnOnce(&mut (dyn Write + Send)) -> Result<T, Error>,
) -> Result<T, Error> {
    let mut writer = BufWriter::new(file);
    let value = fill(&mut writer)?;
    writer.flush()?;
    Ok(value)
}

/// The file that `path` leads to, which need not exist. Replacing it leaves a link a link.
fn follow_links(path: &Path) -> PathBuf {
    let mut path = path.to_owned();
    // This ends: `check` has had the system refuse a circle of links.
    while let Ok(target) = fs::read_link(&path) {
        path.pop();
        path.push(target);
    }
    path
}
