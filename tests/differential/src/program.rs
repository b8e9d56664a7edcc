//! Sending frames to a program, and reading them back.

use std::collections::HashMap;

use intrinsics_harness::{Cmd, Context, Result, ensure};

use crate::{Case, FRAME_ALIGNMENT};

/// An executable that calls cases' functions on the frames that it is sent.
#[derive(Debug)]
pub struct Program {
    command: Cmd,
    indices: HashMap<String, u32>,
}

impl Program {
    /// A `command` that reads batches as `programs/driver.c` does, and numbers its cases as `symbols` does.
    pub fn new(command: Cmd, symbols: Vec<String>) -> Self {
        let indices = symbols.into_iter().zip(0..).collect();
        Self { command, indices }
    }

    /// Calls each case on each of its frames, and returns the frames as the calls left them.
    pub fn run<C: Case>(&self, batch: &[(&C, &[u8])]) -> Result<Vec<Vec<u8>>> {
        self.run_symbols(&by_symbol(batch))
    }

    /// The command that [`run`](Self::run) runs, for counting its instructions.
    pub fn command<C: Case>(&self, batch: &[(&C, &[u8])]) -> Result<Cmd> {
        self.command_for(&by_symbol(batch))
    }

    fn command_for(&self, batch: &[(String, usize, &[u8])]) -> Result<Cmd> {
        let mut input = Vec::new();
        for (symbol, size, frames) in batch {
            let index = self.indices.get(symbol);
            let index = index.with_context(|| format!("the program lacks {symbol}"))?;
            ensure!(
                (1..=FRAME_ALIGNMENT).contains(size),
                "the driver cannot hold the {size} bytes of a frame of {symbol}"
            );
            for word in [*index, *size as u32, (frames.len() / size) as u32] {
                input.extend(word.to_le_bytes());
            }
            input.extend(*frames);
        }
        Ok(self.command.clone().stdin(input))
    }

    /// Like [`run`](Self::run), given each function's symbol and the size of its frame.
    pub fn run_symbols(&self, batch: &[(String, usize, &[u8])]) -> Result<Vec<Vec<u8>>> {
        let output = self.command_for(batch)?.output()?;
        let (status, stderr) = (output.status, &output.stderr);
        let mut rest = &output.stdout[..];
        let mut results = Vec::new();
        for (symbol, _, frames) in batch {
            let (result, later) = (rest.split_at_checked(frames.len()))
                .with_context(|| format!("the program ended ({status}) in {symbol}\n{stderr}"))?;
            results.push(result.to_vec());
            rest = later;
        }
        ensure!(
            status.success() && rest.is_empty(),
            "the program failed ({status}) after its last case\n{}{stderr}",
            String::from_utf8_lossy(rest)
        );
        Ok(results)
    }
}

fn by_symbol<'a, C: Case>(batch: &[(&C, &'a [u8])]) -> Vec<(String, usize, &'a [u8])> {
    let entry = |&(case, frames): &(&C, _)| (case.symbol(), case.frame_size(), frames);
    batch.iter().map(entry).collect()
}
