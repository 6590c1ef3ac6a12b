//! Zugzwang bots for any engine that can call C. `include/zugzwang.h` is the interface.

#![allow(unsafe_code)]

use std::{
    ffi::{CStr, CString, c_char},
    ptr,
};

use zugzwang_agent::{Adviser, Player};
use zugzwang_env::Seed;
use zugzwang_files::{InputError, refuse};

/// # Safety
/// `pointer` is null, or points to text that ends with a zero byte and outlives the result.
unsafe fn borrow<'a>(pointer: *const c_char, name: &str) -> Result<&'a str, InputError> {
    if pointer.is_null() {
        refuse!("the {name} is NULL; pass a string");
    }
    // SAFETY: the caller promises the zero byte.
    unsafe { CStr::from_ptr(pointer) }
        .to_str()
        .map_err(|_| InputError::new(format!("the {name} is not UTF-8")))
}

fn give(text: &str) -> *mut c_char {
    CString::new(text.replace('\0', ""))
        .unwrap_or_default()
        .into_raw()
}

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
    // SAFETY: the caller promises a string.
    let player = unsafe { borrow(agent, "agent") }.and_then(Player::load);
    if !error.is_null() {
        // SAFETY: the caller promises that it is writable.
        unsafe {
            error.write(
                player
                    .as_ref()
                    .err()
                    .map_or(ptr::null_mut(), |cause| give(&cause.to_string())),
            )
        };
    }
    player.map_or(ptr::null_mut(), |player| {
        Box::into_raw(Box::new(Adviser::new(player, Seed::new(seed), false)))
    })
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
    // SAFETY: the caller promises both.
    let (bot, position) = unsafe { (bot.as_mut(), borrow(position, "position")) };
    let bot = bot.ok_or_else(|| InputError::new("the bot is NULL; pass one from zugzwang_load"));
    let reply = bot.and_then(|bot| bot.reply(position?));
    give(&reply.unwrap_or_else(|error| serde_json::json!({"error": error.to_string()}).to_string()))
}

/// Frees a reply or a message.
///
/// # Safety
/// `text` is null, or from this library and not yet freed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zugzwang_free_text(text: *mut c_char) {
    if !text.is_null() {
        // SAFETY: it came from `give`.
        drop(unsafe { CString::from_raw(text) });
    }
}

/// Frees a bot.
///
/// # Safety
/// `bot` is null, or from [`zugzwang_load`] and not yet freed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zugzwang_free(bot: *mut Adviser) {
    if !bot.is_null() {
        // SAFETY: it came from `Box::into_raw`.
        drop(unsafe { Box::from_raw(bot) });
    }
}
