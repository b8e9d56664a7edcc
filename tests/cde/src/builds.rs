//! The ways of building firmware, and of running it.

use std::fs;
use std::path::{Path, PathBuf};

use intrinsics_harness::{Cargo, Cmd, Result, qemu, scratch, target, tools, workspace};

/// QEMU's board with a Cortex-M55.
pub const M55: &str = "mps3-an547";
/// QEMU's board with a Cortex-M33.
pub const M33: &str = "mps2-an505";

/// That of a program which runs on the host and as firmware.
pub const BUILD_SCRIPT: &str = r#"fn main() { if std::env::var("TARGET").unwrap().starts_with("thumb") { println!("cargo::rustc-link-arg=-Tlink.x") } }"#;

/// `+cdecp0` to `+cdecp7`, with `separator` between them.
pub fn all_coprocessors(separator: &str) -> String {
    let features: Vec<_> = (0..8).map(|cp| format!("+cdecp{cp}")).collect();
    features.join(separator)
}

/// The flags with which `llvm-mc` and `llvm-objdump` know every instruction.
pub fn llvm_flags() -> String {
    format!(
        "--triple=thumbv8.1m.main --mattr=+mve.fp,+fp64,{}",
        all_coprocessors(",")
    )
}

/// A configuration of the Rust compiler, which decides how the intrinsics are lowered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lowering {
    /// Its name in tests.
    pub name: &'static str,
    target: &'static str,
    /// Whether it has `-Ctarget-cpu=cortex-m55`.
    pub is_m55: bool,
    /// Whether it has `-Clinker-plugin-lto`.
    pub is_inlined: bool,
    /// Whether it has the `nightly` feature.
    pub is_llvm: bool,
}

impl Lowering {
    /// Stable Rust with no flags, for the soft-float ABI.
    pub const SOFT: Self = Self {
        name: "soft",
        target: target::THUMB_SOFT,
        is_m55: false,
        is_inlined: false,
        is_llvm: false,
    };
    /// The same for the hard-float ABI.
    pub const HARD: Self = Self {
        name: "hard",
        target: target::THUMB_HARD,
        ..Self::SOFT
    };
    /// Stable Rust with S and D registers.
    pub const HARD_M55: Self = Self {
        name: "hard_m55",
        is_m55: true,
        ..Self::HARD
    };
    /// The same for the soft-float ABI.
    pub const SOFT_M55: Self = Self {
        name: "soft_m55",
        is_m55: true,
        ..Self::SOFT
    };
    /// Stable Rust with the shims.
    pub const INLINED: Self = Self {
        name: "inlined",
        is_inlined: true,
        ..Self::HARD_M55
    };
    /// The same for the soft-float ABI.
    pub const SOFT_INLINED: Self = Self {
        name: "soft_inlined",
        is_inlined: true,
        ..Self::SOFT_M55
    };
    /// LLVM's intrinsics for core registers.
    pub const LLVM_SOFT: Self = Self {
        name: "llvm_soft",
        is_llvm: true,
        ..Self::SOFT
    };
    /// LLVM's intrinsics for core and S registers.
    pub const LLVM_HARD: Self = Self {
        name: "llvm_hard",
        is_llvm: true,
        ..Self::HARD
    };
    /// All of LLVM's intrinsics.
    pub const LLVM_M55: Self = Self {
        name: "llvm_m55",
        is_llvm: true,
        ..Self::HARD_M55
    };

    /// `cargo`, whose package depends on `intrinsics-cde`, in this configuration.
    pub fn apply(self, cargo: Cargo) -> Cargo {
        let mut cargo = cargo.target(self.target).cache("cde");
        if self.is_m55 {
            cargo = cargo.rustflag("-Ctarget-cpu=cortex-m55");
        }
        if self.is_inlined {
            cargo = cargo.rustflag("-Clinker-plugin-lto");
        }
        if self.is_llvm {
            let features = format!("-Ctarget-feature={}", all_coprocessors(","));
            cargo = cargo
                .unstable()
                .features("intrinsics-cde/nightly")
                .rustflag(features);
        }
        cargo
    }

    /// A program of `tests/cde/firmware`. Stable builds must give no warning.
    pub fn firmware(self, profile: &str, program: &str) -> Result<PathBuf> {
        let cargo = self.apply(firmware()).profile(profile);
        let build = cargo.args(["--bin", program]).build()?;
        // rustc warns that it does not know `cdecpN`.
        let build = if self.is_llvm {
            build
        } else {
            build.without_warnings()?
        };
        build.executable(program)
    }
}

/// The package of test programs.
pub fn firmware() -> Cargo {
    Cargo::new("tests/cde/firmware").cache("cde")
}

/// The crate in `dir`, which is in the checkout but must not be claimed by its workspace.
pub fn detached(dir: &Path) -> Result<Cargo> {
    let manifest = dir.join("Cargo.toml");
    let text = fs::read_to_string(&manifest)?;
    if !text.contains("[workspace]") {
        fs::write(manifest, text + "\n[workspace]\n")?;
    }
    Ok(Cargo::new(dir).cache("cde"))
}

/// The file `name` of `tests/cde/programs`.
pub fn program(name: &str) -> PathBuf {
    workspace().join("tests/cde/programs").join(name)
}

/// clang for bare-metal Arm.
pub fn clang() -> Result<Cmd> {
    Ok(tools::clang()?.flags("--target=arm-none-eabi -ffreestanding"))
}

/// Compiles `source`, and links it where the firmware looks for a guest. `name` must be unique.
pub fn guest(name: &str, compiler: Cmd, source: &Path) -> Result<PathBuf> {
    let object = scratch("cde-guests")?.join(format!("{name}.o"));
    let image = object.with_extension("elf");
    compiler
        .arg("-c")
        .arg(source)
        .arg("-o")
        .arg(&object)
        .run()?;
    let script = program("guest.ld");
    tools::lld()?
        .arg("-T")
        .args([&script, &object])
        .arg("-o")
        .arg(&image)
        .run()?;
    Ok(image)
}

/// `firmware` on `board`, with a [`guest`] beside it in memory.
pub fn with_guest(board: &str, firmware: &Path, guest: &Path) -> Result<Cmd> {
    let file = guest.display().to_string().replace(',', ",,");
    Ok(qemu::system_arm(board, firmware)?.args(["-device", &format!("loader,file={file}")]))
}
