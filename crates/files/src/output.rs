use std::{
    fs::{self, File},
    io::{self, BufWriter, Write},
    path::Path,
};

/// Writes a file whole or not at all: whatever happens, `path` has the old bytes or the new.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    write_atomically_with(path, |file| file.write_all(bytes))
}

/// Like [`write_atomically`], with `fill` writing the content.
pub fn write_atomically_with<T, E: From<io::Error>>(
    path: &Path,
    fill: impl FnOnce(&mut (dyn Write + Send)) -> Result<T, E>,
) -> Result<T, E> {
    // A device, pipe or link must be written through: renaming would replace it with a file.
    let in_place = fs::symlink_metadata(path).is_ok_and(|metadata| !metadata.is_file());
    let mut partial = path.as_os_str().to_owned();
    if !in_place {
        partial.push(".partial");
    }
    let write = || {
        let mut file = BufWriter::new(File::create(&partial)?);
        let value = fill(&mut file)?;
        file.flush()?;
        if !in_place {
            file.get_ref().sync_all()?;
            drop(file);
            fs::rename(&partial, path)?;
        }
        Ok(value)
    };
    write().inspect_err(|_| {
        if !in_place {
            let _ = fs::remove_file(&partial);
        }
    })
}
