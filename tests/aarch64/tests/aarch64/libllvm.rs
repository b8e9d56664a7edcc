//! The target parser against libLLVM.

use std::fmt::Display;

use intrinsics_aarch64::target::{
    Architecture, Cpu, Extension, ExtensionSet, FmvFeature, FmvFeatures, Modifier, Target, Version,
    is_x18_reserved,
};
use intrinsics_aarch64_tests::{fmv_names, march, mcpu, modifiers, oracle};
use intrinsics_harness::{Random, Result, Suite, ensure};

const CASES: usize = 20_000;

pub fn add(suite: &mut Suite) {
    suite.test("libllvm::flags", flags);
    suite.test("libllvm::versions", versions);
    suite.test("libllvm::feature_lists", feature_lists);
    suite.test("libllvm::names_and_order", names_and_order);
    suite.test("libllvm::x18", x18);
}

/// Asks each question, and expects our answer.
fn agree(cases: impl IntoIterator<Item = (String, String)>) -> Result<()> {
    let (questions, ours): (Vec<_>, Vec<_>) = cases.into_iter().unzip();
    let theirs = oracle()?.stdin(questions.join("\n")).read()?;
    assert_eq!(theirs.lines().count(), questions.len());
    for ((question, ours), theirs) in questions.iter().zip(ours).zip(theirs.lines()) {
        ensure!(ours == theirs, "{question}\nours: {ours}\nLLVM: {theirs}");
    }
    Ok(())
}

fn joined(items: impl IntoIterator<Item: Display>) -> String {
    Vec::from_iter(items.into_iter().map(|item| item.to_string())).join(" ")
}

/// Both layers. One string in ten has a character cut out, which mostly makes it invalid.
fn flags() -> Result<()> {
    let mut random = Random::named("flags");
    agree((0..CASES).map(|_| {
        let is_cpu = random.one_in(2);
        let mut text = if is_cpu {
            mcpu(&mut random)
        } else {
            march(&mut random)
        };
        if random.one_in(10) {
            text.remove(random.below(text.len()));
        }
        let (flag, target) = if is_cpu {
            ("mcpu", Target::from_mcpu(&text))
        } else {
            ("march", Target::from_march(&text))
        };
        let layers = |target: Target| {
            format!(
                "{} | {}",
                target.driver(),
                joined(target.extensions().llvm_features())
            )
        };
        (
            format!("{flag} {text}"),
            target.map_or("error".to_owned(), layers),
        )
    }))
}

fn versions() -> Result<()> {
    let mut random = Random::named("versions");
    agree((0..CASES).map(|_| {
        let names = fmv_names(&mut random, FmvFeature::ALL);
        let priority = if random.one_in(3) {
            random.range(1..=255)
        } else {
            0
        };
        let option = if priority == 0 {
            String::new()
        } else {
            format!(";priority={priority}")
        };
        let version: Version = (names.join("+") + &option).parse().unwrap();
        let bits = (0..8)
            .filter(|bit| priority >> bit & 1 != 0)
            .map(|bit| format!("P{bit}"));
        let answer = format!("{} {}", version.priority(), version.features().bits());
        (format!("fmv {} {}", joined(names), joined(bits)), answer)
    }))
}

fn feature_lists() -> Result<()> {
    let mut random = Random::named("feature lists");
    agree((0..2000).flat_map(|_| {
        let mut features = Vec::new();
        for _ in 0..2 {
            let target = Target::from_mcpu(&mcpu(&mut random)).unwrap();
            features.extend(
                target
                    .driver()
                    .llvm_features()
                    .map(|feature| feature.to_string()),
            );
        }
        features.extend(["+outline-atomics".to_owned(), "sve".to_owned()]);
        random.shuffle(&mut features);
        let mut others = Vec::new();
        let rebuilt = ExtensionSet::reconstruct(&features, |other| others.push(other));

        let few = Vec::from_iter(features.iter().filter(|feature| *feature != "sve").take(5));
        let needed = FmvFeatures::from_llvm_features(&few);

        let attribute = modifiers(&mut random)
            .replacen("+no", "+no-", 1)
            .replace('+', " ");
        let mut set = ExtensionSet::new();
        attribute
            .split_whitespace()
            .for_each(|text| set.apply(Modifier::from_attribute(text).unwrap()));
        [
            (
                format!("reconstruct {}", joined(&features)),
                format!("{rebuilt} | {}", joined(others)),
            ),
            (
                format!("fmv {}", joined(few)),
                format!("{} {}", needed.priority(), needed.bits()),
            ),
            (format!("attribute {attribute}"), set.to_string()),
        ]
    }))
}

fn names_and_order() -> Result<()> {
    let mut cases = vec![("cpus".to_owned(), joined(Cpu::names()))];
    for a in Architecture::ALL {
        assert_eq!(Architecture::from_llvm_name(a.llvm_name()), Some(*a));
        for &b in Architecture::ALL {
            let question = format!("order {} {}", a.llvm_name(), b.llvm_name());
            cases.push((question, joined([a.implies(b), a.is_superset_of(b)])));
        }
    }
    for name in Extension::ALL
        .iter()
        .flat_map(|extension| [extension.name(), extension.llvm_name()])
    {
        for text in [name.to_owned(), format!("no{name}")] {
            cases.push((
                format!("feature {text}"),
                joined(text.parse().map(Modifier::llvm_feature)),
            ));
        }
    }
    agree(cases)
}

fn x18() -> Result<()> {
    const PLATFORMS: &str = "none none-elf unknown-none-softfloat linux-gnu unknown-linux-musl linux-android \
        unknown-linux-android24 unknown-linux-ohos unknown-liteos unknown-fuchsia pc-windows-msvc w64-mingw32 \
        pc-windows-gnullvm pc-cygwin pc-win32 unknown-uefi unknown-freebsd unknown-netbsd unknown-openbsd \
        apple-darwin apple-macosx14.0 apple-ios apple-ios17.0-simulator apple-ios-macabi apple-tvos apple-watchos \
        apple-xros apple-visionos apple-driverkit apple-bridgeos apple-none-macho unknown-illumos unknown-redox";
    let triples = PLATFORMS
        .split(' ')
        .flat_map(|rest| ["aarch64", "arm64"].map(|arch| format!("{arch}-{rest}")));
    agree(triples.map(|triple| {
        (
            format!("x18 {triple}"),
            is_x18_reserved(&triple).to_string(),
        )
    }))
}
