//! The target parser against the clang and rustc commands, and its header in C compilers.

use std::collections::BTreeSet;
use std::fmt::Write;

use intrinsics_aarch64::target::{Cpu, Explanation, Extension, Extensions, Target};
use intrinsics_aarch64_tests::{clang, march, mcpu, program};
use intrinsics_harness::{Cmd, Random, Result, Suite, scratch, target, tools, workspace};

pub fn add(suite: &mut Suite) {
    for part in 0..3 {
        suite.test(format!("clang::hundred_flags_{part}"), move || {
            clang_agrees(part)
        });
    }
    suite.test("clang::supported_extensions", supported_extensions);
    suite.test("rustc::flags", rustflags);
    suite.test("header", header);
}

fn architectural_names(listing: &str) -> Vec<&str> {
    // The descriptions, which start in this column, mention such names too.
    let columns = listing.lines().map(|line| line.get(..59).unwrap_or(line));
    let words = columns.flat_map(|column| column.split([' ', ',']));
    Vec::from_iter(BTreeSet::from_iter(
        words.filter(|word| word.starts_with("FEAT_")),
    ))
}

fn clang_agrees(seed: u64) -> Result<()> {
    let mut random = Random::new(seed);
    for _ in 0..100 {
        let mut values = [march(&mut random), mcpu(&mut random)].map(Some);
        if let Some(left_out) = values.get_mut(random.below(3)) {
            *left_out = None;
        }
        if random.one_in(5) {
            values = values.map(|value| Some(value?.to_uppercase()));
        }
        let [march, mcpu] = values.each_ref().map(Option::as_deref);
        let ours = Target::new(march, mcpu)?;
        let flags = [
            march.map(|value| format!("-march={value}")),
            mcpu.map(|value| format!("-mcpu={value}")),
        ];
        let clang = clang()?.args(flags.iter().flatten());

        let jobs = clang
            .clone()
            .flags("-### -c -xc -")
            .run()?
            .stderr
            .replace('"', "");
        let features = jobs
            .split(" -target-feature ")
            .skip(1)
            .filter_map(|rest| rest.split(' ').next());
        let features: Vec<_> = features
            .filter(|feature| !["outline-atomics", "fmv"].contains(&&feature[1..]))
            .collect();
        assert_eq!(ours.driver().to_string(), features.join(" "), "{clang}");

        let listing = clang.clone().arg("--print-enabled-extensions").read()?;
        let theirs = architectural_names(&listing);
        assert_eq!(
            Vec::from_iter(ours.extensions().architectural_names()),
            theirs,
            "{clang}"
        );
        for &extension in Extension::ALL {
            if let Some(name) = extension.architectural_names().first() {
                assert_eq!(
                    Explanation::new(extension, march, mcpu)?.is_enabled(),
                    theirs.contains(name),
                    "{clang}"
                );
            }
        }
    }
    Ok(())
}

fn supported_extensions() -> Result<()> {
    let listing = clang()?.arg("--print-supported-extensions").read()?;
    let theirs = listing
        .lines()
        .skip(3)
        .filter_map(|line| line.split_whitespace().next());
    let ours = Extensions::selectable().iter().map(Extension::name);
    assert_eq!(BTreeSet::from_iter(ours), BTreeSet::from_iter(theirs));
    Ok(())
}

/// rustc takes the flags without a word, and then has the target's extensions but for those that we name.
fn rustflags() -> Result<()> {
    let mut random = Random::named("rustc");
    for round in 0..100 {
        let ours = match round % 2 {
            0 => Target::from_march(&march(&mut random))?,
            _ => Target::from_mcpu(&mcpu(&mut random))?,
        };
        let flags = ours.rustflags();
        let expected = (ours.extensions() - flags.cannot_enable()) | flags.cannot_disable();

        let ir = scratch("aarch64-rustflags")?.join("empty.ll");
        let rustc = Cmd::new("rustc")
            .args(["--target", target::AARCH64_NONE])
            .flags(&flags.to_string());
        let cfg = rustc
            .clone()
            .arg("--print=cfg")
            .env_remove("RUSTC_BOOTSTRAP")
            .run()?;
        assert_eq!(cfg.stderr, "", "{rustc}");

        // The features that rustc hands to LLVM show also those that it has no name for.
        let source = "#![feature(no_core, lang_items)] #![no_core] #![allow(internal_features)]
            #[lang = \"pointee_sized\"] trait A {} #[lang = \"meta_sized\"] trait B: A {} #[lang = \"sized\"] trait C: B {}
            #[no_mangle] fn f() {}";
        let compile = rustc
            .clone()
            .flags("--crate-type=lib --emit=llvm-ir - -o")
            .arg(&ir);
        compile.env("RUSTC_BOOTSTRAP", "1").stdin(source).run()?;
        let ir = std::fs::read_to_string(ir)?;
        let features = ir
            .split("\"target-features\"=\"")
            .nth(1)
            .and_then(|rest| rest.split('"').next());
        let features = features
            .unwrap_or_default()
            .split(',')
            .flat_map(|feature| ["-target-feature", feature]);
        let backend =
            tools::clang()?.flags("-cc1 -triple aarch64 --print-enabled-extensions -target-cpu");
        let listing = backend.arg(flags.cpu().name()).args(features).read()?;

        let is_real = |name: &&str| *name != "FEAT_Crypto";
        let theirs = Vec::from_iter(architectural_names(&listing).into_iter().filter(is_real));
        assert_eq!(
            Vec::from_iter(expected.architectural_names().filter(is_real)),
            theirs,
            "{rustc}"
        );
    }
    Ok(())
}

fn header() -> Result<()> {
    let mut expected = String::new();
    for cpu in Cpu::ALL {
        let defaults = Vec::from_iter(cpu.defaults().iter().map(|extension| extension.llvm_name()));
        writeln!(
            expected,
            "{cpu} {}: {}",
            cpu.architecture(),
            defaults.join(" ")
        )?;
    }
    let executable = scratch("aarch64-header")?.join("cpus");
    for compiler in [
        tools::gcc()?.arg("-std=c99"),
        tools::clang_cxx()?.flags("-std=c++11 -xc++"),
    ] {
        let compiler = compiler
            .flags("-Wall -Wextra -pedantic -Werror -I")
            .arg(workspace().join("intrinsics-aarch64/include"));
        compiler
            .arg(program("cpus.c"))
            .arg("-o")
            .arg(&executable)
            .run()?;
        assert_eq!(Cmd::new(&executable).read()?, expected);
    }
    Ok(())
}
