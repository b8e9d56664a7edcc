//! Compiling cases, and running them under QEMU.

use std::ops::Deref;
use std::path::PathBuf;

use intrinsics_differential::Machine;
use intrinsics_harness::{Result, qemu, scratch, tools, workspace, write};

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
pub struct Program(intrinsics_differential::Program);

impl Program {
    /// Links the objects or archives that define the cases' functions. No two tests may use one `name`.
    pub fn link(name: &str, cases: &[Case], objects: &[PathBuf]) -> Result<Self> {
        Self::link_symbols(name, cases.iter().map(Case::symbol).collect(), objects)
    }

    /// Like [`link`](Self::link), for any functions that take a frame.
    pub fn link_symbols(name: &str, symbols: Vec<String>, objects: &[PathBuf]) -> Result<Self> {
        let runtime = workspace().join("tests/hexagon/programs");
        let machine = Machine {
            compiler: Processor::QEMU.clang()?.arg("-I").arg(runtime),
            linker: tools::lld()?.arg("--gc-sections"),
            emulator: Some(qemu::user("hexagon")?.flags("-cpu v73")),
        };
        machine.link(&folder(name)?, symbols, objects).map(Self)
    }
}

impl Deref for Program {
    type Target = intrinsics_differential::Program;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}
