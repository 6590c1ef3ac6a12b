//! The temporary file that an output grows in, until it is whole.

use std::{
    fs::{self, File},
    io,
    path::{Path, PathBuf},
    sync::{Mutex, MutexGuard, PoisonError},
};

use tempfile::NamedTempFile;

const PREFIX: &str = ".zugzwang-";
const SUFFIX: &str = ".partial";

/// The partial files of this process, for [`discard_partial_files`].
static OPEN: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// Deletes every output that this process has not finished.
///
/// It is for a signal handler that is about to end the process, when no destructor will run.
pub fn discard_partial_files() {
    for path in open_files().drain(..) {
        // The process is ending, so there is nobody to tell of a failure.
        let _ = fs::remove_file(path);
    }
}

/// Whether `path` names a partial file, such as a killed process leaves.
pub fn is_partial(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    name.starts_with(PREFIX) && name.ends_with(SUFFIX)
}

fn open_files() -> MutexGuard<'static, Vec<PathBuf>> {
    OPEN.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A file that is deleted when it is dropped, unless it was persisted.
pub(super) struct Partial {
    file: NamedTempFile,
    _listing: Listing,
}

impl Partial {
    /// A new file in the folder of `target`: a rename is atomic only within one file system.
    pub(super) fn beside(target: &Path) -> io::Result<Self> {
        let folder = target.parent().unwrap_or(Path::new(""));
        // Not `tempfile_in`, whose files only their owner may read.
        let file = tempfile::Builder::new()
            .prefix(PREFIX)
            .suffix(SUFFIX)
            .make_in(folder, |path| File::create_new(path))?;
        let listing = Listing::new(file.path());
        Ok(Self {
            file,
            _listing: listing,
        })
    }

    pub(super) fn file(&self) -> &File {
        self.file.as_file()
    }

    /// Puts the file in the place of `target`, and keeps the permissions of what was there.
    pub(super) fn persist(self, target: &Path) -> io::Result<()> {
        if let Ok(replaced) = fs::metadata(target) {
            self.file().set_permissions(replaced.permissions())?;
        }
        self.file().sync_all()?;
        self.file.persist(target)?;
        Ok(())
    }
}

/// A path's place in [`OPEN`], for as long as this lives.
struct Listing(PathBuf);

impl Listing {
    fn new(path: &Path) -> Self {
        open_files().push(path.to_owned());
        Self(path.to_owned())
    }
}

impl Drop for Listing {
    fn drop(&mut self) {
        open_files().retain(|path| *path != self.0);
    }
}
