//! One bot, for an engine that keeps the rules itself.

use std::ffi::c_char;

use zugzwang_agent::{Adviser, Player};
use zugzwang_env::Seed;
use zugzwang_files::refuse;

use crate::boundary::{borrow, create, free, reply};

/// Loads an agent.
///
/// # Safety
/// `agent` is null or a C string, and `error` is null or writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zugzwang_load(
    agent: *const c_char,
    seed: u64,
    error: *mut *mut c_char,
) -> *mut Adviser {
    let load = || {
        // SAFETY: the caller promises a string.
        let player = Player::load(unsafe { borrow(agent, "agent") }?)?;
        Ok(Adviser::new(player, Seed::new(seed)))
    };
    // SAFETY: the caller promises that it is writable.
    unsafe { create(error, load) }
}

/// Answers one position.
///
/// # Safety
/// `bot` is null or from [`zugzwang_load`] and in no other use, and `position` is null or a C string.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zugzwang_advise(
    bot: *mut Adviser,
    position: *const c_char,
) -> *mut c_char {
    reply(|| {
        // SAFETY: the caller promises a bot.
        let Some(bot) = (unsafe { bot.as_mut() }) else {
            refuse!("the bot is NULL; pass one from zugzwang_load");
        };
        // SAFETY: the caller promises a string.
        let advice = bot.reply(unsafe { borrow(position, "position") }?)?;
        Ok(zugzwang_room::json::text(&advice))
    })
}

/// Frees a bot.
///
/// # Safety
/// `bot` is null, or from [`zugzwang_load`] and not yet freed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zugzwang_free(bot: *mut Adviser) {
    // SAFETY: the caller promises where it came from.
    unsafe { free(bot) }
}
