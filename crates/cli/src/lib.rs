//! The `zugzwang` command, as a library. Only this crate prints, exits or handles signals.

mod advise;
mod bench;
mod eval;
mod export;
mod failure;
mod inspect;
mod output;
mod play;
mod positions;
mod rank;
mod replay;
mod review;
mod signals;
mod study;
mod telling;
mod train;
mod worlds;

use std::ffi::OsString;

use clap::{CommandFactory, Parser};

use crate::failure::Failure;

/// Train, measure, export and play bots for the card game Zugzwang.
///
/// An AGENT is random, lowest, highest, bot or talker (built in; talker knows vocabulary 2), thinker
/// (with search), a difficulty (easy, normal, hard), a character (loyal, spiteful, liar), a checkpoint
/// file, a run folder, or a player file (.toml), which may name a program of your own.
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

/// Runs the command line `args`, whose first item is the program's name.
/// Returns the exit code: 0 for success, 2 for bad input, 1 for any other failure.
pub fn run(args: impl IntoIterator<Item = impl Into<OsString> + Clone>) -> u8 {
    signals::listen();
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
    let (code, message) = match result {
        Ok(()) | Err(Failure::ClosedPipe) => return 0,
        Err(Failure::BadInput(message)) => (2, message),
        Err(Failure::Unwritten(message) | Failure::Other(message)) => (1, message),
    };
    output::note(format_args!("error: {message}"));
    code
}
