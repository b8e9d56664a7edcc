//! On this machine, every intrinsic leaves the frames that clang's does under QEMU.

use std::sync::LazyLock;

use intrinsics_differential::{HostC, Oracle};
use intrinsics_harness::{Result, Suite, code, ensure};
use intrinsics_mve_tests::builds::Configuration;
use intrinsics_mve_tests::kernels::{self, KERNELS};
use intrinsics_mve_tests::{Case, Spelling, builds, c_source, catalog, rust_source};

use crate::executed::{ORACLE, symbols};

/// The float arithmetic that has a quick path, on many operands that come close to its limits.
static ROUNDING: LazyLock<Oracle<Case>> = LazyLock::new(|| {
    let is_chosen = |name: &str| {
        ["vaddq_f", "vmulq_f", "vfmaq_f"]
            .iter()
            .any(|it| name.starts_with(it))
    };
    let chosen = catalog().iter().filter(|it| is_chosen(&it.name));
    let cases = Vec::from_iter(chosen.flat_map(Case::all));
    let record = || {
        let source = c_source(&cases, Spelling::default());
        let (_, clang) = builds::clang("rounding", &source, symbols(&cases))?;
        Oracle::record(&clang, cases.clone(), |it| it.rounding_frames(200_000))
    };
    record().unwrap_or_else(|error| panic!("{error:#}"))
});

pub fn add(suite: &mut Suite) {
    let sanitized =
        "-fsanitize=address,undefined -fno-sanitize-recover=all -DINTRINSICS_MVE_CHECKS";
    let builds = [
        (HostC::Gcc, "-O2", true, false),
        (HostC::Clang, "-O2 -ffast-math", false, false),
        (HostC::GccCxx, sanitized, false, true),
        (HostC::ClangCxx, "-O0", true, true),
    ];
    for (compiler, flags, is_polymorphic, has_prefix) in builds {
        let spelling = Spelling {
            is_polymorphic,
            has_prefix,
        };
        suite.test(
            format!("host::every intrinsic agrees with clang::{compiler}"),
            move || in_c(&ORACLE, "host", compiler, flags, spelling),
        );
    }
    for profile in ["dev", "release"] {
        suite.test(
            format!("host::every intrinsic agrees with clang::rust {profile}"),
            move || in_rust(&ORACLE, "every", profile),
        );
    }
    for compiler in [HostC::Gcc, HostC::Clang] {
        suite.test(
            format!("host::floats round as Helium's::{compiler}"),
            move || {
                let all = ["-O2", "-O3 -ffast-math -march=native", "-O1 -U__SSE2__"];
                (all.iter()).try_for_each(|flags| {
                    in_c(
                        &ROUNDING,
                        "rounding-host",
                        compiler,
                        flags,
                        Spelling::default(),
                    )
                })
            },
        );
    }
    suite.test("host::software mode needs no Helium", software);
    suite.test("host::floats round as Helium's::rust", || {
        in_rust(&ROUNDING, "rounding", "release")
    });
}

fn in_c(
    oracle: &Oracle<Case>,
    purpose: &str,
    compiler: HostC,
    flags: &str,
    spelling: Spelling,
) -> Result<()> {
    let source = c_source(&oracle.cases, spelling);
    oracle.check(&builds::host_c(
        purpose,
        compiler,
        flags,
        &source,
        symbols(&oracle.cases),
    )?)
}

fn in_rust(oracle: &Oracle<Case>, purpose: &str, profile: &str) -> Result<()> {
    let source = rust_source(&oracle.cases);
    oracle.check(&builds::host_rust(
        purpose,
        profile,
        &source,
        symbols(&oracle.cases),
    )?)
}

/// On a Cortex-M33.
fn software() -> Result<()> {
    let configuration = Configuration {
        name: "software",
        rustflags: "-Ctarget-cpu=cortex-m33",
        features: &["software"],
        ..Configuration::RELEASE
    };
    let built = kernels::build("software", &KERNELS, configuration)?;
    for kernel in KERNELS {
        let code = code::disassemble_function(&built.path, builds::DISASSEMBLER, kernel.name)?;
        let helium = code
            .iter()
            .find(|it| it.text.contains("vpst") || it.text.contains(" q0"));
        ensure!(helium.is_none(), "{kernel} has {helium:?}");
    }
    kernels::oracle("software", &KERNELS, 4)?
        .1
        .check(&built.program)
}
