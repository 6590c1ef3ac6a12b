//! Exporting a player's network.

use zugzwang_env::Objective;
use zugzwang_files::{InputError, refuse};

use crate::{Chooser, Listener, Player, Speaker};

const WHOLE_PLAYERS: &str = "use the npm package, the C library or `zugzwang advise`";

impl Player {
    /// The player's network as the bytes of an ONNX file. Its scripted parts are left out.
    ///
    /// # Errors
    /// If the player has no network.
    pub fn to_onnx(&self) -> Result<Vec<u8>, InputError> {
        let Some(checkpoint) = self.checkpoint() else {
            refuse!(
                "`{}` is a script and has no network to export; name `bot`, a checkpoint or a run",
                self.name
            );
        };
        Ok(checkpoint.to_onnx())
    }

    /// A sentence for each way in which the exported network plays otherwise than it does here.
    pub fn export_warnings(&self) -> Vec<String> {
        let name = &self.name;
        let mut warnings = Vec::new();
        let lost = self.parts_beside_network();
        if !lost.is_empty() {
            warnings.push(format!(
                "the export is only the network of `{name}`, and lacks {}; to ship the whole player, {WHOLE_PLAYERS}",
                lost.join(", ")
            ));
        }
        if self.model().is_some_and(|model| model.heads.manners) {
            warnings.push(format!(
                "the export lacks the rules that keep `{name}` to the meaning of words, so it heeds requests \
                 and proposals less, and its remarks are not fit to draw from; for those, {WHOLE_PLAYERS}"
            ));
        }
        warnings
    }

    /// All that sets it apart from a player that is its network and nothing more, in words.
    fn parts_beside_network(&self) -> Vec<String> {
        let mut parts = Vec::new();
        if self.script.is_some() || self.runs_a_program() {
            parts.push(format!("its `{}` cards", self.cards()));
        }
        if self.objective != Objective::Win {
            parts.push(format!("its objective `{}`", self.objective));
        }
        if self.population.is_some() {
            parts.push("its temperament".into());
        }
        if self.chooser != Chooser::Learned {
            parts.push(format!("its `{}` chooser", self.chooser.name()));
        }
        if self.speaker != Speaker::Learned {
            parts.push(format!("its `{}` speaker", self.speaker));
        }
        if self.listener != Listener::Attentive {
            parts.push(format!("its `{}` listener", self.listener));
        }
        if self.search.is_some() {
            parts.push("its search".into());
        }
        if self.sociable {
            parts.push("a character's habits".into());
        }
        if self.blocks.is_some() {
            parts.push("its blocking".into());
        }
        parts
    }
}
