//! The ways to build cases from Rust, and clang's.

use std::path::{Path, PathBuf};

use intrinsics_differential::{HostC, Machine, Program};
use intrinsics_harness::{Build, Cargo, Project, Result, scratch, target, tools, write};

/// The crate under test.
pub const PACKAGE: &str = "intrinsics-mve";

/// The flags of the fast path.
pub const INLINED: &str = "-Ctarget-cpu=cortex-m55 -Clinker-plugin-lto";
/// With these, every intrinsic is a call.
pub const CALLS: &str = "-Ctarget-cpu=cortex-m55";
/// With these, `llvm-objdump` knows every instruction.
pub const DISASSEMBLER: &str = "--triple=thumbv8.1m.main --mattr=+mve.fp,+fp64";

const PANIC_HANDLER: &str = "#[panic_handler] fn panic(_: &core::panic::PanicInfo) -> ! {
    unsafe extern \"C\" { safe fn abort() -> !; }
    abort()
}";

/// Links the driver, whatever the build's flags are.
const BUILD_SCRIPT: &str = r#"fn main() {
    let driver = std::env::var("CARGO_MANIFEST_DIR").unwrap() + "/driver.o";
    println!("cargo::rerun-if-changed=cases.inc");
    println!("cargo::rustc-link-arg={driver}");
}"#;

/// What makes the program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Linker {
    /// rustc's own.
    RustLld,
    /// GNU ld, called by rustc.
    Gnu,
    /// GNU ld, on a static library and the driver in C.
    GnuOnStaticlib,
    /// LLVM's linker, on the same.
    LldOnStaticlib,
}

/// One way to build Rust for a Cortex-M55.
#[derive(Clone, Copy, Debug)]
pub struct Configuration {
    /// Its name in tests.
    pub name: &'static str,
    /// The Rust target.
    pub target: &'static str,
    /// `dev` or `release`.
    pub profile: &'static str,
    /// Settings of that profile, such as `lto='fat'`.
    pub settings: &'static str,
    /// Flags for rustc.
    pub rustflags: &'static str,
    /// Those of `intrinsics-mve`.
    pub features: &'static [&'static str],
    /// What links.
    pub linker: Linker,
}

/// A program, and how its build went.
pub struct Built {
    /// The executable.
    pub path: PathBuf,
    /// The same, to run.
    pub program: Program,
    /// What cargo reported.
    pub build: Build,
}

impl Configuration {
    /// What the manual tells users to do.
    pub const RELEASE: Self = Self {
        name: "release",
        target: target::THUMB_HARD,
        profile: "release",
        settings: "",
        rustflags: INLINED,
        features: &[],
        linker: Linker::RustLld,
    };

    /// What `cargo run` makes of the same flags.
    pub const DEBUG: Self = Self {
        name: "debug",
        profile: "dev",
        settings: "debug=true",
        ..Self::RELEASE
    };

    /// A debug build with no flag but the core.
    pub const DEBUG_CALLS: Self = Self {
        name: "debug-calls",
        profile: "dev",
        rustflags: CALLS,
        ..Self::RELEASE
    };

    /// `cargo` in this configuration.
    pub fn apply(self, cargo: Cargo) -> Result<Cargo> {
        let mut cargo = (cargo.target(self.target).profile(self.profile))
            .rustflags(self.rustflags)
            .cache(&format!("mve {} {}", self.rustflags, self.settings));
        for setting in ["debug=false"]
            .into_iter()
            .chain(self.settings.split_whitespace())
        {
            cargo = cargo.args(["--config", &format!("profile.{}.{setting}", self.profile)]);
        }
        if self.linker == Linker::Gnu {
            _ = tools::arm_gcc()?;
            // qemu-arm cannot map the lowest addresses.
            cargo = cargo.rustflags("-Clinker=arm-none-eabi-ld -Clink-arg=-Ttext=0x20000");
        }
        Ok(cargo)
    }

    /// Builds the Rust `items`, which define `symbols`. No two tests may use one `purpose`.
    pub fn build(self, purpose: &str, items: &str, symbols: Vec<String>) -> Result<Built> {
        let name = format!("mve-{purpose}-{}", self.name);
        let folder = scratch(&name)?;
        let mut machine = Machine::cortex_m55()?;
        if self.target == target::THUMB_SOFT {
            machine.compiler = machine.compiler.arg("-mfloat-abi=softfp");
        }
        let project = Project::new(&name).dependency(PACKAGE, self.features);
        let project = project.dependency("intrinsics-cde", &[]);
        let source = format!("#![no_std]\n#![no_main]\n{items}\n{PANIC_HANDLER}\n");

        let (build, path);
        if let Linker::RustLld | Linker::Gnu = self.linker {
            machine.driver(&folder, &symbols)?;
            let project = project
                .file("src/main.rs", source)
                .file("build.rs", BUILD_SCRIPT);
            build = self.apply(project.write()?)?.build()?;
            path = build.executable(&name)?;
        } else {
            let project = project.manifest("[lib]\ncrate-type = [\"staticlib\"]");
            build = self
                .apply(project.file("src/lib.rs", source).write()?)?
                .build()?;
            machine.linker = match self.linker {
                Linker::GnuOnStaticlib => {
                    tools::arm_gcc()?.flags("-nostdlib -Wl,--gc-sections,-Ttext=0x20000")
                }
                _ => machine
                    .linker
                    .flags("--plugin-opt=mcpu=cortex-m55 --plugin-opt=O3"),
            };
            _ = machine.link(&folder, symbols.clone(), &[build.library(&name)?])?;
            path = folder.join("program");
        }
        let program = machine.program(&path, symbols);
        Ok(Built {
            path,
            program,
            build,
        })
    }
}

/// Compiles C with `clang -O2` and its own header, and gives the executable. No two tests may use
/// one `purpose`.
pub fn clang(purpose: &str, source: &str, symbols: Vec<String>) -> Result<(PathBuf, Program)> {
    let (folder, machine) = (
        scratch(&format!("mve-{purpose}-clang"))?,
        Machine::cortex_m55()?,
    );
    let source = write(folder.join("cases.c"), source)?;
    let object = source.with_extension("o");
    let compiler = machine
        .compiler
        .clone()
        .flags("-O2 -fno-strict-aliasing -c");
    compiler.arg(source).arg("-o").arg(&object).run()?;
    let program = machine.link(&folder, symbols, &[object])?;
    Ok((folder.join("program"), program))
}

/// Compiles the C or C++ `source` for this machine, against `include/host`. No two tests may use one `purpose`.
pub fn host_c(
    purpose: &str,
    compiler: HostC,
    flags: &str,
    source: &str,
    symbols: Vec<String>,
) -> Result<Program> {
    let folder = scratch(&format!("mve-{purpose}-{compiler}"))?;
    let (name, standard) = match compiler.is_cxx() {
        true => ("cases.cpp", "-std=c++17"),
        false => ("cases.c", "-std=c11"),
    };
    let (source, object) = (write(folder.join(name), source)?, folder.join("cases.o"));
    let build = compiler.command(PACKAGE)?.flags(flags);
    let strict = "-fno-strict-aliasing -Wall -Wextra -Wpedantic -Werror -c";
    (build
        .clone()
        .arg(standard)
        .flags(strict)
        .arg(source)
        .arg("-o")
        .arg(&object))
    .run()?;
    let mut machine = Machine::native(tools::gcc()?);
    machine.linker = build;
    machine.link(&folder, symbols, &[object])
}

/// Builds the Rust `items` for this machine. No two tests may use one `purpose`.
pub fn host_rust(
    purpose: &str,
    profile: &str,
    items: &str,
    symbols: Vec<String>,
) -> Result<Program> {
    let name = format!("mve-{purpose}-host-{profile}");
    let project = Project::new(&name)
        .dependency(PACKAGE, &[])
        .dependency("intrinsics-cde", &[]);
    let project = project.manifest("[lib]\ncrate-type = [\"staticlib\"]");
    let cargo = project.file("src/lib.rs", items).write()?.profile(profile);
    let build = cargo
        .args(["--config", "profile.dev.debug=false"])
        .build()?;
    Machine::native(tools::gcc()?).link(&scratch(&name)?, symbols, &[build.library(&name)?])
}

/// The instructions of `function` that call another.
pub fn calls(program: &Path, function: &str) -> Result<Vec<String>> {
    let code = intrinsics_harness::code::disassemble_function(program, DISASSEMBLER, function)?;
    let is_call = |text: &String| text.starts_with("bl ") || text.starts_with("blx ");
    Ok(code.into_iter().map(|it| it.text).filter(is_call).collect())
}
