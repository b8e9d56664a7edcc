//! Compiling cases, and running them under QEMU.

use std::collections::HashMap;
use std::path::PathBuf;

use intrinsics_harness::{Context, Result, ensure, qemu, scratch, tools, workspace, write};

use crate::{Case, Header, Processor, c_source};

fn folder(name: &str) -> Result<PathBuf> {
    scratch(&format!("hexagon/{name}"))
}

/// Compiles the cases' C functions with further `flags`, such as `-O2`. No two tests may use one `name`.
pub fn c_object(
    name: &str,
    cases: &[Case],
    header: Header,
    processor: &Processor,
    flags: &str,
) -> Result<PathBuf> {
    let source = write(folder(name)?.join("cases.c"), c_source(cases, header))?;
    let object = source.with_extension("o");
    let clang = processor
        .clang()?
        .flags(flags)
        .flags("-c -Wno-pointer-sign");
    clang.arg(source).arg("-o").arg(&object).run()?;
    Ok(object)
}

/// An executable that calls cases' functions on the frames that it is sent.
#[derive(Debug)]
pub struct Program {
    path: PathBuf,
    indices: HashMap<String, u32>,
}

impl Program {
    /// Links the objects or archives that define the cases' functions. No two tests may use one `name`.
    pub fn link(name: &str, cases: &[Case], objects: &[PathBuf]) -> Result<Self> {
        Self::link_symbols(name, cases.iter().map(Case::symbol).collect(), objects)
    }

    /// Like [`link`](Self::link), for any functions that take a frame.
    pub fn link_symbols(name: &str, symbols: Vec<String>, objects: &[PathBuf]) -> Result<Self> {
        let list: String = symbols.iter().map(|it| format!("CASE({it})\n")).collect();
        let folder = folder(name)?;
        write(folder.join("cases.inc"), list)?;
        let (driver, path) = (folder.join("driver.o"), folder.join("program"));
        (Processor::QEMU
            .clang()?
            .flags("-O1 -fno-strict-aliasing -c -I")
            .arg(&folder))
        .arg(workspace().join("tests/hexagon/programs/driver.c"))
        .arg("-o")
        .arg(&driver)
        .run()?;
        let lld = tools::lld()?.flags("--gc-sections -o").arg(&path);
        lld.arg(driver).args(objects).run()?;
        Ok(Self {
            path,
            indices: symbols.into_iter().zip(0..).collect(),
        })
    }

    /// Calls each case on each of its frames, and returns the frames as the calls left them.
    pub fn run(&self, batch: &[(&Case, &[u8])]) -> Result<Vec<Vec<u8>>> {
        let by_symbol = |&(case, frames): &(&Case, _)| (case.symbol(), case.frame_size(), frames);
        self.run_symbols(&batch.iter().map(by_symbol).collect::<Vec<_>>())
    }

    /// Like [`run`](Self::run), given each function's symbol and the size of its frame.
    pub fn run_symbols(&self, batch: &[(String, usize, &[u8])]) -> Result<Vec<Vec<u8>>> {
        let mut input = Vec::new();
        for (symbol, size, frames) in batch {
            let index = self.indices.get(symbol);
            let index = index.with_context(|| format!("the program lacks {symbol}"))?;
            for word in [*index, *size as u32, (frames.len() / size) as u32] {
                input.extend(word.to_le_bytes());
            }
            input.extend(*frames);
        }
        let qemu = qemu::user("hexagon")?.flags("-cpu v73").arg(&self.path);
        let output = qemu.stdin(input).output()?;

        let mut rest = &output.stdout[..];
        let mut results = Vec::new();
        for (symbol, _, frames) in batch {
            let (status, stderr) = (output.status, &output.stderr);
            let (result, later) = (rest.split_at_checked(frames.len()))
                .with_context(|| format!("QEMU ended ({status}) in {symbol}\n{stderr}"))?;
            results.push(result.to_vec());
            rest = later;
        }
        ensure!(output.status.success(), "QEMU failed: {}", output.stderr);
        Ok(results)
    }
}
