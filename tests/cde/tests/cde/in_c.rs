//! Every form from C and C++, with our header and with clang's own.

use intrinsics_cde_tests::builds::{self, Lowering, M33, M55};
use intrinsics_cde_tests::{cases, oracle};
use intrinsics_harness::{Cmd, Result, Suite, scratch, tools, workspace, write};

use crate::results;

const OURS: &str = "intrinsics_cde.h";

/// The compiler's name and what is added to `-march` or `-mcpu`, as flags.
pub fn compiler(name: &str, core: &str, features: &str) -> Result<Cmd> {
    let compiler = match name {
        "clang" => builds::clang()?.arg("-std=c11"),
        "clang++" => builds::clang()?.flags("-xc++ -std=c++11 -fno-exceptions"),
        "gcc" => tools::arm_gcc()?.arg("-std=c11"),
        _ => tools::arm_gxx()?.flags("-xc++ -std=c++11 -fno-exceptions"),
    };
    let flags = match core {
        "m55" => format!("-march=armv8.1-m.main+mve.fp+fp.dp{features} -mfloat-abi=hard"),
        "m33" => format!("-march=armv8-m.main+fp{features} -mfloat-abi=hard"),
        _ => format!("-march=armv8-m.main{features} -mfloat-abi=soft"),
    };
    let include = workspace().join("intrinsics-cde/include");
    Ok(compiler
        .flags(&flags)
        .flags("-Wall -Wextra -Wpedantic -Werror -I")
        .arg(include))
}

pub fn add(suite: &mut Suite) {
    let mut add = |name: &'static str,
                   header: &'static str,
                   core: &'static str,
                   with_cde: bool,
                   level: &'static str| {
        let whose = if header == OURS { "ours" } else { "arm_cde" };
        let cde = if with_cde { "_cde" } else { "" };
        let test = format!("c::{name}::{whose}::{core}{cde}::{level}");
        suite.test(test.clone(), move || {
            let features = if with_cde {
                builds::all_coprocessors("")
            } else {
                String::new()
            };
            let compiler = compiler(name, core, &features)?.arg(format!("-{level}"));
            check(
                &test.replace("::", "-"),
                compiler.arg(format!("-DHEADER=<{header}>")),
                core,
                level,
            )
        });
    };
    for level in ["O0", "O2"] {
        for core in ["m55", "m33", "soft"] {
            add("clang", OURS, core, false, level);
            add("gcc", OURS, core, false, level);
        }
        add("clang", "arm_cde.h", "m55", true, level);
    }
    add("clang", "arm_cde.h", "m33", true, "O2");
    add("gcc", OURS, "m33", true, "O2");
    add("clang++", OURS, "m55", true, "O2");
    add("g++", OURS, "m55", true, "O2");
}

fn check(name: &str, compiler: Cmd, core: &str, level: &str) -> Result<()> {
    let dir = scratch(&format!("cde-{name}"))?;
    write(dir.join("generated.inc"), cases::c())?;
    let compiler = compiler.arg("-fno-strict-aliasing").arg("-I").arg(dir);
    let guest = builds::guest(name, compiler, &builds::program("cases.c"))?;
    let registers =
        results::check_machine_code(&guest, &results::disassemble(&guest)?, core == "m55")?;
    let firmware = Lowering::SOFT.firmware("release", "guest")?;
    let has_mve = core == "m55";
    let board = if has_mve { M55 } else { M33 };
    oracle::check(builds::with_guest(board, &firmware, &guest)?, has_mve)?;
    // GCC keeps to the low S registers.
    if has_mve && level == "O2" && name.contains("clang") {
        for (bank, bits) in [('r', 4), ('s', 5), ('d', 4), ('q', 3)] {
            results::check_variety(&registers, bank, bits)?;
        }
    }
    Ok(())
}
