use std::{
    fmt::Display,
    fs::File,
    io::{self, ErrorKind, Read},
    path::Path,
};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use crate::{InputError, refuse};

const MAX_TEXT_BYTES: u64 = 1 << 20;

/// UTF-8 from a reader of UTF-8 or UTF-16, without any byte-order mark.
pub fn decode<R: Read>(reader: R) -> DecodeReaderBytes<R, Vec<u8>> {
    DecodeReaderBytesBuilder::new()
        .utf8_passthru(true)
        .strip_bom(true)
        .build(reader)
}

/// A reader whose lines end in `\n`, over one whose lines may also end in `\r\n` or `\r`.
///
/// It never waits to see what follows a `\r`, so it serves a conversation too.
pub struct NewLines<R> {
    reader: R,
    after_return: bool,
}

impl<R> NewLines<R> {
    /// The text of `reader`.
    pub fn new(reader: R) -> Self {
        Self {
            reader,
            after_return: false,
        }
    }
}

impl<R: Read> Read for NewLines<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let read = self.reader.read(buffer)?;
            let mut kept = 0;
            for index in 0..read {
                let byte = buffer[index];
                if !(self.after_return && byte == b'\n') {
                    buffer[kept] = if byte == b'\r' { b'\n' } else { byte };
                    kept += 1;
                }
                self.after_return = byte == b'\r';
            }
            // To keep nothing of what was read would look like the end.
            if kept > 0 || read == 0 {
                return Ok(kept);
            }
        }
    }
}

/// Opens a file that the user named.
pub fn open(path: &Path) -> Result<File, InputError> {
    if path.is_dir() {
        refuse!("{}: this is a folder; name a file", path.display());
    }
    File::open(path).map_err(|error| {
        let cause = match error.kind() {
            ErrorKind::NotFound => "there is no such file; check the path".into(),
            _ => format!("cannot open it: {error}"),
        };
        InputError::new(cause).at(path.display())
    })
}

/// The whole of a settings file, with `\n` for line ends.
pub fn read_text(path: &Path) -> Result<String, InputError> {
    settings_text(path.display(), open(path)?)
}

/// Like [`read_text`], for the bytes of such a file. Errors call it `name`.
pub fn settings_text(name: impl Display, reader: impl Read) -> Result<String, InputError> {
    let mut bytes = Vec::new();
    let read = NewLines::new(decode(reader))
        .take(MAX_TEXT_BYTES + 1)
        .read_to_end(&mut bytes);
    match read {
        Err(error) => refuse!("{name}: cannot read it: {error}"),
        Ok(length) if length as u64 > MAX_TEXT_BYTES => {
            refuse!("{name}: it is over the limit of 1 MiB for a settings file")
        }
        Ok(_) => {}
    }
    if bytes.contains(&0) {
        refuse!("{name}: it is not text, or is UTF-16 without a byte-order mark; save it as UTF-8");
    }
    match String::from_utf8(bytes) {
        Ok(text) => Ok(text),
        Err(error) => {
            let good = &error.as_bytes()[..error.utf8_error().valid_up_to()];
            let line = good.split(|&byte| byte == b'\n').count();
            refuse!("{name}, line {line}: the text is not UTF-8; save it as UTF-8")
        }
    }
}
