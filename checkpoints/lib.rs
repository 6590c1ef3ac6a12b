//! The weights of the built-in bot. This folder is a crate so that packages carry its one copy.

/// The bot's checkpoint, in safetensors format.
pub static CHECKPOINT: &[u8] = include_bytes!("bot.safetensors");
