use std::{
    collections::BTreeMap,
    fmt::Display,
    io::{BufReader, Bytes, Read},
};

use encoding_rs_io::DecodeReaderBytes;
use serde::{
    Deserialize,
    de::{DeserializeOwned, IgnoredAny},
};

use super::{NewLines, decode, explain, quoted, spelling::closest};
use crate::{InputError, refuse};

/// The most bytes in one record or position. A real one has about a thousand.
pub const MAX_JSON_BYTES: usize = 1 << 20;
const MAX_DEPTH: usize = 32;

/// Parses one JSON object whose keys and words may be in any letter case.
pub fn from_json<T: DeserializeOwned>(text: &str) -> Result<T, InputError> {
    if text.len() > MAX_JSON_BYTES {
        return Err(too_long());
    }
    let text = text.trim_start_matches('\u{feff}').to_ascii_lowercase();
    let mut json = serde_json::Deserializer::from_str(&text);
    let value = serde_path_to_error::deserialize(&mut json).map_err(|error| {
        let path = error.path().to_string();
        let error = error.into_inner();
        if error.is_data() && path != "." {
            describe(&error).at(quoted(&path).trim_matches('`'))
        } else {
            describe(&error)
        }
    })?;
    json.end().map_err(|error| describe(&error))?;
    Ok(value)
}

fn describe(error: &serde_json::Error) -> InputError {
    let message = error.to_string();
    let cause = message
        .rsplit_once(" at line ")
        .map_or(message.as_str(), |(cause, _)| cause);
    match (error.is_data(), error.line()) {
        (true, _) => explain(cause),
        (false, ..=1) => InputError::new(format!(
            "this is not JSON: {cause} at column {}",
            error.column()
        )),
        (false, line) => InputError::new(format!(
            "this is not JSON: {cause}, {} lines further down",
            line - 1
        )),
    }
}

fn too_long() -> InputError {
    InputError::new("it is over the limit of 1 MiB for one JSON object; check for a missing `}`")
}

/// The keys of an object that mean nothing to us. Users may keep their own data there.
#[derive(Clone, Debug, Default, Deserialize)]
pub struct OtherKeys(BTreeMap<String, IgnoredAny>);

impl OtherKeys {
    /// The one of `known` that `key` is too like to be a key of the user's own.
    pub fn misspelt<'a>(key: &str, known: &[&'a str]) -> Option<&'a str> {
        closest(key, known, 0.74)
    }

    /// Refuses a key so like one of `known` that ignoring it would hide a slip.
    pub fn check(&self, known: &[&str]) -> Result<(), InputError> {
        for key in self.0.keys() {
            if let Some(name) = Self::misspelt(key, known) {
                refuse!("unknown key {}; did you mean `{name}`?", quoted(key));
            }
        }
        Ok(())
    }
}

type Text<R> = NewLines<DecodeReaderBytes<R, Vec<u8>>>;

/// Cuts a stream into its JSON objects, holding one at a time.
///
/// They may follow each other or sit in an array. An error ends the stream.
pub struct JsonObjects<R: Read> {
    bytes: Bytes<BufReader<Text<R>>>,
    lines_read: usize,
    line: usize,
    in_array: bool,
    broken: bool,
}

impl<R: Read> JsonObjects<R> {
    /// The objects in `reader`.
    pub fn new(reader: R) -> Self {
        Self {
            bytes: BufReader::new(NewLines::new(decode(reader))).bytes(),
            lines_read: 0,
            line: 1,
            in_array: false,
            broken: false,
        }
    }

    /// Each object as `parse` reads it. An error names the stream, which is called `name`, and the line.
    pub fn parsed<T>(
        mut self,
        name: impl Display,
        mut parse: impl FnMut(&str) -> Result<T, InputError>,
    ) -> impl Iterator<Item = Result<T, InputError>> {
        std::iter::from_fn(move || {
            let parsed = self.next()?.and_then(|text| parse(&text));
            Some(parsed.map_err(|error| error.at(format_args!("{name}, line {}", self.line))))
        })
    }

    /// The line on which the latest object or error starts.
    pub fn line(&self) -> usize {
        self.line
    }

    fn byte(&mut self) -> Result<Option<u8>, InputError> {
        let byte = self
            .bytes
            .next()
            .transpose()
            .map_err(|error| InputError::new(format!("cannot read it: {error}")))?;
        if byte == Some(0) {
            refuse!("it is not text, or is UTF-16 without a byte-order mark; save it as UTF-8");
        }
        self.lines_read += usize::from(byte == Some(b'\n'));
        Ok(byte)
    }

    /// Reads up to the next object's opening brace. False at the end of the stream.
    fn find_object(&mut self) -> Result<bool, InputError> {
        for _ in 0..MAX_JSON_BYTES {
            self.line = self.lines_read + 1;
            match self.byte()? {
                Some(b'{') => return Ok(true),
                Some(b'[') if !self.in_array => self.in_array = true,
                Some(b']') if self.in_array => self.in_array = false,
                // Files that were joined keep their byte-order marks, and DOS ends one with 0x1a.
                Some(b' ' | b'\t' | b'\n' | b',' | 0xef | 0xbb | 0xbf | 0x1a) => {}
                Some(byte) => {
                    let found = quoted(&String::from_utf8_lossy(&[byte]));
                    refuse!(
                        "found {found} where a record should start; each is a JSON object, from `{{` to `}}`"
                    )
                }
                None if self.in_array => {
                    refuse!("the array of records has no closing `]`; the file may be cut short")
                }
                None => return Ok(false),
            }
        }
        refuse!("there is over 1 MiB of blank space where a record should start")
    }

    fn read_object(&mut self) -> Result<String, InputError> {
        let mut object = vec![b'{'];
        let mut depth = 1;
        let mut in_string = false;
        let mut escaped = false;
        while depth > 0 {
            let Some(byte) = self.byte()?.filter(|&byte| !(in_string && byte == b'\n')) else {
                refuse!("the record is cut short: a `\"`, `]` or `}}` is missing");
            };
            object.push(byte);
            match byte {
                _ if escaped => escaped = false,
                b'\\' => escaped = in_string,
                b'"' => in_string = !in_string,
                b'{' | b'[' if !in_string => depth += 1,
                b'}' | b']' if !in_string => depth -= 1,
                _ => {}
            }
            if depth > MAX_DEPTH {
                refuse!("the record is nested past the limit of {MAX_DEPTH} levels");
            }
            if object.len() > MAX_JSON_BYTES {
                return Err(too_long());
            }
        }
        String::from_utf8(object)
            .map_err(|_| InputError::new("the text is not UTF-8; save it as UTF-8"))
    }
}

impl<R: Read> Iterator for JsonObjects<R> {
    type Item = Result<String, InputError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.broken {
            return None;
        }
        let object = self
            .find_object()
            .and_then(|found| found.then(|| self.read_object()).transpose());
        self.broken = object.is_err();
        object.transpose()
    }
}
