//! The `zugzwang` command, as a library. Only this crate prints, exits or handles signals.

mod advise;
mod bench;
mod eval;
mod export;
mod flags;
mod input;
mod inspect;
mod meter;
mod output;
mod play;
mod rank;
mod replay;
mod review;
mod signals;
mod study;
mod telling;
mod train;

use std::{ffi::OsString, io::ErrorKind};

use clap::{CommandFactory, Parser};
use zugzwang_files::Error;

/// Train, measure, export and play bots for the card game Zugzwang.
///
/// An AGENT is random, lowest, highest, bot (the built-in network), thinker (with search), a
/// difficulty (easy, normal, hard), a character (loyal, spiteful, liar), a checkpoint file, a run
/// folder, or a player file (.toml), which may name a program of your own.
#[derive(Parser)]
#[command(name = "zugzwang", bin_name = "zugzwang", version)]
enum Command {
    Train(train::Train),
    Eval(eval::Eval),
    Rank(rank::Rank),
    Replay(replay::Replay),
    Advise(advise::Advise),
    Review(review::Review),
    Export(export::Export),
    Inspect(inspect::Inspect),
    Play(play::Play),
    Study(study::Study),
    Bench(bench::Bench),
    /// Print a completion script for a shell
    Completions {
        shell: clap_complete::Shell,
    },
}

/// Runs the command line `args`, whose first item is the program's name. Call it once.
/// Returns the exit code: 0 for success, 2 for bad input, 1 for any other failure.
pub fn run(args: impl IntoIterator<Item = impl Into<OsString> + Clone>) -> u8 {
    if let Err(error) = signals::listen() {
        output::note(format_args!(
            "warning: cannot handle signals ({error}), so Ctrl-C will not save or tidy up"
        ));
    }
    let result = match Command::try_parse_from(args) {
        Ok(Command::Train(command)) => command.run(),
        Ok(Command::Eval(command)) => command.run(),
        Ok(Command::Rank(command)) => command.run(),
        Ok(Command::Replay(command)) => command.run(),
        Ok(Command::Advise(command)) => command.run(),
        Ok(Command::Review(command)) => command.run(),
        Ok(Command::Export(command)) => command.run(),
        Ok(Command::Inspect(command)) => command.run(),
        Ok(Command::Play(command)) => command.run(),
        Ok(Command::Study(command)) => command.run(),
        Ok(Command::Bench(command)) => command.run(),
        Ok(Command::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Command::command(), "zugzwang", &mut script);
            output::raw_line(String::from_utf8_lossy(&script).trim_end())
        }
        Err(usage) => {
            let _ = usage.print();
            return if usage.use_stderr() { 2 } else { 0 };
        }
    };
    signals::yield_to_any_ending();
    match result {
        Ok(()) => 0,
        // Whoever read our output has had enough.
        Err(Error::Write { source, .. }) if source.kind() == ErrorKind::BrokenPipe => 0,
        Err(error) => {
            output::note(format_args!("error: {error}"));
            if matches!(error, Error::Input(_)) {
                2
            } else {
                1
            }
        }
    }
}
