use std::{
    io::{self, BufRead, BufReader, Read},
    path::PathBuf,
};

use serde_json::json;
use zugzwang_agent::{Adviser, Search};
use zugzwang_env::{Seed, Vocabulary};
use zugzwang_files::{
    InputError,
    input::{MAX_JSON_BYTES, NewLines, count, decode},
    refuse,
};

use crate::{
    failure::Failure,
    output,
    worlds::{search, searching},
};

/// Answer positions on standard input, one JSON line each, with the agent's turn
#[derive(clap::Args)]
pub(crate) struct Advise {
    agent: PathBuf,
    /// Add the observation and the mask, as the network gets them
    #[arg(long)]
    explain: bool,
    /// Search so many worlds for each card [default: the agent's own search, if it has one]
    #[arg(long, value_name = "N", value_parser = search)]
    worlds: Option<Search>,
    /// The seed of the agent's draws
    #[arg(long, value_name = "N", default_value = "0", value_parser = count)]
    seed: u64,
    /// The vocabulary of a position that names none: 1 or 2
    #[arg(long, value_name = "N", default_value_t)]
    vocabulary: Vocabulary,
    /// Replies are always JSON; this is accepted for likeness to the other commands
    #[arg(long, hide = true)]
    json: bool,
}

impl Advise {
    pub(crate) fn run(self) -> Result<(), Failure> {
        let player = searching(&self.agent, self.worlds)?;

        let mut adviser =
            Adviser::new(player, Seed::new(self.seed), self.explain).speaking(self.vocabulary);
        let unreadable = |error| Failure::Other(format!("cannot read standard input: {error}"));
        let text = decoded(io::stdin().lock()).map_err(unreadable)?;
        let mut input = BufReader::new(NewLines::new(text));
        let mut number = 0;
        let mut refused = 0;
        while let Some(line) = next_line(&mut input).map_err(unreadable)? {
            number += 1;
            if line.as_ref().is_ok_and(|line| line.trim().is_empty()) {
                continue;
            }
            let warned = adviser.warnings().len();
            let reply = line.and_then(|line| adviser.reply(&line));
            output::warnings(&adviser.warnings()[warned..]);
            match reply {
                Ok(reply) => output::raw_line(reply)?,
                Err(error) => {
                    refused += 1;
                    output::json(
                        &json!({"error": error.at(format_args!("line {number}")).to_string()}),
                    )?;
                }
            }
        }
        if refused > 0 {
            refuse!(
                "standard input: {refused} of {number} lines were refused; their replies say why"
            );
        }
        Ok(())
    }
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
