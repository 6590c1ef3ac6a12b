//! Zugzwang for any engine that can call C. `include/zugzwang.h` is the interface.

#![allow(unsafe_code)]

#[cfg(all(panic = "abort", not(target_family = "wasm")))]
compile_error!("a panic must unwind to become an error reply; build without panic = \"abort\"");

mod bot;
mod boundary;
mod room;
