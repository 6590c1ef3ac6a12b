//! The rooms and bots that JavaScript holds, each under an id that JavaScript gave it.

use std::{cell::RefCell, collections::BTreeMap};

use zugzwang_agent::Adviser;
use zugzwang_files::{InputError, refuse};
use zugzwang_room::{
    Room,
    json::{self, Arguments, Files},
};

const NOTHING: &str = "null";

#[derive(Clone)]
enum Object {
    Room(Box<Room>),
    /// With the warnings that it has given so far.
    Bot(Box<Adviser>, Vec<String>),
}

thread_local! {
    static OBJECTS: RefCell<BTreeMap<u64, Object>> = const { RefCell::new(BTreeMap::new()) };
}

pub(crate) fn answer(method: &str, arguments: &Arguments) -> Result<String, InputError> {
    let id = arguments.get("id")?;
    match method {
        "new_room" => {
            let random_seed = arguments.seed("random_seed")?;
            let room = json::open(&arguments.0["options"], Files::Refused, random_seed)?;
            keep(id, Object::Room(Box::new(room)));
        }
        "new_bot" => {
            let player = json::player("agent", &arguments.0["agent"], Files::Refused)?;
            let bot = Adviser::new(player, arguments.seed("seed")?);
            keep(id, Object::Bot(Box::new(bot), Vec::new()));
        }
        "free" => {
            OBJECTS.with_borrow_mut(|objects| objects.remove(&id));
        }
        _ => return ask(id, method, arguments),
    }
    Ok(NOTHING.into())
}

/// It works on a clone, which is cheap, so that even a panic leaves the object as it was.
fn ask(id: u64, method: &str, arguments: &Arguments) -> Result<String, InputError> {
    let Some(mut object) = OBJECTS.with_borrow(|objects| objects.get(&id).cloned()) else {
        refuse!("this has been freed; make a new one");
    };
    let reply = match &mut object {
        Object::Room(room) => json::answer(room, method, arguments)?,
        Object::Bot(_, warnings) if method == "warnings" => json::text(warnings),
        Object::Bot(bot, warnings) => {
            let advice = bot.reply(&arguments.get::<String>("position")?)?;
            warnings.extend_from_slice(&advice.warnings);
            json::text(&advice)
        }
    };
    keep(id, object);
    Ok(reply)
}

fn keep(id: u64, object: Object) {
    OBJECTS.with_borrow_mut(|objects| objects.insert(id, object));
}
