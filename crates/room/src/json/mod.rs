//! A room for callers in other languages: JSON in, and JSON out.
//!
//! The C library and the npm package both come through here, so they take the same options, give the
//! same replies and refuse in the same words.

mod arguments;
mod opening;
mod seats;

use serde::Serialize;
use zugzwang_env::Seat;
use zugzwang_files::{InputError, refuse};

pub use self::{
    arguments::{Arguments, parse},
    opening::open,
    seats::{Files, player},
};
use crate::Room;

/// The reply of `room` to one call. A call that is refused changes nothing.
pub fn answer(room: &mut Room, method: &str, arguments: &Arguments) -> Result<String, InputError> {
    match method {
        "scene" => Ok(text(&room.scene(arguments.get("seat")?))),
        "public_scene" => Ok(text(&room.public_scene())),
        "take_turn" => {
            let seat = arguments.get("seat")?;
            room.take_turn(seat, arguments.get("turn")?)?;
            Ok(text(&room.scene(seat)))
        }
        "hint" => {
            let hint = room.hint(arguments.get("seat")?, arguments.get("objective")?)?;
            Ok(text(&hint))
        }
        "review" => Ok(text(room.review(arguments.get("seat")?)?)),
        "record" => Ok(text(&room.record())),
        "next_deal" => {
            // Unless asked, nobody moves: a program that shows seat 0 must not be shown a bot's hand.
            let seat: Option<Seat> = arguments.get("seat")?;
            room.next_deal(seat.or(Some(room.seat_of(0))), None)?;
            Ok(text(&room.public_scene()))
        }
        "replay_deal" => {
            room.replay_deal()?;
            Ok(text(&room.public_scene()))
        }
        "warnings" => Ok(text(&room.warnings())),
        _ => refuse!("a room has no method `{method}`"),
    }
}

/// `value` as one line of JSON.
pub fn text<T: Serialize>(value: &T) -> String {
    serde_json::to_string(value).expect("a payload has only text for keys")
}
