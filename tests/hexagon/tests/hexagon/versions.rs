//! Each version has what the definitions say, and refuses the rest in words.

use intrinsics_harness::{Compiler, Result, Suite, reject, scratch, target, write};
use intrinsics_hexagon_tests::{
    Case, Header, Implementation, Intrinsic, Processor, c_source, catalog, rust_source,
};

use crate::disassembled;

const RUST: Implementation = Implementation::Rust(Compiler::V1_95);

/// Each that first has some intrinsic, and each just before one that does.
const PROCESSORS: [Processor; 13] = [
    Processor::plain(55, 0),
    Processor::plain(60, 64),
    Processor::plain(60, 128),
    Processor::plain(62, 128),
    Processor::plain(65, 128),
    Processor::plain(66, 128),
    Processor::full(67, 128),
    Processor::full(68, 128),
    Processor::plain(69, 128),
    Processor::full(71, 128),
    Processor::full(73, 128),
    Processor::full(75, 128),
    Processor::full(79, 128),
];

/// Flags that no `Processor` gives, each with calls that must compile and calls that must not.
const FLAGS: [(&str, &str); 6] = [
    (
        "",
        "Q6_Vw_vadd_VwVw(v, v);\nQ6_Vb_vsplat_R(1); //~ needs HVX v62 or later",
    ),
    (
        "-Ctarget-cpu=hexagonv68",
        "Q6_Vw_vadd_VwVw(v, v);\nQ6_Vb_vsplat_R(1); //~ needs HVX v62 or later",
    ),
    (
        "-Ctarget-cpu=hexagonv68 -Ctarget-feature=+hvxv68",
        "Q6_Vqf32_vadd_VsfVsf(v, v);\nQ6_Vsf_vadd_VsfVsf(v, v); //~ needs HVX's IEEE floating point",
    ),
    (
        "-Ctarget-cpu=hexagonv67t",
        "Q6_R_clip_RI::<3>(r);\nQ6_Vqf32_vadd_VsfVsf(v, v); //~ needs HVX v68 or later",
    ),
    (
        "-Ctarget-cpu=hexagonv68 -Ctarget-feature=+hvxv68,-hvx-qfloat",
        "Q6_Vw_vadd_VwVw(v, v);\nQ6_Vqf32_vadd_VsfVsf(v, v); //~ qfloat",
    ),
    (
        "-Ctarget-cpu=hexagonv68 -Ctarget-feature=+hvxv68,+hvxv66",
        "Q6_Vw_vadd_VwVw(v, v);\nQ6_Vqf32_vadd_VsfVsf(v, v); //~ qfloat",
    ),
];

pub fn add(suite: &mut Suite) {
    for processor in PROCESSORS {
        suite.test(
            format!("versions::{processor} has what it should"),
            move || accepts(&processor),
        );
        suite.test(
            format!("versions::{processor} refuses the rest"),
            move || refuses(&processor),
        );
    }
    let without_hvx = Processor::plain(68, 0);
    suite.test(format!("versions::{without_hvx} refuses HVX"), move || {
        refuses(&without_hvx)
    });
    suite.test("versions::HVX v79 asks for a CPU to match", || {
        let source = "#![no_std]\nuse intrinsics_hexagon::v128::*;\n\
            pub fn f(v: HvxVector) -> HvxVector { Q6_V_vabs_V(v) } //~ needs Hexagon v79 or later";
        let cargo = RUST
            .project("hexagon-older-cpu")
            .file("src/lib.rs", source)
            .write()?;
        let cargo = RUST.configure(cargo, &Processor::QEMU, 3);
        reject::rust(&cargo.rustflags("-Ctarget-feature=+hvxv79"), "src/lib.rs")
    });
    for (index, (flags, source)) in FLAGS.into_iter().enumerate() {
        suite.test(format!("versions::with the flags `{flags}`"), move || {
            with_flags(index, flags, source)
        });
    }
    suite.test("versions::the asm feature asks for Rust 1.96", || {
        let cargo = Implementation::Asm
            .project("hexagon-early-asm")
            .file("src/lib.rs", "#![no_std]");
        let build = RUST
            .configure(cargo.write()?, &Processor::QEMU, 3)
            .check()?;
        assert!(
            build
                .log()
                .contains("the `asm` feature needs Rust 1.96 or later"),
            "{}",
            build.log()
        );
        Ok(())
    });
}

fn with_flags(index: usize, flags: &str, calls: &str) -> Result<()> {
    let cargo = |calls: &[&str]| {
        let calls = calls
            .iter()
            .map(|call| format!("let kept = {call}\ncore::hint::black_box(kept);\n"));
        let source = format!(
            "#![no_std]\nuse intrinsics_hexagon::{{scalar::*, v128::*}};\n\
             #[unsafe(no_mangle)]\npub fn f(v: HvxVector, r: i32) {{\n{}}}",
            String::from_iter(calls)
        );
        let project = RUST
            .project(&format!("hexagon-flags-{index}"))
            .file("src/lib.rs", source);
        let cargo = project.write()?.target(target::HEXAGON).unstable();
        Result::<_>::Ok(
            cargo
                .rustflags(flags)
                .cache(&format!("hexagon-flags-{index}")),
        )
    };
    let calls: Vec<_> = calls.lines().collect();
    cargo(&calls[..1])?.build()?;
    let refused = cargo(&calls)?;
    reject::compare(
        &refused.dir().join("src/lib.rs"),
        &refused.try_build()?.diagnostics,
    )
}

fn one_case(intrinsic: &'static Intrinsic) -> Case {
    Case::all(intrinsic).swap_remove(0)
}

/// What is new in this version compiles, and floating point is lowered as clang lowers it here.
///
/// Predicates are tried on every version, because generic operations stand in for them.
fn accepts(processor: &Processor) -> Result<()> {
    let version = if processor.version == 55 {
        5
    } else {
        processor.version
    };
    let wanted = |it: &&Intrinsic| {
        processor.has(it) && (it.version == version || !it.in_qemu || it.has_predicate())
    };
    let cases: Vec<_> = catalog().iter().filter(wanted).map(one_case).collect();
    disassembled::compare("accepted", RUST, &cases, processor)
}

/// What the error must say, if `processor` lacks `intrinsic`.
fn need(processor: &Processor, intrinsic: &Intrinsic) -> Option<String> {
    let Intrinsic { bytes, version, .. } = *intrinsic;
    Some(match () {
        () if processor.has(intrinsic) => return None,
        () if ![0, processor.bytes].contains(&bytes) => {
            format!("needs HVX with {bytes}-byte vectors")
        }
        () if version > processor.version && bytes == 0 => {
            format!("needs Hexagon v{version} or later")
        }
        () if version > processor.version => format!("needs HVX v{version} or later"),
        () if bytes == 0 => "needs the audio extension".to_owned(),
        () => "needs HVX's IEEE floating point".to_owned(),
    })
}

fn refuses(processor: &Processor) -> Result<()> {
    let name = format!("hexagon-refused-{processor}");
    let (mut rust, mut c) = (
        String::from("#![no_std]\n"),
        Header::Ours.include().to_owned(),
    );
    for (index, intrinsic) in catalog().iter().enumerate() {
        let has_length = [0, processor.bytes].contains(&intrinsic.bytes);
        // Errors are slow, and the wrong length is the same error for all.
        let Some(need) = need(processor, intrinsic).filter(|_| has_length || index % 50 < 2) else {
            continue;
        };
        let case = [one_case(intrinsic)];
        rust += &format!("{} //~ {need}\n", rust_source(&case).trim_end());
        if has_length {
            let function = c_source(&case, Header::Ours).replace(Header::Ours.include(), "");
            c += &format!("{} //~ {need}\n", function.trim_end());
        }
    }
    rust += &constants(processor);

    let cargo = RUST.project(&name).file("src/lib.rs", rust).write()?;
    let cargo = RUST.configure(cargo, processor, 3);
    // A build shares the compiled crate with other tests, where a check would compile it again.
    let build = if processor.bytes == 64 {
        cargo.check()?
    } else {
        cargo.try_build()?
    };
    reject::compare(&cargo.dir().join("src/lib.rs"), &build.diagnostics)?;

    let clang = processor.clang()?;
    reject::c(&clang, &write(scratch(&name)?.join("refused.c"), c)?)
}

/// Items that compile only if the constants and `cfg_hvx!` follow the processor.
fn constants(processor: &Processor) -> String {
    let (cpu, hvx) = (
        processor.version,
        if processor.bytes == 0 {
            0
        } else {
            processor.version
        },
    );
    let branches =
        [81, 79, 75, 73, 71, 69, 68, 67, 66, 65, 62, 60].map(|it| format!(">= {it} => {{ {it} }}"));
    format!(
        "const _: [(); {cpu}] = [(); intrinsics_hexagon::HEXAGON_ARCH as usize];\n\
         const _: [(); {hvx}] = [(); intrinsics_hexagon::HVX_ARCH as usize];\n\
         const _: [(); {hvx}] = [(); intrinsics_hexagon::cfg_hvx! {{ {} _ => {{ 0 }} }}];\n\
         intrinsics_hexagon::cfg_hvx! {{ >= 70 => {{}} }} //~ unknown HVX version `70`\n",
        branches.join(" ")
    )
}
