//! `KEY=VALUE` settings, and what differs between two configs.

use std::collections::BTreeMap;

use toml::{Table, Value};
use zugzwang_files::{InputError, input, refuse};

use super::settings::Config;

/// Keys that a config leaves out when they are not set.
const OPTIONAL: [&str; 2] = ["start_from", "rival"];
/// Each part of a key nests a table, and dropping very many would overflow the stack.
const MAX_KEY_PARTS: usize = 8;

impl Config {
    /// The config with one dotted key set, such as `ppo.clip=0.1` or `lineup.0.weight=2`.
    pub(super) fn with(&self, setting: &str) -> Result<Self, InputError> {
        let Some((key, text)) = setting.split_once('=') else {
            refuse!("a setting is KEY=VALUE, such as ppo.clip=0.1");
        };
        let key = dotted(key)?;
        let mut root = self.to_value()?;
        // A key of the teacher's is known, though the config has no teacher yet.
        let mut whole = self.clone();
        whole.teacher.get_or_insert_default();
        let known = leaves(&whole.to_value()?, "");
        let Some(slot) = slot(&mut root, &key) else {
            return Err(unknown_key(&key, &known));
        };
        *slot = value_of(&key, text.trim());
        if let ("game", Value::Table(game)) = (key.as_str(), slot) {
            game.entry("talk").or_insert(false.into());
        }

        root.try_into().map_err(|error: toml::de::Error| {
            // The keys inside a list are not among those known, so serde's own advice is better.
            let is_in_list = key.starts_with("lineup") || key.starts_with("population");
            if error.message().starts_with("unknown field") && !is_in_list {
                unknown_key(&key, &known)
            } else {
                input::explain(error.message())
            }
        })
    }

    /// The first key whose value differs in `other`.
    pub(crate) fn first_difference(&self, other: &Self) -> Result<Option<String>, InputError> {
        let ours = leaves(&self.to_value()?, "");
        let theirs = leaves(&other.to_value()?, "");
        let mut keys = ours.keys().chain(theirs.keys());
        Ok(keys.find(|&key| ours.get(key) != theirs.get(key)).cloned())
    }

    fn to_value(&self) -> Result<Value, InputError> {
        Value::try_from(self).map_err(|error| {
            InputError::new(format!("a number of the config is too large: {error}"))
        })
    }
}

/// `key` as the config spells it, with `lineup[0]` as `lineup.0`.
fn dotted(key: &str) -> Result<String, InputError> {
    let key = input::token(key)
        .replace('-', "_")
        .replace('[', ".")
        .replace(']', "");
    if key.split('.').count() > MAX_KEY_PARTS {
        refuse!("no key has over {MAX_KEY_PARTS} parts; write one such as ppo.clip");
    }
    Ok(key)
}

/// `text` as TOML if it is that, and otherwise as a string: words and paths need no quotes.
fn value_of(key: &str, text: &str) -> Value {
    match text.parse() {
        Ok(Value::String(quoted)) => Value::String(quoted),
        // These keys name agents, and a folder may well be called `2024`.
        Ok(value) if !OPTIONAL.contains(&key) => value,
        _ => text.into(),
    }
}

fn unknown_key(key: &str, known: &BTreeMap<String, Value>) -> InputError {
    let mut keys: Vec<&str> = known.keys().map(String::as_str).collect();
    keys.extend(OPTIONAL.iter().filter(|&&key| !known.contains_key(key)));
    let ending = format!(".{key}");
    if let Some(nested) = keys.iter().find(|known| known.ends_with(&ending)) {
        return InputError::new(format!("unknown key `{key}`; did you mean `{nested}`?"));
    }
    // In a table that exists, only its own keys are on offer.
    let table = &key[..key.rfind('.').map_or(0, |dot| dot + 1)];
    if keys.iter().any(|known| known.starts_with(table)) {
        keys.retain(|known| known.starts_with(table));
    }
    input::unknown("key", key, keys)
}

/// The value at a dotted key. A part is added if its table lacks it.
fn slot<'a>(root: &'a mut Value, key: &str) -> Option<&'a mut Value> {
    let mut value = root;
    for part in key.split('.') {
        value = match value {
            Value::Table(table) => table.entry(part).or_insert(Value::Table(Table::new())),
            Value::Array(array) => array.get_mut(part.parse::<usize>().ok()?)?,
            _ => return None,
        };
    }
    Some(value)
}

/// Each part of `value` that is not a table, under its dotted key. `value` is itself at `key`.
fn leaves(value: &Value, key: &str) -> BTreeMap<String, Value> {
    let Value::Table(table) = value else {
        return [(key.into(), value.clone())].into();
    };
    let dot = if key.is_empty() { "" } else { "." };
    let inside = |(name, inner)| leaves(inner, &format!("{key}{dot}{name}"));
    table.iter().flat_map(inside).collect()
}
