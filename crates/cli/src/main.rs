//! The `zugzwang` command.

fn main() -> std::process::ExitCode {
    zugzwang_cli::run(std::env::args_os()).into()
}
