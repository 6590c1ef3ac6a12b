//! `KEY=VALUE` settings, and what differs between two configs.

use toml::{Table, Value};
use zugzwang_files::{InputError, input, refuse};

use super::Config;

/// Keys that a config leaves out when they are not set.
const OPTIONAL: [&str; 2] = ["start_from", "rival"];
/// Each part of a key nests a table, and dropping very many would overflow the stack.
const MAX_KEY_PARTS: usize = 8;

impl Config {
    /// The config with one dotted key set, such as `ppo.clip=0.1` or `lineup.0.weight=2`.
    pub(super) fn with(&self, setting: &str) -> Result<Self, InputError> {
        let set = || {
            let Some((key, text)) = setting.split_once('=') else {
                refuse!("a setting is KEY=VALUE, such as ppo.clip=0.1");
            };
            let key = input::token(key)
                .replace('-', "_")
                .replace('[', ".")
                .replace(']', "");
            if key.split('.').count() > MAX_KEY_PARTS {
                refuse!("no key has over {MAX_KEY_PARTS} parts; write one such as ppo.clip");
            }
            let mut root = self.to_value()?;
            let known = leaves(&root, "");
            let unknown = || {
                let nested = known
                    .iter()
                    .find(|(name, _)| name.ends_with(&format!(".{key}")));
                match nested {
                    Some((name, _)) => {
                        InputError::new(format!("unknown key `{key}`; did you mean `{name}`?"))
                    }
                    None => input::unknown(
                        "key",
                        &key,
                        known.iter().map(|(name, _)| name.as_str()).chain(OPTIONAL),
                    ),
                }
            };
            // Words and paths need no quotes.
            let parsed = text.trim().parse().ok().filter(|value| {
                !OPTIONAL.contains(&key.as_str()) || matches!(value, Value::String(_))
            });
            *slot(&mut root, &key).ok_or_else(unknown)? =
                parsed.unwrap_or_else(|| text.trim().into());
            root.try_into()
                .map_err(|error: toml::de::Error| match error.message() {
                    message
                        if message.starts_with("unknown field")
                            && !key.starts_with("lineup")
                            && !key.starts_with("population") =>
                    {
                        unknown()
                    }
                    message => input::explain(message),
                })
        };
        set().map_err(|error| error.at(format_args!("in {}", input::quoted(setting))))
    }

    /// The first key whose value differs in `other`.
    pub(crate) fn first_difference(&self, other: &Self) -> Result<Option<String>, InputError> {
        let (ours, theirs) = (
            leaves(&self.to_value()?, ""),
            leaves(&other.to_value()?, ""),
        );
        let odd = ours
            .iter()
            .chain(&theirs)
            .find(|leaf| !ours.contains(leaf) || !theirs.contains(leaf));
        Ok(odd.map(|(key, _)| key.clone()))
    }

    fn to_value(&self) -> Result<Value, InputError> {
        Value::try_from(self).map_err(|error| {
            InputError::new(format!("a number of the config is too large: {error}"))
        })
    }
}

/// The value at a dotted key. The last part is added if its table lacks it.
fn slot<'a>(root: &'a mut Value, key: &str) -> Option<&'a mut Value> {
    key.split('.').try_fold(root, |value, part| match value {
        Value::Table(table) => Some(table.entry(part).or_insert(Value::Table(Table::new()))),
        Value::Array(array) => array.get_mut(part.parse::<usize>().ok()?),
        _ => None,
    })
}

/// Every value that is not a table, under its dotted key.
fn leaves(value: &Value, key: &str) -> Vec<(String, Value)> {
    let Value::Table(table) = value else {
        return vec![(key.into(), value.clone())];
    };
    let dot = if key.is_empty() { "" } else { "." };
    table
        .iter()
        .flat_map(|(name, value)| leaves(value, &format!("{key}{dot}{name}")))
        .collect()
}
