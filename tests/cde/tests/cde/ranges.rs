//! One past each end of each range is refused, and the ends are not.

use std::fmt::Write;

use intrinsics_cde_tests::acle::{Bank, Intrinsic};
use intrinsics_cde_tests::builds::Lowering;
use intrinsics_harness::{Cargo, Project, Result, Suite, ensure, reject, scratch, target, write};

use crate::in_c;

pub fn add(suite: &mut Suite) {
    suite.test("ranges::cargo_check", cargo_check);
    suite.test("ranges::raw", raw);
    suite.test("ranges::nightly_names_the_missing_feature", missing_feature);
    for compiler in ["clang", "clang++", "gcc", "g++"] {
        suite.test(format!("ranges::{compiler}"), move || in_c(compiler));
    }
}

fn operands(intrinsic: Intrinsic) -> Vec<String> {
    let operand = if intrinsic.bank() == Bank::Vector {
        "v"
    } else {
        "1"
    };
    vec![operand.to_owned(); usize::from(intrinsic.takes_destination()) + intrinsic.sources()]
}

fn library(name: &str, items: &str) -> Result<Cargo> {
    let source = format!("#![no_std]\n#![allow(unused)]\nuse intrinsics_cde::*;\n{items}");
    Project::new(name)
        .dependency("intrinsics-cde", &[])
        .file("src/lib.rs", source)
        .write()
}

fn cargo_check() -> Result<()> {
    let mut items = String::new();
    for (index, intrinsic) in Intrinsic::all().enumerate() {
        let max = (1i32 << intrinsic.imm_bits()) - 1;
        let lines = [
            (0, 0, String::new()),
            (7, max, String::new()),
            (8, 0, "//~ 0 to 7".to_owned()),
            (0, max + 1, format!("//~ 0 to {max}")),
            (-1, 0, "//~ cannot apply unary operator `-`".to_owned()),
            (0, -1, "//~ cannot apply unary operator `-`".to_owned()),
        ];
        for (module_index, module) in ["", "volatile::"].into_iter().enumerate() {
            for (line, (cp, imm, mark)) in lines.iter().enumerate() {
                let call =
                    intrinsic.rust_call(module, &format!("{cp}, {imm}"), &operands(intrinsic), "0");
                writeln!(
                    items,
                    "#[inline] unsafe fn f{index}_{module_index}_{line}(v: int16x8_t) {{ {call}; }} {mark}"
                )?;
            }
        }
    }
    items += "unsafe fn enable() { coprocessor::enable::<8>() } //~ 0 to 7\n";
    let cargo = library("cde-ranges", &items)?;
    reject::rust(&cargo, "src/lib.rs")?;
    reject::rust(&Lowering::SOFT.apply(cargo), "src/lib.rs")
}

fn raw() -> Result<()> {
    let mut items = "pub struct At<const CP: u32, const IMM: u32>;\n\
        impl<const C: u32, const I: u32> raw::Immediates for At<C, I> { const CP: u32 = C; const IMM: u32 = I; }\n"
        .to_owned();
    let mut expected = 0;
    for intrinsic in Intrinsic::all() {
        for module in ["raw::", "raw_volatile::"] {
            for at in [
                "At<8, 0>".to_owned(),
                format!("At<0, {}>", 1 << intrinsic.imm_bits()),
            ] {
                let call = intrinsic.rust_call(module, &at, &operands(intrinsic), "0");
                writeln!(
                    items,
                    "#[unsafe(no_mangle)] pub unsafe fn f{expected}(v: int16x8_t) {{ {call}; }}"
                )?;
                expected += 1;
            }
        }
    }
    let build = Lowering::SOFT
        .apply(library("cde-raw-ranges", &items)?)
        .try_build()?;
    let refusals = build
        .diagnostics
        .iter()
        .filter(|it| it.is_error && it.message.contains("must be 0 to "));
    ensure!(refusals.count() == expected, "{}", build.log());
    Ok(())
}

fn missing_feature() -> Result<()> {
    let items = "#[unsafe(no_mangle)] pub unsafe fn f() -> u32 { cx1::<0, 0>() + cx1::<3, 0>() + volatile::cx1::<4, 0>() }";
    let cargo = library("cde-missing-feature", items)?
        .cache("cde")
        .target(target::THUMB_SOFT)
        .unstable();
    let cargo = cargo
        .features("intrinsics-cde/nightly")
        .rustflag("-Ctarget-feature=+cdecp0,+cdecp3,-cdecp3");
    let log = cargo.try_build()?.log();
    ensure!(
        log.contains("coprocessor 3 needs `-C target-feature=+cdecp3`"),
        "{log}"
    );
    ensure!(
        ["Cannot select", "coprocessor 0", "coprocessor 4"]
            .iter()
            .all(|it| !log.contains(it)),
        "{log}"
    );
    Ok(())
}

fn in_c(compiler: &str) -> Result<()> {
    // The calls are in dead code, where GCC's own header would miss them.
    let mut source =
        "#include <intrinsics_cde.h>\nvoid f(int16x8_t v, int variable) { if (0) {\n".to_owned();
    for intrinsic in Intrinsic::all() {
        let max = (1 << intrinsic.imm_bits()) - 1;
        let (cp, imm) = (
            "//~ cp must be 0 to 7",
            format!("//~ imm must be 0 to {max}"),
        );
        for (values, mark) in [
            ((0, 0), ""),
            ((7, max), ""),
            ((-1, 0), cp),
            ((8, 0), cp),
            ((0, -1), &imm),
            ((0, max + 1), &imm),
        ] {
            let call = intrinsic.c_call(
                &values.0.to_string(),
                &operands(intrinsic),
                &values.1.to_string(),
                "0",
            );
            writeln!(source, "(void){call}; {mark}")?;
        }
    }
    source += "(void)__arm_cx1(0, variable); //~ constant\n} }\n";
    let file = write(
        scratch("cde-ranges-c")?.join(format!("{compiler}.c")),
        source,
    )?;
    reject::c(&in_c::compiler(compiler, "m55", "")?, &file)
}
