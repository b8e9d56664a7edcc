//! Each row of the table of builds in `docs/semantics.md`.

use std::fs;
use std::path::{Path, PathBuf};

use intrinsics_harness::{Cargo, Cmd, Result, ensure, qemu, target, tools, write};
use intrinsics_own_tests::{STRICT, generate, host_compilers};

use self::Expected::{Instruction, Refusal, Semantics};
use self::Machine::{Device, OtherBareMetal, Pc};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Machine {
    Pc,
    /// RV32, where the lowerings are in force.
    Device,
    /// RV64.
    OtherBareMetal,
}

#[derive(Clone, Copy, Debug)]
enum Expected {
    Instruction,
    Semantics,
    /// With words of the error.
    Refusal(&'static str),
}

/// The machine, whether software mode is on, the intrinsic, and what a call does.
const ROWS: [(Machine, bool, &str, Expected); 9] = [
    (Device, false, "plain", Instruction),
    (Device, false, "extended", Refusal("needs Zbb")),
    (Device, true, "plain", Semantics),
    (Device, true, "extended", Semantics),
    (Pc, false, "plain", Semantics),
    (Pc, false, "extended", Semantics),
    (Pc, true, "extended", Semantics),
    (OtherBareMetal, false, "plain", Refusal(SOFTWARE_MODE)),
    (OtherBareMetal, true, "extended", Semantics),
];

/// Stands for the way that a language turns it on.
const SOFTWARE_MODE: &str = "software mode";

impl Machine {
    fn architecture(self) -> Option<&'static str> {
        match self {
            Pc => None,
            Device => Some("riscv32"),
            OtherBareMetal => Some("riscv64"),
        }
    }
}

impl Expected {
    /// `built` is a program, or the compiler's errors.
    fn check(self, machine: Machine, built: Result<PathBuf, String>, switch: &str) -> Result<()> {
        let status = |program: &Path| -> Result<_> {
            let command = match machine.architecture() {
                Some(architecture) => qemu::user(architecture)?.arg(program),
                None => Cmd::new(program),
            };
            Ok(command.output()?.status.code())
        };
        let is_met = match (self, &built) {
            (Instruction, Ok(program)) => status(program)? == Some(7 - 2),
            (Semantics, Ok(program)) => status(program)? == Some(7 + 2),
            (Refusal(SOFTWARE_MODE), Err(errors)) => errors.contains(switch),
            (Refusal(words), Err(errors)) => errors.contains(words),
            _ => false,
        };
        let errors = built.err().unwrap_or_default();
        ensure!(is_met, "{machine:?} does not give {self:?}\n{errors}");
        Ok(())
    }
}

pub fn rust() -> Result<()> {
    let folder = generate("semantics-builds-rust", include_str!("programs/builds.td"))?;
    write(
        folder.join("src/main.rs"),
        include_str!("programs/builds.rs"),
    )?;
    let manifest = fs::read_to_string(folder.join("Cargo.toml"))?;
    write(
        folder.join("Cargo.toml"),
        manifest.replace("[features]\n", "[features]\nextended = []\n"),
    )?;
    for (machine, is_software, call, expected) in ROWS {
        let features = [("software", is_software), ("extended", call == "extended")];
        let features = Vec::from_iter(features.iter().filter(|it| it.1).map(|it| it.0));
        let cargo = Cargo::new(&folder).features(&features.join(","));
        let cargo = match machine {
            Pc => cargo,
            Device => cargo.target(target::RISCV32),
            OtherBareMetal => cargo.target(target::RISCV64),
        };
        let build = cargo.try_build()?;
        let built = if build.succeeded {
            Ok(build.without_warnings()?.executable("builds")?)
        } else {
            Err(build.log())
        };
        expected.check(machine, built, "feature `software`")?;
    }
    Ok(())
}

pub fn c() -> Result<()> {
    const SWITCH: &str = "INTRINSICS_BUILDS_SOFTWARE";
    let folder = generate("semantics-builds-c", include_str!("programs/builds.td"))?;
    write(folder.join("main.c"), include_str!("programs/builds.c"))?;
    for (machine, is_software, call, expected) in ROWS {
        let compilers = match machine.architecture() {
            None => [tools::gcc()?, tools::clang()?],
            Some(architecture) => {
                let clang = tools::clang()?.flags(&format!("--target={architecture} -fuse-ld=lld"));
                let flags = match machine {
                    Device => "-march=rv32imac -mabi=ilp32",
                    _ => "-march=rv64imac -mabi=lp64",
                };
                [tools::riscv_gcc()?, clang]
                    .map(|it| it.flags(flags).flags("-ffreestanding -nostdlib"))
            }
        };
        for compiler in compilers {
            let output = (compiler.dir(&folder).flags(STRICT))
                .args(is_software.then(|| format!("-D{SWITCH}")))
                .flags(&format!("-DCALL=builds_{call} -Iinclude main.c -o main"))
                .output()?;
            let built = output.status.success().then(|| folder.join("main"));
            expected.check(machine, built.ok_or(output.stderr), SWITCH)?;
        }
    }
    Ok(())
}

/// Both need the same helpers, and each has a shared function of the same name.
pub fn two_headers() -> Result<()> {
    let header = |name: &str, operator: &str| {
        let definitions = format!(
            r#"include "intrinsics.td"
include "semantics.td"
def : InstructionSet<"{name}", "A set."> {{ let c_prefix = "{name}_"; }}
def : Functions<[{{ fn combine(x: int, y: int) -> int {{ x {operator} y }} }}]>;
def wide : Intrinsic<u64, (ins u64:$a, u64:$b), "Takes 128 bits.">,
    Semantics<[{{ sat::<u64>(combine(a * b >> 8, count_ones(b)) / b) }}]>;
def real : Intrinsic<f32, (ins f32:$a, f32:$b), "Takes floats.">, Semantics<[{{ a {operator} b }}]>;"#
        );
        generate(&format!("semantics-{name}"), &definitions).map(|it| it.join("include"))
    };
    let (up, down) = (header("up", "+")?, header("down", "-")?);
    let source = "#include \"intrinsics_up.h\"
#include \"intrinsics_down.h\"
int main(void) {
    return !(up_wide(2560, 3) == 10 && down_wide(2560, 3) == 9 && up_real(2, 1) == 3 && down_real(2, 1) == 1);
}
";
    write(up.join("main.c"), source)?;
    for compiler in host_compilers()? {
        compiler
            .dir(&up)
            .arg("-I")
            .arg(&down)
            .flags("main.c -o main")
            .run()?;
        Cmd::new(up.join("main")).run()?;
    }
    Ok(())
}
