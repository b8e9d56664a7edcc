//! Every form from Rust, in every lowering.

use intrinsics_cde_tests::builds::{self, Lowering, M33, M55};
use intrinsics_harness::{Cmd, Context, Result, Suite, ensure, qemu};

use crate::results::{self, Functions, is_cde};

pub fn add(suite: &mut Suite) {
    let builds: [(Lowering, &[&str]); 7] = [
        (Lowering::SOFT, &["dev", "release"]),
        (Lowering::HARD, &["dev", "release", "lto"]),
        (Lowering::HARD_M55, &["dev", "release"]),
        (Lowering::SOFT_M55, &["lto"]),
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
        results::check_output(
            &Cmd::new(build.without_warnings()?.executable("cases")?).read()?,
            true,
        )
    });
}

fn check(lowering: Lowering, profile: &str) -> Result<()> {
    let firmware = lowering.firmware(profile, "cases")?;
    let functions = results::disassemble(&firmware)?;
    let registers = results::check_machine_code(&firmware, &functions, true)?;
    results::check_output(&qemu::system_arm(M55, &firmware)?.read()?, true)?;
    if !lowering.is_m55 {
        results::check_output(&qemu::system_arm(M33, &firmware)?.read()?, false).context(M33)?;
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
    if lowering == Lowering::LLVM_M55 {
        results::check_variety(&registers, 'q', 3)?;
    }

    let count = |name: &str| functions[name].iter().filter(|it| is_cde(&it.text)).count();
    assert_eq!(
        ["repeats_pure", "repeats_volatile", "repeats_raw_volatile"].map(count),
        [1, 3, 3]
    );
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
