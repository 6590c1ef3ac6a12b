//! The weights of the built-in networks. This folder is a crate so that packages carry its one copy.

/// The checkpoint of `bot`, in safetensors format.
pub static CHECKPOINT: &[u8] = include_bytes!("bot.safetensors");

/// The checkpoint of `talker`, in the same format.
pub static TALKER: &[u8] = include_bytes!("talker.safetensors");
