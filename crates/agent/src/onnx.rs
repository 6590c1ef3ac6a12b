//! Exporting a player's network.

use zugzwang_env::Layout;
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

    /// A sentence for each way in which the exported network plays otherwise than it does here.
    #[doc(hidden)]
    pub fn export_warnings(&self) -> Vec<String> {
        let mut warnings = Vec::new();
        if self
            .model
            .as_ref()
            .is_some_and(|model| model.heads.layout >= Layout::V2)
        {
            warnings.push(format!(
                "the export lacks the rules that keep `{}` to the meaning of words, so it heeds requests \
                 and proposals less, and its remarks are not fit to draw from; for those, use \
                 `zugzwang advise` or the C library",
                self.name
            ));
        }
        warnings
    }
}
