//! Exporting a player's network.

use std::path::Path;

use zugzwang_files::{InputError, refuse};

use crate::Player;

impl Player {
    /// The player's network as the bytes of an ONNX file. Its scripted parts are left out.
    ///
    /// # Errors
    /// If the player has no network.
    pub fn to_onnx(&self) -> Result<Vec<u8>, InputError> {
        let Some(model) = &self.model else {
            refuse!(
                "`{}` is a script and has no network to export; name `bot`, a checkpoint or a run",
                self.name
            );
        };
        Ok(model.to_onnx())
    }

    /// Like [`to_onnx`](Self::to_onnx), but refuses if writing to `path` would destroy an agent.
    #[doc(hidden)]
    pub fn onnx_for(&self, path: &Path) -> Result<Vec<u8>, InputError> {
        let bytes = self.to_onnx()?;
        // With `./` before it, a file called `bot` is not taken for the built-in name.
        if path.is_file() && Self::load(Path::new(".").join(path)).is_ok() {
            refuse!(
                "{}: this is a checkpoint or player file, and an export cannot be loaded back; name another file",
                path.display()
            );
        }
        Ok(bytes)
    }
}
