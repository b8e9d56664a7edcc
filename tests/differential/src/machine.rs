//! The ways to link cases with the driver, and to run the result.

use std::path::{Path, PathBuf};

use intrinsics_harness::{Cmd, Result, qemu, tools, workspace, write};

use crate::Program;

/// How a program is built and run.
#[derive(Clone, Debug)]
pub struct Machine {
    /// A C compiler that finds the machine's `runtime.h`. `programs/driver.c` says what that holds.
    pub compiler: Cmd,
    /// A linker that takes `-o`, and then objects and archives.
    pub linker: Cmd,
    /// What runs the program, unless this machine does.
    pub emulator: Option<Cmd>,
}

fn programs() -> PathBuf {
    workspace().join("tests/differential/programs")
}

impl Machine {
    /// This machine, with the C library of `compiler`. Flags such as `-fsanitize` reach the link too.
    pub fn native(compiler: Cmd) -> Self {
        Self {
            compiler: compiler.clone().arg("-I").arg(programs().join("native")),
            linker: compiler,
            emulator: None,
        }
    }

    /// A Cortex-M55 with the hard-float ABI, under `qemu-arm`.
    pub fn cortex_m55() -> Result<Self> {
        let flags = "--target=thumbv8.1m.main-none-eabihf -mcpu=cortex-m55 -ffreestanding -I";
        Ok(Self {
            compiler: tools::clang()?.flags(flags).arg(programs().join("arm")),
            linker: tools::lld()?.arg("--gc-sections"),
            emulator: Some(qemu::user("arm")?.flags("-cpu cortex-m55")),
        })
    }

    /// Compiles the driver for the functions `symbols` into `folder`, which no other test may use.
    pub fn driver(&self, folder: &Path, symbols: &[String]) -> Result<PathBuf> {
        let list: String = symbols.iter().map(|it| format!("CASE({it})\n")).collect();
        write(folder.join("cases.inc"), list)?;
        let object = folder.join("driver.o");
        let compiler = self.compiler.clone().flags("-O1 -fno-strict-aliasing -c");
        (compiler.arg("-I").arg(folder))
            .arg(programs().join("driver.c"))
            .arg("-o")
            .arg(&object)
            .run()?;
        Ok(object)
    }

    /// Links the [`driver`](Self::driver) with the `objects` or archives that define `symbols`.
    pub fn link(
        &self,
        folder: &Path,
        symbols: Vec<String>,
        objects: &[PathBuf],
    ) -> Result<Program> {
        let (driver, path) = (self.driver(folder, &symbols)?, folder.join("program"));
        let linker = self.linker.clone().arg("-o").arg(&path);
        linker.arg(driver).args(objects).run()?;
        Ok(self.program(&path, symbols))
    }

    /// The executable `path`, which holds the [`driver`](Self::driver) for `symbols`.
    pub fn program(&self, path: &Path, symbols: Vec<String>) -> Program {
        let command = match &self.emulator {
            Some(emulator) => emulator.clone().arg(path),
            None => Cmd::new(path),
        };
        Program::new(command, symbols)
    }
}
