//! Every form from Rust, in every lowering.

use intrinsics_cde_tests::builds::{self, Lowering, M33, M55};
use intrinsics_cde_tests::oracle;
use intrinsics_harness::{Cmd, Context, Result, Suite, ensure, qemu};

use crate::results::{self, Functions, is_cde};

pub fn add(suite: &mut Suite) {
    let builds: [(Lowering, &[&str]); 9] = [
        (Lowering::SOFT, &["dev", "release"]),
        (Lowering::HARD, &["dev", "release", "lto"]),
        (Lowering::HARD_M55, &["dev", "release"]),
        (Lowering::SOFT_M55, &["lto"]),
        (Lowering::INLINED, &["dev", "release"]),
        (Lowering::SOFT_INLINED, &["lto"]),
        (Lowering::LLVM_SOFT, &["release"]),
        (Lowering::LLVM_HARD, &["lto"]),
        (Lowering::LLVM_M55, &["dev", "release"]),
    ];
    for (lowering, profiles) in builds {
        for &profile in profiles {
            suite.test(format!("rust::{}::{profile}", lowering.name), move || {
                check(lowering, profile)
            });
        }
    }
    suite.test("rust::host", || {
        let build = builds::firmware().args(["--bin", "cases"]).build()?;
        oracle::check(
            Cmd::new(build.without_warnings()?.executable("cases")?),
            true,
        )
    });
}

fn check(lowering: Lowering, profile: &str) -> Result<()> {
    let firmware = lowering.firmware(profile, "cases")?;
    oracle::check(qemu::system_arm(M55, &firmware)?, true)?;
    if lowering.is_inlined && profile == "dev" {
        // No shim is inlined, so the instructions are those of `volatile`, in functions of their own.
        return Ok(());
    }
    let functions = results::disassemble(&firmware)?;
    let registers = results::check_machine_code(&firmware, &functions, true)?;
    if !lowering.is_m55 {
        oracle::check(qemu::system_arm(M33, &firmware)?, false).context(M33)?;
    }
    if profile == "dev" {
        // The rest is about what an optimiser does.
        return Ok(());
    }
    check_order(lowering, &functions)?;

    // These also show that the build script chose the best lowering.
    results::check_variety(&registers, 'r', 4)?;
    if lowering.is_m55 || lowering == Lowering::LLVM_HARD {
        // LLVM would rather spill these integers than save S16 and up. The C cases reach those.
        results::check_variety(&registers, 's', 4)?;
    }
    if lowering.is_m55 {
        results::check_variety(&registers, 'd', 4)?;
    }
    if lowering == Lowering::LLVM_M55 || lowering.is_inlined {
        results::check_variety(&registers, 'q', 3)?;
    }

    let count = |name: &str| functions[name].iter().filter(|it| is_cde(&it.text)).count();
    // A shim's scalar form gives up merging for hardware loops.
    let pure = if lowering.is_inlined { 3 } else { 1 };
    assert_eq!(
        ["repeats_pure", "repeats_volatile", "repeats_raw_volatile"].map(count),
        [pure, 3, 3]
    );
    if lowering.is_inlined {
        // A Q form stays pure. After inlining, fat LTO drops the unused call and merges nothing.
        assert_eq!(
            count("repeats_vector"),
            if profile == "lto" { 2 } else { 1 }
        );
    }
    // The hazard that `with_enabled` is for, which also shows that `check_order` can fail.
    assert_eq!(
        runs_before_enabling(&functions, "plain_core"),
        lowering.is_llvm
    );
    Ok(())
}

fn runs_before_enabling(functions: &Functions, name: &str) -> bool {
    let mut before = functions[name]
        .iter()
        .take_while(|it| !it.text.starts_with("isb"));
    before.any(|it| is_cde(&it.text))
}

fn check_order(lowering: Lowering, functions: &Functions) -> Result<()> {
    for bank in ["core", "pair", "single", "double", "vector", "predicated"] {
        let (plain, fenced) = (format!("plain_{bank}"), format!("fenced_{bank}"));
        // The instruction is in a function of its own, which the optimiser cannot see.
        ensure!(
            !functions[&fenced].iter().any(|it| is_cde(&it.text)),
            "{fenced} has its closure inline"
        );
        let mnemonics = functions[&fenced]
            .iter()
            .filter_map(|it| it.text.split(' ').next());
        let steps: Vec<_> = mnemonics
            .filter(|it| ["dsb", "isb", "blx"].contains(it))
            .collect();
        ensure!(
            !steps.is_empty() && steps.chunks(3).all(|it| it == ["dsb", "isb", "blx"]),
            "{fenced} does {steps:?}"
        );
        ensure!(
            lowering.is_llvm || !runs_before_enabling(functions, &plain),
            "{plain} runs too early"
        );
    }
    Ok(())
}
