//! A whole table, so that an engine needs no rules of its own.
//!
//! In each function `room` is null, or from [`zugzwang_room_new`] and in no other use, and any text
//! is null or a C string. The header says what each does.

use std::ffi::{c_char, c_int};

use serde_json::{Value, json};
use zugzwang_env::Seed;
use zugzwang_files::{InputError, refuse};
use zugzwang_room::{
    Room,
    json::{self, Arguments, Files},
};

use crate::boundary::{borrow, create, free, reply};

/// `ZUGZWANG_SAME_SEATS` in the header.
const SAME_SEATS: c_int = -1;

#[unsafe(no_mangle)]
unsafe extern "C" fn zugzwang_room_new(
    options: *const c_char,
    error: *mut *mut c_char,
) -> *mut Room {
    let open = || {
        // SAFETY: the caller promises a string.
        let options = json::parse("options", unsafe {
            borrow(options, "text of the options")
        }?)?;
        let random = getrandom::u64().map_err(InputError::new)?;
        json::open(&options, Files::Allowed, Seed::new(random))
    };
    // SAFETY: the caller promises that `error` is null or writable.
    unsafe { create(error, open) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn zugzwang_room_scene(room: *mut Room, seat: c_int) -> *mut c_char {
    // SAFETY: the caller promises a room.
    unsafe { call(room, "scene", || Ok(json!({"seat": seat}))) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn zugzwang_room_public_scene(room: *mut Room) -> *mut c_char {
    // SAFETY: the caller promises a room.
    unsafe { call(room, "public_scene", || Ok(Value::Null)) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn zugzwang_room_take_turn(
    room: *mut Room,
    seat: c_int,
    turn: *const c_char,
) -> *mut c_char {
    let arguments = || {
        // SAFETY: the caller promises a string.
        let turn = json::parse("turn", unsafe { borrow(turn, "turn") }?)?;
        Ok(json!({"seat": seat, "turn": turn}))
    };
    // SAFETY: the caller promises a room.
    unsafe { call(room, "take_turn", arguments) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn zugzwang_room_hint(
    room: *mut Room,
    seat: c_int,
    objective: *const c_char,
) -> *mut c_char {
    let arguments = || {
        if objective.is_null() {
            return Ok(json!({"seat": seat}));
        }
        // SAFETY: the caller promises a string.
        let objective = unsafe { borrow(objective, "objective") }?;
        Ok(json!({"seat": seat, "objective": objective}))
    };
    // SAFETY: the caller promises a room.
    unsafe { call(room, "hint", arguments) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn zugzwang_room_review(room: *mut Room, seat: c_int) -> *mut c_char {
    // SAFETY: the caller promises a room.
    unsafe { call(room, "review", || Ok(json!({"seat": seat}))) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn zugzwang_room_record(room: *mut Room) -> *mut c_char {
    // SAFETY: the caller promises a room.
    unsafe { call(room, "record", || Ok(Value::Null)) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn zugzwang_room_next_deal(room: *mut Room, seat: c_int) -> *mut c_char {
    let seat = (seat != SAME_SEATS).then_some(seat);
    // SAFETY: the caller promises a room.
    unsafe { call(room, "next_deal", || Ok(json!({"seat": seat}))) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn zugzwang_room_replay_deal(room: *mut Room) -> *mut c_char {
    // SAFETY: the caller promises a room.
    unsafe { call(room, "replay_deal", || Ok(Value::Null)) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn zugzwang_room_warnings(room: *mut Room) -> *mut c_char {
    // SAFETY: the caller promises a room.
    unsafe { call(room, "warnings", || Ok(Value::Null)) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn zugzwang_room_free(room: *mut Room) {
    // SAFETY: the caller promises a room that is not yet freed.
    unsafe { free(room) }
}

/// # Safety
/// `room` is null, or from [`zugzwang_room_new`] and in no other use.
unsafe fn call(
    room: *mut Room,
    method: &str,
    arguments: impl FnOnce() -> Result<Value, InputError>,
) -> *mut c_char {
    reply(|| {
        // SAFETY: the caller promises a room.
        let Some(room) = (unsafe { room.as_mut() }) else {
            refuse!("the room is NULL; pass one from zugzwang_room_new");
        };
        json::answer(room, method, &Arguments(arguments()?))
    })
}
