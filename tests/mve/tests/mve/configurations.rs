//! Every way to build gives clang's results, and is either fast or says that it is not.

use std::path::PathBuf;
use std::sync::LazyLock;

use intrinsics_differential::{Oracle, Values};
use intrinsics_harness::{Result, Suite, ensure, target};
use intrinsics_mve_tests::builds::{self, CALLS, Configuration, Linker};
use intrinsics_mve_tests::kernels::{self, KERNELS, Kernel};

/// A Cortex-M55 without floating point in its vectors.
pub const INTEGER_ONLY: &str =
    "-Ctarget-cpu=cortex-m55 -Ctarget-feature=-mve.fp -Clinker-plugin-lto";

/// What becomes of the intrinsics.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Speed {
    /// Inlined, with clang's loops.
    Full,
    Inlined,
    /// An optimised build that makes calls.
    Warned,
    Unoptimised,
}

static ORACLES: [LazyLock<(PathBuf, Oracle<Kernel>)>; 2] = [
    LazyLock::new(|| oracle("all", &KERNELS)),
    LazyLock::new(|| {
        let integers = KERNELS
            .into_iter()
            .filter(|it| it.values == Values::Integers);
        oracle("integers", &Vec::from_iter(integers))
    }),
];

fn oracle(name: &str, kernels: &[Kernel]) -> (PathBuf, Oracle<Kernel>) {
    let oracle = kernels::oracle(&format!("kernels-{name}"), kernels, 12);
    oracle.unwrap_or_else(|error| panic!("{error:#}"))
}

pub fn add(suite: &mut Suite) {
    let release = Configuration::RELEASE;
    let with = |name, settings| Configuration {
        name,
        settings,
        ..release
    };
    let flagged = |name, rustflags| Configuration {
        name,
        rustflags,
        ..release
    };
    let slow = |name, linker| Configuration {
        linker,
        ..flagged(name, CALLS)
    };
    let all = [
        (release, Speed::Full),
        (with("thin", "lto='thin' debug=true"), Speed::Full),
        (with("fat", "lto='fat' codegen-units=1"), Speed::Full),
        (with("off-level-1", "lto='off' opt-level=1"), Speed::Inlined),
        (with("smallest", "opt-level='z'"), Speed::Inlined),
        (Configuration::DEBUG, Speed::Unoptimised),
        (Configuration::DEBUG_CALLS, Speed::Unoptimised),
        (
            Configuration {
                target: target::THUMB_SOFT,
                ..flagged(
                    "soft-m85",
                    "-C target-cpu=cortex-m85 -C linker-plugin-lto=yes",
                )
            },
            Speed::Full,
        ),
        (flagged("integer", INTEGER_ONLY), Speed::Full),
        (
            Configuration {
                linker: Linker::LldOnStaticlib,
                ..with("staticlib-lld", "")
            },
            Speed::Full,
        ),
        (slow("calls", Linker::RustLld), Speed::Warned),
        (slow("staticlib-gnu", Linker::GnuOnStaticlib), Speed::Warned),
        (
            Configuration {
                target: target::THUMB_SOFT,
                settings: "lto='fat'",
                ..slow("soft-fat-gnu", Linker::Gnu)
            },
            Speed::Warned,
        ),
    ];
    for (configuration, speed) in all {
        suite.test(
            format!("configurations::{}", configuration.name),
            move || check(configuration, speed),
        );
    }
}

fn check(configuration: Configuration, speed: Speed) -> Result<()> {
    let (clang, oracle) = &*ORACLES[usize::from(configuration.rustflags == INTEGER_ONLY)];
    let built = kernels::build("kernels", &oracle.cases, configuration)?;
    oracle.check(&built.program)?;

    let log = built.build.log();
    let warnings = Vec::from_iter(
        log.lines()
            .filter(|it| it.starts_with("warning: intrinsics-")),
    );
    if speed == Speed::Warned {
        let lines = format!(
            "`[target.{}]` and `rustflags = [\"-Ctarget-cpu=cortex-m55\", \"-Clinker-plugin-lto\"]`",
            configuration.target
        );
        ensure!(
            matches!(warnings[..], [one] if one.contains(&lines)),
            "{log}"
        );
    } else {
        ensure!(warnings.is_empty(), "{log}");
    }

    for kernel in oracle.cases.iter().filter(|_| speed != Speed::Unoptimised) {
        let mut calls = builds::calls(&built.path, kernel.name)?;
        calls.retain(|it| it.contains("<intrinsics_"));
        // That the slow builds have calls shows that this would see one.
        if speed == Speed::Warned {
            ensure!(
                kernel.name != "add_q7" || !calls.is_empty(),
                "{kernel} makes no call"
            );
            continue;
        }
        ensure!(calls.is_empty(), "{kernel} has {calls:?}");
        if speed == Speed::Full && kernel.is_tail_predicated(clang)? {
            ensure!(
                kernel.is_tail_predicated(&built.path)?,
                "{kernel} is not tail-predicated"
            );
        }
    }
    Ok(())
}
