//! The options of a new room.

use serde::Deserialize;
use serde_json::Value;
use zugzwang_env::{HandSize, Rules, Seat, Seed, Vocabulary};
use zugzwang_files::{InputError, refuse};

use super::{Files, arguments, seats};
use crate::{Occupant, Room};

#[derive(Deserialize)]
#[serde(
    deny_unknown_fields,
    expecting = r#"an object such as {"seats": ["person", "loyal", "liar", "thinker"]}"#
)]
struct Opening {
    seats: Vec<Value>,
    seed: Option<Value>,
    hand_size: Option<HandSize>,
    vocabulary: Option<Vocabulary>,
}

/// The room that `options` describes. It deals from `random_seed` unless they have a seed.
pub fn open(options: &Value, files: Files, random_seed: Seed) -> Result<Room, InputError> {
    // Serde would take a list for the fields in their order, and then blame the wrong thing.
    if options.is_array() {
        refuse!(r#"options: this is a list; give an object, with the players as "seats""#);
    }
    let opening: Opening = arguments::read("options", options)?;
    let count = opening.seats.len();
    if count != Seat::COUNT {
        refuse!("options.seats: there are {count} players; a game has 4");
    }
    let mut occupants = [const { Occupant::Person }; Seat::COUNT];
    for (index, choice) in opening.seats.iter().enumerate() {
        occupants[index] = seats::occupant(&format!("options.seats[{index}]"), choice, files)?;
    }

    let seed = match &opening.seed {
        Some(seed) => arguments::seed(seed).map_err(|error| error.at("options.seed"))?,
        None => random_seed,
    };
    let rules = Rules {
        hand_size: opening.hand_size.unwrap_or_default(),
        vocabulary: opening.vocabulary.unwrap_or_default(),
        ..Rules::default()
    };
    Room::with_rules(occupants, seed, rules)
}
