//! What a file holds, judged by its content: a name can mislead.

use std::{
    fs::File,
    io::{self, Read},
    path::Path,
};

use crate::input::decode;

/// How much of a file is looked at.
const HEAD_BYTES: u64 = 1 << 16;
/// Safetensors and TensorBoard files both open with the length of what follows.
const LENGTH_BYTES: usize = 8;
/// The protobuf tag of `ir_version`, which is the first field of an ONNX file.
const ONNX_FIRST_TAG: u8 = 0x08;

/// A kind of file that Zugzwang writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Networks, as safetensors.
    Checkpoint,
    /// A run's settings, as TOML.
    Config,
    /// A run's metrics, a line of JSON each.
    Metrics,
    /// A run's metrics for TensorBoard.
    Events,
    /// Games, a line of JSON each.
    Records,
    /// An exported network.
    Onnx,
    /// A study's page.
    Report,
    /// The numbers of one of a study's figures, as CSV.
    Figure,
    /// A ranking's chart, as SVG or as a page.
    Ranking,
}

impl Kind {
    /// What the file at `path` holds; `None` if it is nothing that Zugzwang writes.
    pub fn of_file(path: &Path) -> io::Result<Option<Self>> {
        let mut head = Vec::new();
        File::open(path)?.take(HEAD_BYTES).read_to_end(&mut head)?;
        if let Some(kind) = Self::of_binary(&head) {
            return Ok(Some(kind));
        }
        // An editor may have saved a text file again, as UTF-16 or with a byte-order mark.
        let mut text = Vec::new();
        decode(head.as_slice()).read_to_end(&mut text)?;
        Ok(Self::of_text(
            &String::from_utf8_lossy(&text).to_lowercase(),
        ))
    }

    fn of_binary(head: &[u8]) -> Option<Self> {
        let contains = |mark: &[u8]| head.windows(mark.len()).any(|window| window == mark);
        let (length, rest) = head.split_first_chunk::<LENGTH_BYTES>()?;
        // Text has no zero bytes, and the high bytes of a real length are all zero.
        let opens_with_length = u64::from_le_bytes(*length) <= u32::MAX.into();
        if opens_with_length && rest.starts_with(b"{") && contains(br#""zugzwang":"#) {
            Some(Self::Checkpoint)
        } else if opens_with_length && contains(b"brain.Event:") {
            Some(Self::Events)
        } else if head[0] == ONNX_FIRST_TAG && contains(b"zugzwang") {
            Some(Self::Onnx)
        } else {
            None
        }
    }

    fn of_text(text: &str) -> Option<Self> {
        let text = text.trim_start();
        let is_json = text.starts_with(['{', '[']);
        let has_line = |start: &str| {
            text.lines()
                .any(|line| line.trim_start().starts_with(start))
        };
        if is_json && text.contains(r#""hands""#) && text.contains(r#""duck""#) {
            Some(Self::Records)
        } else if text.starts_with(r#"{"samples":"#) {
            Some(Self::Metrics)
        } else if text.starts_with("<!doctype html>") && text.contains("<title>zugzwang study") {
            Some(Self::Report)
        } else if text.starts_with('<') && text.contains("<title>zugzwang ranking") {
            Some(Self::Ranking)
        } else if text.starts_with("agent,payoff_rule,") {
            Some(Self::Figure)
        } else if has_line("[ppo]") {
            Some(Self::Config)
        } else {
            None
        }
    }

    /// The kind in words, to follow "it holds".
    pub fn description(self) -> &'static str {
        match self {
            Self::Checkpoint => "a checkpoint",
            Self::Config => "a run's config",
            Self::Metrics => "a run's metrics",
            Self::Events => "TensorBoard events",
            Self::Records => "game records",
            Self::Onnx => "an ONNX export",
            Self::Report => "a study's report",
            Self::Figure => "a study's figure",
            Self::Ranking => "a ranking's chart",
        }
    }
}
