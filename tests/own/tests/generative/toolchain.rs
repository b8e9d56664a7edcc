//! Generating, building and running, in one folder.

use std::fmt;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use intrinsics_harness::{Cmd, Compiler, Result, qemu, target, tools, write};
use intrinsics_own_tests::first_lines;

use crate::caller::ROUNDS;
use crate::case::Case;
use crate::definition::Reach;
use crate::machine::{Language, Machine};
use crate::{source, tablegen};

/// A tool's complaint about its input. The `Result` around it is for a tool that cannot run at all.
pub type Outcome<T = ()> = Result<T, String>;

/// A program that runs for longer is in a loop whose counter was overwritten.
const RUN_LIMIT: Duration = Duration::from_secs(10);

#[derive(Clone, Copy, PartialEq)]
enum Tool {
    Rustc,
    Gcc,
    Clang,
}

/// A compiler at one level of optimisation, for one machine.
pub struct Toolchain {
    tool: Tool,
    level: u8,
    compiler: Cmd,
    emulator: Option<Cmd>,
    machine: Machine,
}

impl Toolchain {
    pub fn all(machine: Machine) -> Result<Vec<Self>> {
        let (rustc, gcc, clang, emulator);
        if machine == Machine::X86 {
            (rustc, gcc, clang) = (Compiler::Stable.rustc()?, tools::gcc()?, tools::clang()?);
            emulator = None;
        } else {
            let (target, flags) = match machine {
                Machine::Rv32 => (target::RISCV32, "-march=rv32imac_zicsr -mabi=ilp32"),
                _ => (target::RISCV64, "-march=rv64imac_zicsr -mabi=lp64"),
            };
            let bare = |compiler: Cmd| {
                compiler
                    .flags(flags)
                    .flags("-ffreestanding -nostdlib -mno-relax -Wl,--no-relax")
            };
            rustc = Compiler::Stable.rustc_for(target)?;
            gcc = bare(tools::riscv_gcc()?);
            clang = bare(tools::clang()?.flags(&format!("--target={machine} -fuse-ld=lld")));
            emulator = Some(qemu::user(&machine.to_string())?);
        }
        let levels = [
            (Tool::Rustc, 0, &rustc),
            (Tool::Rustc, 3, &rustc),
            (Tool::Gcc, 0, &gcc),
            (Tool::Gcc, 2, &gcc),
            (Tool::Clang, 0, &clang),
            (Tool::Clang, 2, &clang),
        ];
        let toolchain = |(tool, level, compiler): (_, _, &Cmd)| Self {
            tool,
            level,
            compiler: compiler.clone(),
            emulator: emulator.clone(),
            machine,
        };
        Ok(levels.map(toolchain).into())
    }

    pub fn can_call(&self, case: &Case) -> bool {
        match case.definition.reach {
            Reach::All => true,
            Reach::C => self.tool != Tool::Rustc,
            Reach::Clang => self.tool == Tool::Clang,
        }
    }

    /// Builds a program that calls `cases`, from the crate or the header in `folder`.
    pub fn build(&self, folder: &Path, cases: &[&Case]) -> Result<Outcome> {
        let compiler = self.compiler.clone().dir(folder);
        if self.tool != Tool::Rustc {
            write(folder.join("driver.c"), include_str!("programs/driver.c"))?;
            write(
                folder.join("callers.c"),
                source::callers(cases, Language::C),
            )?;
            return attempt(compiler.flags(&format!(
                "-O{} -w -Iinclude driver.c -o program",
                self.level
            )));
        }
        write(folder.join("driver.rs"), include_str!("programs/driver.rs"))?;
        write(
            folder.join("callers.rs"),
            source::callers(cases, Language::Rust),
        )?;
        let rustc = compiler.flags(&format!(
            "--edition=2024 -Awarnings -Ccodegen-units=1 -Copt-level={}",
            self.level
        ));
        match attempt(
            rustc
                .clone()
                .flags("--crate-type=rlib --crate-name=composed src/lib.rs"),
        )? {
            Ok(()) => {
                attempt(rustc.flags("--extern composed=libcomposed.rlib driver.rs -o program"))
            }
            refusal => Ok(refusal),
        }
    }

    /// The trace of each run of `cases`, which the program in `folder` has from the index `first` on.
    pub fn run(&self, folder: &Path, first: usize, cases: &[&Case]) -> Outcome<Vec<Vec<u64>>> {
        let size = self.machine.bits() as usize / 8;
        let mut requests = Vec::new();
        for (index, case) in (first as u64..).zip(cases) {
            for word in case
                .runs
                .iter()
                .flat_map(|inputs| [&[index, ROUNDS][..], inputs].concat())
            {
                requests.extend(&word.to_le_bytes()[..size]);
            }
        }
        let program = folder.join("program");
        let command = self
            .emulator
            .clone()
            .map_or(Cmd::new(&program), |qemu| qemu.arg(&program));
        // A crash may leave a core file in the working directory.
        let command = command.dir(folder).stdin(requests).timeout(RUN_LIMIT);
        let output = command
            .output()
            .map_err(|error| first_lines(&error.to_string(), 1))?;
        if !output.status.success() {
            return Err(format!("the program ends with {}", output.status));
        }

        let mut words = (output.stdout.chunks(size)).map(|bytes| {
            bytes
                .iter()
                .rev()
                .fold(0, |word, &byte| word << 8 | u64::from(byte))
        });
        let mut traces = Vec::new();
        while let Some(length) = words.next() {
            traces.push(words.by_ref().take(length as usize).collect());
        }
        let expected: usize = cases.iter().map(|case| case.runs.len()).sum();
        if traces.len() != expected {
            return Err(format!(
                "the program writes {} traces, not {expected}",
                traces.len()
            ));
        }
        Ok(traces)
    }
}

impl fmt::Display for Toolchain {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.tool {
            Tool::Rustc => write!(f, "rustc -Copt-level={}", self.level),
            Tool::Gcc => write!(f, "gcc -O{}", self.level),
            Tool::Clang => write!(f, "clang -O{}", self.level),
        }
    }
}

/// A folder that holds the generator's output for some definitions.
pub struct Generated {
    generator: Cmd,
    pub folder: PathBuf,
    /// The definitions that it is up to date with.
    text: Option<String>,
}

impl Generated {
    pub fn new(generator: Cmd, folder: PathBuf) -> Self {
        Self {
            generator,
            folder,
            text: None,
        }
    }

    pub fn generate(&mut self, cases: &[&Case]) -> Result<Outcome> {
        let text = tablegen::file(cases.iter().map(|case| &case.definition));
        if self.text.as_ref() == Some(&text) {
            return Ok(Ok(()));
        }
        // The generator writes `lib.rs` only once.
        if self.folder.exists() {
            fs::remove_dir_all(&self.folder)?;
        }
        let file = write(self.folder.join("composed.td"), &text)?;
        let outcome = attempt(
            self.generator
                .clone()
                .arg("gen")
                .arg(file)
                .arg("--out")
                .arg(&self.folder),
        )?;
        self.text = outcome.is_ok().then_some(text);
        Ok(outcome)
    }
}

fn attempt(command: Cmd) -> Result<Outcome> {
    let output = command.output()?;
    Ok(if output.status.success() {
        Ok(())
    } else {
        Err(output.stderr)
    })
}
