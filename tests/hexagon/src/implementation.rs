//! The ways to reach an intrinsic.

use std::fmt;
use std::path::PathBuf;

use intrinsics_harness::{Cargo, Compiler, Project, Result, target};

use crate::{Case, Header, Processor, c_object, nightly, rust_source};

/// A compiler, and a lowering or a header.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Implementation {
    /// The crate's default lowering.
    Rust(Compiler),
    /// The crate with its `asm` feature, on Rust 1.96.
    Asm,
    /// The default lowering on Rust 1.97 or later, over a stand-in for `core`.
    Nightly,
    /// A header, compiled by clang.
    C(Header),
}

impl Implementation {
    /// The oracle.
    pub const CLANG: Self = Self::C(Header::Clang);

    /// All of ours.
    pub const OURS: [Self; 5] = [
        Self::Rust(Compiler::V1_95),
        Self::Rust(Compiler::V1_96),
        Self::Asm,
        Self::Nightly,
        Self::C(Header::Ours),
    ];

    /// Compiles the cases at optimisation level 0 or 3. No two tests may use one `purpose`.
    ///
    /// With `to_link`, the result may be an archive that also holds `core`.
    pub fn compile(
        self,
        purpose: &str,
        cases: &[Case],
        processor: &Processor,
        level: u8,
        to_link: bool,
    ) -> Result<PathBuf> {
        let name = format!("hexagon-{purpose}-{self}-{processor}-o{level}");
        match self {
            Self::C(header) => c_object(&name, cases, header, processor, &format!("-O{level}")),
            Self::Nightly => nightly::object(&name, &rust_source(cases), processor, level),
            _ if to_link => self.archive(&name, &rust_source(cases), processor, level),
            _ => {
                let source = format!("#![no_std]\n{}", rust_source(cases));
                let project = self.project(&name).file("src/lib.rs", source);
                self.configure(project.write()?, processor, level)
                    .emit("obj")
            }
        }
    }

    /// Compiles Rust items into a static library.
    pub fn archive(
        self,
        name: &str,
        items: &str,
        processor: &Processor,
        level: u8,
    ) -> Result<PathBuf> {
        let source = format!(
            "#![no_std]\n{items}\n\
             #[panic_handler] fn panic(_: &core::panic::PanicInfo) -> ! {{\n\
             unsafe extern \"C\" {{ safe fn abort() -> !; }} abort() }}\n"
        );
        let project = (self.project(name).file("src/lib.rs", source))
            .manifest("[lib]\ncrate-type = [\"staticlib\"]");
        let cargo = self.configure(project.write()?, processor, level);
        cargo.build()?.library(name)
    }

    /// A crate that depends on `intrinsics-hexagon`.
    pub fn project(self, name: &str) -> Project {
        let features: &[&str] = if self == Self::Asm { &["asm"] } else { &[] };
        Project::new(name).dependency("intrinsics-hexagon", features)
    }

    /// Sets `cargo` to build for `processor`, in a debug build for level 0 and else in a release build.
    pub fn configure(self, cargo: Cargo, processor: &Processor, level: u8) -> Cargo {
        let compiler = match self {
            Self::Rust(compiler) => compiler,
            _ => Compiler::V1_96,
        };
        (cargo.compiler(compiler).target(target::HEXAGON).unstable())
            .rustflags(&processor.rustflags())
            // Equal functions keep their own names in a disassembly.
            .rustflags("-Zmerge-functions=disabled")
            .profile(if level == 0 { "dev" } else { "release" })
            .cache(&format!("hexagon-{self}-{processor}"))
    }
}

/// A name that can be part of a package's.
impl fmt::Display for Implementation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Rust(compiler) => write!(f, "rust-{}", compiler.to_string().replace('.', "-")),
            Self::Asm => f.write_str("asm"),
            Self::Nightly => f.write_str("nightly"),
            Self::C(Header::Ours) => f.write_str("our-header"),
            Self::C(Header::Clang) => f.write_str("clang"),
        }
    }
}
