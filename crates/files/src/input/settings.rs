use serde::de::DeserializeOwned;
use toml::{
    Spanned,
    de::{DeTable, DeValue, Deserializer},
};

use crate::{InputError, input};

/// The text of a TOML file that a person wrote, and what to call it in errors.
#[derive(Clone, Copy, Debug)]
pub struct Settings<'a> {
    /// The file's name.
    pub name: &'a str,
    /// Its text.
    pub text: &'a str,
}

impl Settings<'_> {
    /// Parses the text. Keys may be in any letter case, with `-` for `_`.
    pub fn parse<T: DeserializeOwned>(&self) -> Result<T, InputError> {
        T::deserialize(Deserializer::from(self.table()?)).map_err(|error| self.describe(&error))
    }

    /// Names the file before `error`, and the line of the dotted `key` if the file sets it.
    pub fn blame(&self, key: &str, error: InputError) -> InputError {
        let find = |table: Spanned<DeTable>| {
            let root = Spanned::new(0..0, DeValue::Table(table.into_inner()));
            let value =
                key.split(['.', '['])
                    .try_fold(&root, |value, part| match part.strip_suffix(']') {
                        Some(index) => value.get_ref().get(index.parse::<usize>().ok()?),
                        None => value.get_ref().get(part),
                    });
            value.map(|value| value.span().start)
        };
        self.locate(error.at(key), self.table().ok().and_then(find))
    }

    fn table(&self) -> Result<Spanned<DeTable<'_>>, InputError> {
        let mut table = DeTable::parse(self.text).map_err(|error| self.describe(&error))?;
        self.fold_keys(table.get_mut())?;
        Ok(table)
    }

    fn fold_keys(&self, table: &mut DeTable<'_>) -> Result<(), InputError> {
        for (key, mut value) in std::mem::take(table) {
            self.fold_keys_in(value.get_mut())?;
            let span = key.span();
            let folded = key.get_ref().to_lowercase().replace('-', "_");
            if table
                .insert(Spanned::new(span.clone(), folded.into()), value)
                .is_some()
            {
                let error = InputError::new(format!(
                    "{} is set twice; keep one",
                    input::quoted(key.get_ref())
                ));
                return Err(self.locate(error, Some(span.start)));
            }
        }
        Ok(())
    }

    fn fold_keys_in(&self, value: &mut DeValue<'_>) -> Result<(), InputError> {
        match value {
            DeValue::Table(table) => self.fold_keys(table),
            DeValue::Array(array) => array
                .iter_mut()
                .try_for_each(|item| self.fold_keys_in(item.get_mut())),
            _ => Ok(()),
        }
    }

    fn describe(&self, error: &toml::de::Error) -> InputError {
        let offset = error.span().map(|span| span.start);
        let mut described = input::explain(error.message());
        if let Some(line) =
            offset.and_then(|offset| self.text.lines().nth(self.line_of(offset) - 1))
        {
            if line.contains(['\u{a0}', '“', '”']) {
                described = InputError::new(format!(
                    "{described}; retype its no-break spaces and curly quotes"
                ));
            }
            described = described.at(format_args!("in {}", input::quoted(line.trim())));
        }
        self.locate(described, offset)
    }

    fn locate(&self, error: InputError, offset: Option<usize>) -> InputError {
        match offset {
            Some(offset) => error.at(format_args!("{}, line {}", self.name, self.line_of(offset))),
            None => error.at(self.name),
        }
    }

    fn line_of(&self, offset: usize) -> usize {
        1 + self
            .text
            .bytes()
            .take(offset)
            .filter(|&byte| byte == b'\n')
            .count()
    }
}
