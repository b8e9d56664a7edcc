//! Compilers' verdicts.

use std::fs;

use intrinsics_harness::{
    Cmd, Compiler, Project, Result, Suite, code, reject, scratch, target, tools, write,
};

use crate::assert_fails;

pub fn add(suite: &mut Suite) {
    suite.test("reject::rust", rust_marks);
    let compilers: [(_, fn() -> _); 4] = [
        ("clang", tools::clang),
        ("clang++", tools::clang_cxx),
        ("arm-gcc", tools::arm_gcc),
        ("arm-g++", tools::arm_gxx),
    ];
    for (name, compiler) in compilers {
        suite.test(format!("reject::{name}"), move || {
            c_marks(name, compiler()?)
        });
    }
    suite.test("stable_refuses_features", stable_refuses_features);
    suite.test("warnings_fail_when_denied", warnings_fail_when_denied);
    suite.test(
        "flags_add_to_the_packages_own",
        flags_add_to_the_packages_own,
    );
    suite.test(
        "nightly_compiles_without_core",
        nightly_compiles_without_core,
    );
    suite.test("assembler_gives_bytes", || {
        assert_eq!(
            code::assemble("-triple=thumbv8m.main", "bx lr")?,
            [0x70, 0x47]
        );
        Ok(())
    });
    suite.test("llvm_headers_are_found", || {
        assert!(
            tools::llvm_include_dir()?
                .join("llvm/Target/Target.td")
                .exists()
        );
        assert!(
            tools::clang_include_dir()?
                .join("clang/Basic/BuiltinsHexagon.inc")
                .exists()
        );
        assert!(tools::clang_headers_dir()?.join("arm_cde.h").exists());
        Ok(())
    });
}

/// Tries `check` on a right mark, then on each way in which a line can differ from its mark.
fn marks_are_exact(check: impl Fn(&str) -> Result<()>) -> Result<()> {
    check("SMALL(7);\nSMALL(8); //~ too large")?;
    assert_fails(
        check("SMALL(7); //~ too large"),
        "compiles, but should fail",
    );
    assert_fails(check("SMALL(8); //~ too small"), "should say `too small`");
    assert_fails(
        check("SMALL(9);\nSMALL(8); //~ too large"),
        "on no marked line",
    );
    assert_fails(check("SMALL(7);"), "no line marked");
    Ok(())
}

fn rust_marks() -> Result<()> {
    let small =
        r#"macro_rules! SMALL { ($n:expr) => { const _: () = assert!($n < 8, "too large"); } }"#;
    marks_are_exact(|lines| {
        let cargo = Project::new("harness-marks")
            .file(
                "src/lib.rs",
                format!(
                    "#![no_std]\n#[macro_use] mod small;\n{}",
                    lines.replace("SMALL", "SMALL!")
                ),
            )
            .file("src/small.rs", small)
            .write()?;
        reject::rust(&cargo.target(target::THUMB_SOFT), "src/lib.rs")
    })
}

fn c_marks(name: &str, compiler: Cmd) -> Result<()> {
    let dir = scratch(&format!("harness-marks-{name}"))?;
    let (extension, assertion) = if name.ends_with("++") {
        ("cc", "static_assert")
    } else {
        ("c", "_Static_assert")
    };
    write(
        dir.join("small.h"),
        format!("#define SMALL(n) {assertion}(n < 8, \"too large\")\n"),
    )?;
    marks_are_exact(|lines| {
        let file = write(
            dir.join(format!("marks.{extension}")),
            format!("#include \"small.h\"\n{lines}\n"),
        )?;
        reject::c(&compiler, &file)
    })
}

fn stable_refuses_features() -> Result<()> {
    let source =
        "#![no_std]\n#![feature(never_type)] //~ may not be used on the stable release channel\n";
    let cargo = Project::new("harness-feature")
        .file("src/lib.rs", source)
        .write()?;
    let cargo = cargo.compiler(Compiler::V1_95).target(target::HEXAGON);
    reject::rust(&cargo, "src/lib.rs")?;
    assert!(cargo.unstable().check()?.succeeded);
    Ok(())
}

fn warnings_fail_when_denied() -> Result<()> {
    let project = |source: &str| {
        let project =
            Project::new("harness-warnings").file("src/lib.rs", format!("#![no_std]\n{source}"));
        project.write().map(|cargo| cargo.target(target::HEXAGON))
    };
    let clean = project("pub fn one() -> u8 { 1 }")?;
    assert!(
        clean
            .build()?
            .without_warnings()?
            .library("harness-warnings")?
            .exists()
    );
    clean.clippy()?;
    clean.doc()?;
    assert_fails(
        project("fn unused() {}")?.build()?.without_warnings(),
        "never used",
    );
    assert_fails(
        project("pub fn one() -> u8 { return 1; }")?.clippy(),
        "needless_return",
    );
    assert_fails(
        project("/// [`Nowhere`]\npub struct Here;")?.doc(),
        "unresolved link",
    );
    Ok(())
}

fn flags_add_to_the_packages_own() -> Result<()> {
    let cargo = Project::new("harness-flags")
        .file(
            ".cargo/config.toml",
            format!("target.{}.rustflags = ['--cfg=own']", target::NVPTX),
        )
        .file(
            "src/lib.rs",
            "#![no_std]\n#[cfg(all(own, added))] #[unsafe(no_mangle)] fn both() {}",
        )
        .write()?;
    let ir = cargo
        .target(target::NVPTX)
        .rustflag("--cfg=added")
        .emit("llvm-ir")?;
    assert!(fs::read_to_string(ir)?.contains("@both("));
    Ok(())
}

fn nightly_compiles_without_core() -> Result<()> {
    let rustc = Compiler::Nightly
        .rustc()?
        .flags("- --crate-type=lib --emit=llvm-ir -o -");
    let ir = rustc
        .args(["--target", target::HEXAGON])
        .stdin("#![feature(no_core)]\n#![no_core]")
        .read()?;
    assert!(ir.contains("target triple = \"hexagon"), "{ir}");
    Ok(())
}
