//! The temporary file that an output grows in, until it is whole.

use std::{
    fs::{self, File},
    io,
    path::{Path, PathBuf},
    sync::{Mutex, MutexGuard, PoisonError},
    thread,
    time::{Duration, Instant},
};

use tempfile::NamedTempFile;

const PREFIX: &str = ".zugzwang-";
const SUFFIX: &str = ".partial";
/// Long enough for a virus scanner, or a program that loads a checkpoint, to let go of it.
const WAIT_FOR_READERS: Duration = Duration::from_secs(2);

/// The partial files of this process, for [`discard_partial_files`].
static OPEN: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());
static DISCARDING: Mutex<()> = Mutex::new(());

/// Deletes every output that this process has not finished.
///
/// It is for a signal handler that is about to end the process, when no destructor will run.
pub fn discard_partial_files() {
    // It is kept, so that no group of files starts to move once some of it is gone.
    std::mem::forget(hold_off_discarding());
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

/// While this is held, [`discard_partial_files`] waits.
pub(super) fn hold_off_discarding() -> MutexGuard<'static, ()> {
    DISCARDING.lock().unwrap_or_else(PoisonError::into_inner)
}

fn open_files() -> MutexGuard<'static, Vec<PathBuf>> {
    OPEN.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A file that is deleted when it is dropped, unless it was persisted.
pub(super) struct Partial {
    file: NamedTempFile,
    target: PathBuf,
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
            target: target.into(),
            _listing: listing,
        })
    }

    pub(super) fn file(&self) -> &File {
        self.file.as_file()
    }

    /// Puts the file in the place of its target, and keeps the permissions of what was there.
    ///
    /// The error is [`io::ErrorKind::ResourceBusy`] if another program will not let go of the target.
    pub(super) fn persist(mut self) -> io::Result<()> {
        if let Ok(replaced) = fs::metadata(&self.target) {
            self.file().set_permissions(replaced.permissions())?;
        }
        let start = Instant::now();
        while let Err(failure) = self.file.persist(&self.target) {
            if !is_held_open(&failure.error) {
                return Err(failure.error);
            }
            if start.elapsed() > WAIT_FOR_READERS {
                let message = "another program has it open; close it there";
                return Err(io::Error::new(io::ErrorKind::ResourceBusy, message));
            }
            self.file = failure.file;
            thread::sleep(Duration::from_millis(50));
        }
        Ok(())
    }
}

/// Whether Windows would not replace a file because it is open. Other systems do not mind that.
fn is_held_open(error: &io::Error) -> bool {
    const ACCESS_DENIED: i32 = 5;
    const SHARING_VIOLATION: i32 = 32;
    cfg!(windows)
        && matches!(
            error.raw_os_error(),
            Some(ACCESS_DENIED | SHARING_VIOLATION)
        )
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
