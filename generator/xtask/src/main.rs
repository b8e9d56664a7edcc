//! The workspace's own commands.

mod bench;
mod check;
mod generate;
mod import;
mod packages;
mod progress;

use std::path::PathBuf;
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
    /// Compile every target crate's shims to its archives, with clang
    Bitcode {
        /// Write nothing; fail if an archive would change
        #[arg(long)]
        check: bool,
    },
    /// Write the searchable guide to every target crate
    Guide {
        /// The site's folder [default: target/guide]
        #[arg(long, value_name = "DIR")]
        out: Option<PathBuf>,
    },
    /// Install the cross tools that are missing, then run rustfmt, clippy, rustdoc and every test
    Test {
        /// A stage (install, rustfmt, clippy, rustdoc, tests), else part of a package's name or
        /// folder, else part of a test's name
        filter: Option<String>,
    },
    /// Measure against the peers, and print the tables as Markdown
    Bench {
        /// Part of a package's or a benchmark's name, else of the name of a benchmark's part
        filter: Option<String>,
    },
    /// Rewrite a target's definitions from the installed LLVM and clang
    Import {
        target: import::Target,
        /// Write nothing; fail if a file would change
        #[arg(long)]
        check: bool,
    },
}

fn main() -> ExitCode {
    let result = match Task::parse() {
        Task::Gen { check } => generate::run(check),
        Task::Bitcode { check } => generate::bitcode(check),
        Task::Guide { out } => generate::guide(out),
        Task::Test { filter } => match check::run(filter.as_deref()) {
            // The count is the last line, and says it all.
            Ok(false) => return ExitCode::FAILURE,
            result => result.map(drop),
        },
        Task::Bench { filter } => bench::run(filter.as_deref()),
        Task::Import { target, check } => import::run(target, check),
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}
