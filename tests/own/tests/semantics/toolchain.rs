//! Builds the cases with each compiler, runs them, and compares what they give.

use std::path::Path;
use std::time::Duration;

use intrinsics_harness::{Cmd, Compiler, Result, qemu, target, tools, write};
use intrinsics_own_tests::{STRICT, first_lines};

use crate::callers;
use crate::case::{Case, POINTER_BITS};

/// Without a runtime library, which clang may lack and RV32 does.
const TRAP: &str = "-fsanitize=undefined -fsanitize-trap=undefined";
const REPORT: &str = "-fsanitize=undefined -fno-sanitize-recover=all";

struct Toolchain {
    name: &'static str,
    /// They leave `program`.
    steps: Vec<Cmd>,
    /// With it the machine has 32 bits.
    emulator: Option<Cmd>,
}

/// A report on each fault of the crate and the header in `folder`, which define `cases`.
pub fn check(folder: &Path, cases: &[Case]) -> Result<Vec<String>> {
    write(folder.join("driver.rs"), include_str!("programs/driver.rs"))?;
    write(folder.join("driver.c"), include_str!("programs/driver.c"))?;
    write(folder.join("callers.rs"), callers::rust(cases))?;
    write(folder.join("callers.c"), callers::c(cases))?;
    let mut faults = Vec::new();
    for toolchain in toolchains()? {
        let found = match toolchain.build(folder)? {
            Some(errors) => vec![format!("the build fails:\n{}", first_lines(&errors, 40))],
            None => toolchain.run(folder, cases)?,
        };
        faults.extend(found.iter().map(|it| format!("{}: {it}", toolchain.name)));
    }
    Ok(faults)
}

/// GCC and clang for bare-metal RV32.
pub fn rv32_compilers() -> Result<[Cmd; 2]> {
    let clang = tools::clang()?.flags("--target=riscv32");
    Ok([tools::riscv_gcc()?, clang]
        .map(|it| it.flags("-march=rv32imac -mabi=ilp32 -ffreestanding")))
}

fn toolchains() -> Result<Vec<Toolchain>> {
    let rust = |rustc: Cmd, flags: &str| {
        let rustc = rustc
            .flags("--edition=2024 -Dwarnings -Ccodegen-units=1")
            .flags(flags);
        vec![
            (rustc.clone()).flags("--crate-type=rlib --crate-name=cases src/lib.rs"),
            rustc.flags("--extern cases=libcases.rlib driver.rs -o program"),
        ]
    };
    let c = |compiler: Cmd, flags: &str| {
        (compiler.flags(STRICT).flags(flags)).flags("-Iinclude driver.c -o program")
    };
    let host = |name, steps| Toolchain {
        name,
        steps,
        emulator: None,
    };
    let hosted = |name, compiler: Cmd, flags| host(name, vec![c(compiler, flags)]);
    let emulator = qemu::user("riscv32")?;
    let rv32 = |name, steps| Toolchain {
        name,
        steps,
        emulator: Some(emulator.clone()),
    };
    let [rv32_gcc, rv32_clang] = rv32_compilers()?;
    // It divides 64-bit numbers and counts bits.
    let libgcc = rv32_gcc.clone().arg("-print-libgcc-file-name").read()?;
    let bare = |name, compiler| {
        let flags = "-std=c11 -DINTRINSICS_CASES_SOFTWARE -nostdlib -mno-relax -Wl,--no-relax";
        rv32(name, vec![c(compiler, flags).arg(libgcc.trim())])
    };
    let (rustc, cxx) = (Compiler::Stable.rustc()?, "-std=c++17 -xc++");
    let rv32_rustc = Compiler::Stable.rustc_for(target::RISCV32)?;
    Ok(vec![
        host("rustc, debug", rust(rustc.clone(), "")),
        host("rustc -O", rust(rustc, "-O")),
        hosted("gcc -O0, UBSan", tools::gcc()?.flags(REPORT), "-std=c11"),
        hosted(
            "g++ -O2, UBSan",
            tools::gxx()?.flags(REPORT).arg("-O2"),
            cxx,
        ),
        hosted(
            "clang -O2, UBSan",
            tools::clang()?.flags(TRAP),
            "-std=c11 -O2",
        ),
        hosted("clang++ -O0, UBSan", tools::clang_cxx()?.flags(TRAP), cxx),
        hosted(
            "gcc -O3 -ffast-math",
            tools::gcc()?,
            "-std=c11 -O3 -march=native -ffast-math",
        ),
        rv32(
            "RV32 rustc, debug",
            rust(rv32_rustc, "--cfg feature=\"software\""),
        ),
        bare("RV32 gcc -O2", rv32_gcc.arg("-O2")),
        bare(
            "RV32 clang -O0, UBSan",
            rv32_clang.flags(TRAP).arg("-fuse-ld=lld"),
        ),
    ])
}

impl Toolchain {
    /// The compiler's errors, if it has any.
    fn build(&self, folder: &Path) -> Result<Option<String>> {
        for step in &self.steps {
            let output = step.clone().dir(folder).output()?;
            if !output.status.success() {
                return Ok(Some(output.stderr));
            }
        }
        Ok(None)
    }

    /// The first wrong result of each case. After a crash, it goes on with the next case.
    fn run(&self, folder: &Path, cases: &[Case]) -> Result<Vec<String>> {
        let calls = (cases.iter()).flat_map(|case| case.calls.iter().map(move |call| (case, call)));
        let mut pending: Vec<_> = (calls.zip(0..))
            .flat_map(|((case, call), caller)| {
                call.runs.iter().map(move |run| (caller, case, call, run))
            })
            .collect();
        let program = folder.join("program");
        let (command, machine) = match &self.emulator {
            Some(qemu) => (qemu.clone().arg(program), 0),
            None => (Cmd::new(program), 1),
        };
        let command = command.dir(folder).timeout(Duration::from_secs(120));

        let (mut faults, mut guilty) = (Vec::new(), "");
        while !pending.is_empty() {
            let mut requests = Vec::new();
            for (caller, _, _, run) in &pending {
                let mut slots = [*caller, 0, 0, 0, 0];
                slots[1..=run.operands.len()].copy_from_slice(&run.operands);
                requests.extend(slots.map(u128::to_le_bytes).as_flattened());
            }
            let output = command.clone().stdin(requests).output()?;
            let slots = output.stdout.as_chunks().0.iter();
            let slots = Vec::from_iter(slots.map(|bytes| u128::from_le_bytes(*bytes)));
            let answered = pending.len().min(slots.len() / 2 + 1);
            for (index, (_, case, call, run)) in pending.drain(..answered).enumerate() {
                let expected = &run.expected[machine][..];
                let outcome = match slots.get(2 * index..2 * index + expected.len()) {
                    Some(actual) if actual == expected || guilty == case.name => continue,
                    Some(actual) => format!("it gives {actual:x?}, not {expected:x?}"),
                    None => format!("it ends with {}: {}", output.status, output.stderr),
                };
                guilty = &case.name;
                let fault = format!(
                    "on the bits {:x?} with the immediates {:?} and {} bits, {outcome}",
                    run.operands, call.immediates, POINTER_BITS[machine]
                );

                faults.push(format!("{fault}\n{}", case.records()));
            }
            pending.retain(|(_, case, ..)| case.name != guilty);
        }
        Ok(faults)
    }
}
