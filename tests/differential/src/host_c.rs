//! The compilers that build C against `include/host`.

use std::fmt;

use intrinsics_harness::{Cmd, Result, tools, workspace};

/// A compiler and a language.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum HostC {
    Gcc,
    Clang,
    GccCxx,
    ClangCxx,
}

impl HostC {
    /// Every one.
    pub const ALL: [Self; 4] = [Self::Gcc, Self::Clang, Self::GccCxx, Self::ClangCxx];

    /// Whether the language is C++.
    pub fn is_cxx(self) -> bool {
        matches!(self, Self::GccCxx | Self::ClangCxx)
    }

    /// The command that a user of `package` runs: all that it adds is the folder.
    pub fn command(self, package: &str) -> Result<Cmd> {
        let compiler = match self {
            Self::Gcc => tools::gcc()?,
            Self::Clang => tools::clang()?,
            Self::GccCxx => tools::gxx()?,
            Self::ClangCxx => tools::clang_cxx()?.arg("-Wno-deprecated"),
        };
        let headers = workspace().join(package).join("include/host");
        Ok(compiler.arg("-I").arg(headers))
    }
}

/// A name that can be part of a file's.
impl fmt::Display for HostC {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["gcc", "clang", "g++", "clang++"][*self as usize])
    }
}
