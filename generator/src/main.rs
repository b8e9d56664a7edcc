//! The `intrinsics-gen` command.

mod allocator;
mod cli;

use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

fn main() -> ExitCode {
    let command = cli::parse(std::env::args_os());
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    let result = command.run(&mut out);
    let flushed = out.flush().map_err(anyhow::Error::from);
    match result.and(flushed) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            let text = format!("{error:#}");
            // Rendered diagnostics bring their own heading.
            let heading = if text.starts_with("error") {
                ""
            } else {
                "error: "
            };
            // With stderr gone too, the exit code is all that is left to say.
            let _ = writeln!(io::stderr(), "{heading}{}", text.trim_end());
            ExitCode::FAILURE
        }
    }
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error
        .chain()
        .filter_map(|cause| cause.downcast_ref::<io::Error>())
        .any(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}
