//! The games and positions that commands read.

use std::{
    io::{self, BufRead, BufReader, Read},
    iter,
    path::Path,
};

use zugzwang_files::{
    Error, InputError,
    input::{self, JsonObjects, MAX_JSON_BYTES, NewLines, decode},
    refuse,
};

/// Hands `take` what `parse` makes of each game in `file`, and its number from 1. `-` is standard input.
pub(crate) fn each_game<T>(
    file: &Path,
    parse: impl FnMut(&str) -> Result<T, InputError>,
    mut take: impl FnMut(usize, T) -> Result<(), Error>,
) -> Result<(), Error> {
    let (name, source): (_, Box<dyn Read>) = if file == Path::new("-") {
        ("standard input".into(), Box::new(io::stdin()))
    } else {
        (file.to_string_lossy(), Box::new(input::open(file)?))
    };
    let mut games = 0;
    for game in JsonObjects::new(source).parsed(&name, parse) {
        games += 1;
        take(games, game?)?;
    }
    if games == 0 {
        refuse!("{name}: it holds no game; `zugzwang eval --record FILE` writes some");
    }
    Ok(())
}

/// The line on which a position starts, and its text or why there is none.
type Position = (usize, Result<String, InputError>);

/// The positions in `input`, each as soon as it is whole: one a line, or else pretty-printed or in an array.
pub(crate) fn positions(
    input: impl BufRead + 'static,
) -> io::Result<Box<dyn Iterator<Item = io::Result<Position>>>> {
    let mut input = BufReader::new(NewLines::new(decoded(input)?));
    if is_laid_out(input.fill_buf()?) {
        let mut objects = JsonObjects::new(input);
        return Ok(Box::new(iter::from_fn(move || {
            let text = objects.next()?;
            Some(Ok((objects.line(), text)))
        })));
    }
    let lines = iter::from_fn(move || next_line(&mut input).transpose()).zip(1..);
    let numbered = lines.map(|(text, line)| Ok((line, text?)));
    Ok(Box::new(numbered.filter(
        |position| !matches!(position, Ok((_, Ok(text))) if text.trim().is_empty()),
    )))
}

/// Whether the input that has come so far opens an array, or an object that goes on in an indented
/// line. A program that sends a broken line and waits does neither, and so gets its error at once.
fn is_laid_out(start: &[u8]) -> bool {
    let start = String::from_utf8_lossy(start);
    let start = start.trim_start();
    if let Some(items) = start.strip_prefix('[') {
        return items.trim_start().starts_with('{');
    }
    start.split_once('\n').is_some_and(|(first, rest)| {
        first.starts_with('{') && !first.trim_end().ends_with('}') && rest.starts_with([' ', '\t'])
    })
}

/// The decoder waits for three bytes to look for a byte-order mark, and a first line may be shorter.
fn decoded(mut input: impl BufRead + 'static) -> io::Result<Box<dyn Read>> {
    let marked = matches!(input.fill_buf()?.first(), Some(0xef | 0xfe | 0xff));
    Ok(if marked {
        Box::new(decode(input))
    } else {
        Box::new(input)
    })
}

/// The next line, or why it is unusable. A line that is too long is skipped, never held.
fn next_line(input: &mut impl BufRead) -> io::Result<Option<Result<String, InputError>>> {
    let mut line = Vec::new();
    if input
        .take(MAX_JSON_BYTES as u64 + 1)
        .read_until(b'\n', &mut line)?
        == 0
    {
        return Ok(None);
    }
    if line.len() > MAX_JSON_BYTES {
        if line.last() != Some(&b'\n') {
            input.skip_until(b'\n')?;
        }
        return Ok(Some(Err(InputError::new(
            "it is over the limit of 1 MiB for a line",
        ))));
    }
    Ok(Some(String::from_utf8(line).map_err(|_| {
        InputError::new("the text is not UTF-8; send it as UTF-8")
    })))
}
