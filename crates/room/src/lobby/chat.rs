//! Free talk between people. It never reaches the game, so no bot hears it.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};
use zugzwang_files::InputError;

use super::text::checked_message;

/// Older lines are forgotten.
const LINES_KEPT: usize = 50;

/// One line of chat. It is text, never markup.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct ChatLine {
    /// From 0, over all the lines there have been.
    pub number: u64,
    /// Who wrote it; none for a notice from the table itself.
    pub player: Option<usize>,
    /// What the writer was then called; empty for a notice.
    pub name: String,
    /// What was written.
    pub text: String,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Chat(VecDeque<ChatLine>);

impl Chat {
    pub(super) fn say(&mut self, player: usize, name: &str, text: &str) -> Result<(), InputError> {
        self.add(Some(player), name.into(), checked_message(text)?);
        Ok(())
    }

    pub(super) fn notify(&mut self, text: String) {
        self.add(None, String::new(), text);
    }

    pub(super) fn lines(&self) -> Vec<ChatLine> {
        self.0.iter().cloned().collect()
    }

    fn add(&mut self, player: Option<usize>, name: String, text: String) {
        let number = self.0.back().map_or(0, |last| last.number + 1);
        if self.0.len() >= LINES_KEPT {
            self.0.pop_front();
        }
        self.0.push_back(ChatLine {
            number,
            player,
            name,
            text,
        });
    }
}
