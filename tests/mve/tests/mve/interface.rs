//! Names, signatures, ranges and requirements are those of clang's header.

use std::collections::BTreeSet;
use std::fmt::Write;
use std::fs;

use intrinsics_differential::Machine;
use intrinsics_harness::{
    Cargo, Project, Result, Suite, reject, scratch, target, workspace, write,
};
use intrinsics_mve_tests::builds::Configuration;
use intrinsics_mve_tests::{Intrinsic, Kind, Spelling, c_call, catalog, defined};

pub fn add(suite: &mut Suite) {
    suite.test("interface::names and requirements are clang's", names);
    suite.test("interface::signatures are clang's", signatures);
    suite.test("interface::clang has the same ranges", ranges_in_c);
    suite.test("interface::cargo check has the same ranges", ranges_in_rust);
    suite.test(
        "interface::a name that CDE has too is the same item",
        shared,
    );
    let missing = [
        ("no-helium", "", false),
        ("no-cpu", "-Clinker-plugin-lto", false),
        ("integer", crate::configurations::INTEGER_ONLY, true),
    ];
    for (name, flags, has_integers) in missing {
        suite.test(
            format!("interface::a missing extension names the flag::{name}"),
            move || refused(name, flags, has_integers),
        );
    }
}

fn names() -> Result<()> {
    let clang = BTreeSet::from_iter(catalog().iter().map(|it| &it.name));
    assert_eq!(clang.len(), 2471);
    assert_eq!(
        Vec::from_iter(clang.symmetric_difference(&defined().keys().collect())),
        [&""; 0]
    );
    let cde = cde_names()?;
    for Intrinsic {
        name, needs_floats, ..
    } in catalog()
    {
        let expected = match needs_floats {
            _ if cde.contains(name) => "[]",
            true => "[\"HeliumFloat\"]",
            false => "[\"Helium\"]",
        };
        assert_eq!(defined()[name]["requires"].to_string(), expected, "{name}");
    }
    Ok(())
}

fn library(name: &str, items: &str) -> Result<Cargo> {
    let project = Project::new(&format!("mve-{name}"));
    let project = project
        .dependency("intrinsics-mve", &[])
        .dependency("intrinsics-cde", &[]);
    let source = format!("#![no_std]\n#![allow(unused)]\nuse intrinsics_mve::*;\n{items}");
    project.file("src/lib.rs", source).write()
}

/// Each function is a pointer of clang's type, which is safe unless it touches memory.
fn signatures() -> Result<()> {
    let mut items = String::new();
    for intrinsic in catalog() {
        let operands = Vec::from_iter(intrinsic.operands.iter().filter_map(Kind::rust));
        let result = intrinsic.result.as_ref().and_then(Kind::rust);
        let ty = format!(
            "fn({}) -> {}",
            operands.join(", "),
            result.as_deref().unwrap_or("()")
        );
        let immediate = intrinsic
            .immediate()
            .map(|legal| format!("::<{}>", legal[0]));
        let function = intrinsic.name.clone() + &immediate.unwrap_or_default();
        if intrinsic.touches_memory() {
            _ = writeln!(items, "const _: unsafe {ty} = {function};");
            _ = writeln!(items, "const _: {ty} = {function}; //~ mismatched types");
        } else {
            _ = writeln!(items, "const _: {ty} = {function};");
        }
    }
    reject::rust(
        &Configuration::RELEASE.apply(library("signatures", &items)?)?,
        "src/lib.rs",
    )
}

/// Each intrinsic with values around the ends of its immediate, and whether we allow each.
fn probes() -> impl Iterator<Item = (&'static Intrinsic, i64, bool)> {
    catalog().iter().flat_map(|intrinsic| {
        let legal = intrinsic.immediate().unwrap_or_default();
        let mut values = BTreeSet::new();
        if let [first, second, ..] = *legal {
            let (last, step) = (legal[legal.len() - 1], second - first);
            if legal.len() < 500 {
                values.extend([first - step, first, first + 1, first + 2, last, last + step]);
            } else {
                // C would cut a pattern down to the lane, so these all fit one.
                values.extend([
                    first, last, 0xff, 0x100, 0x101, 0x12ff, 0x1234, 0x7f00, 0x7fff,
                ]);
                let wide = [0x1_0000, 0x1_0100, 0x12_ffff, 0x7f00_0000, 0x7f00_0001];
                values.extend(wide.into_iter().filter(|_| intrinsic.name.ends_with("32")));
                values.extend([-1, -256, -257].into_iter().filter(|_| first < 0));
            }
        }
        values
            .into_iter()
            .map(move |value| (intrinsic, value, legal.contains(&value)))
    })
}

/// A call for each probe, with `mark` after those that we refuse.
pub fn probes_in_c(spelling: Spelling, mark: &str) -> String {
    let mut source = "#include <arm_mve.h>\nvoid f(void *any) {\n".to_owned();
    for (intrinsic, value, is_legal) in probes() {
        let call = c_call(intrinsic, spelling, value, |_, kind| {
            match (kind, kind.in_frame()) {
                (Kind::Updated(_), Some((ty, ..))) => format!("({ty} *)any"),
                (Kind::Address(..), _) | (_, None) => "any".to_owned(),
                (_, Some((ty, ..))) => format!("*({ty} *)any"),
            }
        });
        _ = writeln!(source, "{call};{}", if is_legal { "" } else { mark });
    }
    source + "}\n"
}

fn ranges_in_c() -> Result<()> {
    let source = probes_in_c(Spelling::default(), " //~ argument");
    let file = write(scratch("mve-ranges-clang")?.join("ranges.c"), source)?;
    reject::c(&Machine::cortex_m55()?.compiler.arg("-w"), &file)
}

fn ranges_in_rust() -> Result<()> {
    let mut items = String::new();
    for (intrinsic, value, is_legal) in probes() {
        let is_signed = intrinsic.immediate().is_some_and(|legal| legal[0] < 0);
        let mark = match is_legal {
            true => "",
            false if value < 0 && !is_signed => " //~ cannot apply unary operator",
            false => " //~ this immediate must be",
        };
        _ = writeln!(
            items,
            "const _: () = _ = {}::<{value}>;{mark}",
            intrinsic.name
        );
    }
    reject::rust(
        &Configuration::RELEASE.apply(library("ranges", &items)?)?,
        "src/lib.rs",
    )
}

/// The names at the root of `intrinsics-cde`, from the list that keeps them.
fn cde_names() -> Result<BTreeSet<String>> {
    let list = workspace().join("tests/packages/tests/interface/intrinsics-cde.txt");
    let list = fs::read_to_string(list)?;
    let items = list.lines().filter_map(|line| line.split_once(' '));
    // The last two come with a feature.
    let is_other =
        |name: &str| name.contains(':') || ["feature", "emulate", "fault_handler"].contains(&name);
    Ok(items
        .filter(|(name, _)| !is_other(name))
        .map(|(name, _)| name.to_owned())
        .collect())
}

/// A name that two globs bring in can be used only if it is one item.
fn shared() -> Result<()> {
    let names = cde_names()?;
    assert!(
        ["imm", "requires", "vld1q_z_u8", "F16"]
            .iter()
            .all(|it| names.contains(*it))
    );
    let uses = String::from_iter(names.iter().map(|it| format!("use super::{it};\n")));
    let items = format!(
        "use intrinsics_cde::*;\nmod all {{\n{uses}}}
        unsafe fn generic<const BY: u32>(x: int16x8_t) -> int16x8_t
        where imm::Imm<BY>: imm::Range1To16 + imm::Bits7 {{
            unsafe {{ vcx2q::<0, BY, _>(vshrq_n_s16::<BY>(x)) }}
        }}"
    );
    let cargo = Configuration::RELEASE.apply(library("shared", &items)?)?;
    cargo.check()?.successful()?.without_warnings().map(drop)
}

fn refused(name: &str, flags: &str, has_integers: bool) -> Result<()> {
    let mark = "//~ `-Ctarget-cpu=cortex-m55`";
    let integer_mark = if has_integers { "" } else { mark };
    let items = format!(
        "fn f(i: int8x16_t, x: float32x4_t) {{
            vaddq_s8(i, i); {integer_mark}
            vshrq_n_s8::<1>(i); {integer_mark}
            vaddq_f32(x, x); {mark}
            vcvtq_s32_f32(x); {mark}
            (i + i, x * x, vctp8q(3));
        }}"
    );
    let cargo = library(name, &items)?
        .target(target::THUMB_HARD)
        .rustflags(flags);
    reject::rust(&cargo, "src/lib.rs")
}
