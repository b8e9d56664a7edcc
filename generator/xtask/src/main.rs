//! The workspace's own commands.

mod generate;
mod import;

use std::process::ExitCode;

use clap::Parser;

/// The workspace's own commands.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Regenerate every target crate from its definitions
    Gen {
        /// Write nothing; fail if a generated file is changed, missing or orphaned
        #[arg(long)]
        check: bool,
    },
    /// Rewrite a target's definitions from the installed LLVM and clang
    Import { target: import::Target },
}

fn main() -> ExitCode {
    let result = match Task::parse() {
        Task::Gen { check } => generate::run(check),
        Task::Import { target } => import::run(target),
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}
