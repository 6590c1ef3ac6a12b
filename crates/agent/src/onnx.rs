//! Exporting a player's network.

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
}
