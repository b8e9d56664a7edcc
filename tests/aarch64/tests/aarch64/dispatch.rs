//! One seeded program in Rust and in C: on every CPU, both must run the same versions.

use std::collections::BTreeSet;
use std::fmt::Write;
use std::path::Path;

use intrinsics_aarch64::target::{FmvFeature, Version};
use intrinsics_aarch64_tests::{CPUS, clang, fmv_names, link, on, project};
use intrinsics_harness::code::Elf;
use intrinsics_harness::{Context, Random, Result, Suite, scratch, target, write};

pub fn add(suite: &mut Suite) {
    suite.test("dispatch::as_clang", as_clang);
    suite.test(
        "dispatch::compiles_with_the_closure",
        compiles_with_the_closure,
    );
}

/// The versions of each function: every feature alone, then mixtures in any order.
fn functions() -> Vec<Vec<String>> {
    let mut random = Random::named("dispatch");
    let alone = |feature: &FmvFeature| vec![feature.to_string(), "default".to_owned()];
    let mut functions = Vec::from_iter(FmvFeature::ALL.iter().map(alone));
    for _ in 0..120 {
        let mut versions = vec!["default".to_owned()];
        let mut taken = BTreeSet::new();
        for _ in 0..2 + random.below(4) {
            let mut text = fmv_names(&mut random, FmvFeature::ALL).join("+");
            if random.one_in(4) {
                text += &format!(";priority={}", random.pick(&[1, 2, 128, 255]));
            }
            if taken.insert(text.parse::<Version>().unwrap().written().bits()) {
                versions.push(text);
            }
        }
        random.shuffle(&mut versions);
        functions.push(versions);
    }
    functions
}

/// Each line of output has the address within the clone that ran, then the hand-written version
/// that ran as a function, a generic function and a method, then whether the CPU supports one.
fn sources(functions: &[Vec<String>]) -> Result<(String, String)> {
    let mut rust = "use intrinsics_aarch64::*;\nstruct S;\n".to_owned();
    let mut c = "#include <stdio.h>\n".to_owned();
    let (mut rust_main, mut c_main) = (String::new(), String::new());
    for (n, versions) in functions.iter().enumerate() {
        let list = format!("\"{}\"", versions.join("\", \""));
        writeln!(
            rust,
            "#[target_clones({list}, export)] extern \"C\" fn clone{n}() -> usize \
             {{ let at; unsafe {{ std::arch::asm!(\"adr {{}}, .\", out(reg) at) }}; at }}"
        )?;
        writeln!(
            c,
            "__attribute__((target_clones({list}))) long clone{n}(void) \
             {{ long at; __asm__ volatile(\"adr %0, .\" : \"=r\"(at)); return at; }}"
        )?;
        let each = |signature: &str| -> String {
            let version = |text| {
                format!(
                    "#[target_version({text:?})] fn {signature} -> &'static str {{ {text:?} }} "
                )
            };
            versions.iter().map(version).collect()
        };
        let [plain, generic, method] = [
            format!("f{n}()"),
            format!("g{n}<T>()"),
            format!("m{n}(self)"),
        ]
        .map(|s| each(&s));
        writeln!(
            rust,
            "multiversion! {{ {plain} {generic} }} impl S {{ multiversion! {{ {method} }} }}"
        )?;
        for text in versions {
            writeln!(
                c,
                "__attribute__((target_version({text:?}))) const char *f{n}(void) {{ return {text:?}; }}"
            )?;
        }

        let asked = versions
            .iter()
            .find(|text| *text != "default")
            .and_then(|text| text.split(';').next());
        let asked = asked.context("a function has only its default")?;
        writeln!(
            rust_main,
            "println!(\"{{}} {{}} {{}} {{}} {{}}\", clone{n}(), f{n}(), g{n}::<u8>(), S.m{n}(), u8::from(cpu_supports!({asked:?})));"
        )?;
        writeln!(
            c_main,
            "printf(\"%ld %s %s %s %d\\n\", clone{n}(), f{n}(), f{n}(), f{n}(), !!__builtin_cpu_supports({asked:?}));"
        )?;
    }
    // The second round goes through the caches that the first has filled.
    writeln!(rust, "fn main() {{ for _ in 0..2 {{\n{rust_main}}} }}")?;
    writeln!(
        c,
        "int main(void) {{ for (int i = 0; i < 2; i++) {{\n{c_main}}} }}"
    )?;
    Ok((rust, c))
}

/// What the program prints on each CPU, with the clones' symbols in place of addresses.
fn choices(executable: &Path) -> Result<Vec<Vec<String>>> {
    let elf = Elf::open(executable)?;
    let mut clones = Vec::new();
    for symbol in elf
        .symbols()?
        .into_iter()
        .filter(|name| name.starts_with("clone") && name.contains('.'))
    {
        clones.push((elf.range(symbol)?, symbol));
    }
    let name = |line: &str| {
        let (address, rest) = line.split_once(' ').context("a line is cut short")?;
        let address = address.parse()?;
        let (_, symbol) = clones
            .iter()
            .find(|(range, _)| range.contains(&address))
            .context("no clone is there")?;
        Ok(format!("{symbol} {rest}"))
    };
    CPUS.iter()
        .map(|(cpu, _)| on(cpu, executable)?.read()?.lines().map(name).collect())
        .collect()
}

fn as_clang() -> Result<()> {
    let functions = functions();
    let (rust, c) = sources(&functions)?;
    let cargo = project("dispatch")
        .file("src/main.rs", rust.clone())
        .write()?;
    let build = cargo
        .target(target::AARCH64_LINUX)
        .rustflags("-Crelocation-model=static")
        .build()?;

    let dir = scratch("aarch64-dispatch-c")?;
    let (object, executable) = (dir.join("main.o"), dir.join("main"));
    let warnings = clang()?
        .arg("-c")
        .arg(write(dir.join("main.c"), c)?)
        .arg("-o")
        .arg(&object)
        .run()?
        .stderr;
    link(&[&object], &executable)?;

    let (ours, theirs) = (
        choices(&build.executable("aarch64-dispatch")?)?,
        choices(&executable)?,
    );
    for (((cpu, count), ours), theirs) in CPUS.iter().zip(ours).zip(theirs) {
        assert_eq!(
            (ours.len(), theirs.len()),
            (2 * functions.len(), 2 * functions.len())
        );
        for (ours, theirs) in ours.iter().zip(&theirs) {
            assert_eq!(ours, theirs, "on {cpu}");
        }
        // Later versions of QEMU add to `max`.
        let supported = theirs[..FmvFeature::ALL.len()]
            .iter()
            .filter(|line| line.ends_with('1'))
            .count();
        assert!(supported >= *count, "{cpu} has only {supported} features");
    }

    let mut unreachable = BTreeSet::new();
    for warning in &build.diagnostics {
        let Some((start, _)) = warning.message.split_once("\" never runs") else {
            continue;
        };
        let line = rust
            .lines()
            .nth(warning.places[0].line - 1)
            .unwrap_or_default();
        if let Some((_, number)) = line.split_once("fn clone") {
            let version: Version = start.rsplit('"').next().unwrap_or_default().parse()?;
            let number = number.split('(').next().unwrap_or_default();
            unreachable.insert(format!("clone{number}{}", version.mangled_suffix()));
        }
    }
    let reported = warnings
        .lines()
        .filter(|line| line.contains("is unreachable"));
    let reported = reported
        .filter_map(|line| line.split('\'').nth(1))
        .filter(|name| name.starts_with("clone"));
    assert_eq!(unreachable, reported.map(str::to_owned).collect());
    assert!(!unreachable.is_empty());
    Ok(())
}

/// Each version has the LLVM features that clang gives it, as far as stable rustc can name them.
fn compiles_with_the_closure() -> Result<()> {
    let (mut rust, mut c) = (String::new(), String::new());
    for (n, feature) in FmvFeature::ALL.iter().enumerate() {
        writeln!(
            rust,
            "#[intrinsics_aarch64::target_version(\"{feature}\", export)] extern \"C\" fn f{n}() {{}}"
        )?;
        writeln!(
            c,
            "__attribute__((target_clones(\"{feature}\", \"default\"))) void f{n}(void) {{}}"
        )?;
    }
    let cargo = project("closure").file("src/lib.rs", rust).write()?;
    let ours = std::fs::read_to_string(cargo.target(target::AARCH64_LINUX).emit("llvm-ir")?)?;
    let theirs = clang()?.flags("-xc - -S -emit-llvm -o -").stdin(c).read()?;

    for (n, feature) in FmvFeature::ALL.iter().enumerate() {
        let symbol = format!("@f{n}._M{feature}(");
        let nameable = |ir| -> Result<BTreeSet<_>> {
            let features = target_features(ir, &symbol)
                .with_context(|| format!("no features for {symbol}"))?;
            let is_there = |known: &&FmvFeature| {
                features
                    .split(',')
                    .any(|f| f.strip_prefix('+') == Some(known.extension().llvm_name()))
            };
            Ok(FmvFeature::ALL
                .iter()
                .filter(is_there)
                .flat_map(|known| known.extension().rustc_names())
                // Every version has it, but only clang says so.
                .filter(|&name| name != "neon")
                .collect())
        };
        assert_eq!(nameable(&ours)?, nameable(&theirs)?, "for {feature}");
    }
    Ok(())
}

fn target_features<'a>(ir: &'a str, symbol: &str) -> Option<&'a str> {
    let definition = ir
        .lines()
        .find(|line| line.starts_with("define") && line.contains(symbol))?;
    let group = definition.split(' ').find(|word| word.starts_with('#'))?;
    let (_, attributes) = ir.split_once(&format!("attributes {group} = "))?;
    attributes
        .lines()
        .next()?
        .split_once("\"target-features\"=\"")?
        .1
        .split('"')
        .next()
}
