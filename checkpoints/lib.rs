//! The weights of the built-in network. This folder is a crate so that packages carry its one copy.

/// The checkpoint of `bot`, in safetensors format.
pub static CHECKPOINT: &[u8] = include_bytes!("bot.safetensors");
