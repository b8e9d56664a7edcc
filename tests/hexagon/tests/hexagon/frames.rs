//! Compiles whole functions that take a frame, and runs them under QEMU.

use std::fs;
use std::path::PathBuf;

use intrinsics_harness::{Result, scratch, workspace, write};
use intrinsics_hexagon_tests::{Header, Processor, Program};

/// The text of a file in `programs/`.
pub fn program(name: &str) -> Result<String> {
    let path = workspace().join("tests/hexagon/programs").join(name);
    Ok(fs::read_to_string(path)?)
}

/// Compiles C that follows `header`. No two tests may use one `name`.
pub fn c_object(
    name: &str,
    header: Header,
    source: &str,
    processor: &Processor,
    flags: &str,
) -> Result<PathBuf> {
    let file = scratch(&format!("hexagon/{name}"))?.join("functions.c");
    let file = write(file, format!("{}{source}", header.include()))?;
    let object = file.with_extension("o");
    let clang = processor.clang()?.flags("-c").flags(flags);
    clang.arg(file).arg("-o").arg(&object).run()?;
    Ok(object)
}

/// Functions, and the frames on which each is called.
pub struct Calls {
    pub symbols: Vec<String>,
    pub frame_size: usize,
    pub frames: Vec<u8>,
}

impl Calls {
    /// The frames as each function of `object` leaves them.
    pub fn run(&self, name: &str, object: PathBuf) -> Result<Vec<Vec<u8>>> {
        let call = |symbol: &String| (symbol.clone(), self.frame_size, &self.frames[..]);
        let batch: Vec<_> = self.symbols.iter().map(call).collect();
        Program::link_symbols(name, self.symbols.clone(), &[object])?.run_symbols(&batch)
    }

    /// What the C `source` gives with clang's own header, unoptimised.
    pub fn expected(&self, name: &str, source: &str) -> Result<Vec<Vec<u8>>> {
        let name = format!("{name}-expected");
        let object = c_object(&name, Header::Clang, source, &Processor::QEMU, "-O0")?;
        let expected = self.run(&name, object)?;
        for (symbol, frames) in self.symbols.iter().zip(&expected) {
            assert!(*frames != self.frames, "{symbol} does nothing");
        }
        Ok(expected)
    }

    /// The functions of `object` that do not leave the `expected` frames.
    pub fn wrong(&self, name: &str, object: PathBuf, expected: &[Vec<u8>]) -> Result<Vec<&str>> {
        let found = self.run(name, object)?;
        let results = self.symbols.iter().zip(found.iter().zip(expected));
        let wrong = results.filter(|(_, (found, expected))| found != expected);
        Ok(wrong.map(|(symbol, _)| symbol.as_str()).collect())
    }
}
