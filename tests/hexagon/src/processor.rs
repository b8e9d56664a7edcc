//! What to compile for.

use std::fmt;

use intrinsics_harness::{Cmd, Result, tools, workspace};

use crate::Intrinsic;

/// As the manual asks, these turn off the passes that miscompile loops.
const LLVM_OPTIONS: [&str; 3] = [
    "-enable-pipeliner=false",
    "-hvc-va=false",
    "-hexagon-vlcr-iteration-lim=0",
];

/// A CPU and its extensions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Processor {
    /// The version of the CPU, and of HVX if there is any.
    pub version: u32,
    /// The vector length, or 0 for no HVX.
    pub bytes: usize,
    /// Whether it has the audio extension.
    pub audio: bool,
    /// Whether it has HVX's IEEE floating point.
    pub ieee_fp: bool,
}

impl Processor {
    /// All that QEMU can execute.
    pub const QEMU: Self = Self::full(73, 128);

    /// LLVM's own settings of the options that [`clang`](Self::clang) and [`rustflags`](Self::rustflags) change.
    pub const FAULTY_PASSES: [&str; 3] = [
        "-enable-pipeliner=true",
        "-hvc-va=true",
        "-hexagon-vlcr-iteration-lim=2",
    ];

    /// A version with HVX, if it can have it, and no other extension.
    pub const fn plain(version: u32, bytes: usize) -> Self {
        Self {
            version,
            bytes: if version >= 60 { bytes } else { 0 },
            audio: false,
            ieee_fp: false,
        }
    }

    /// A version with every extension that it can have.
    pub const fn full(version: u32, bytes: usize) -> Self {
        Self {
            audio: version >= 67,
            ieee_fp: version >= 68,
            ..Self::plain(version, bytes)
        }
    }

    /// Whether the definitions say that it has `intrinsic`.
    pub fn has(&self, intrinsic: &Intrinsic) -> bool {
        let needs = |name| intrinsic.requires.iter().any(|it| it == name);
        intrinsic.version <= self.version
            && [0, self.bytes].contains(&intrinsic.bytes)
            && (self.audio || !needs("Audio"))
            && (self.ieee_fp || !needs("IeeeFloat"))
    }

    /// clang, set to compile for it without a C library, and to find our header.
    pub fn clang(&self) -> Result<Cmd> {
        let mut flags = format!("--target=hexagon -mv{} -G0 -ffreestanding", self.version);
        if self.bytes != 0 {
            flags += &format!(" -mhvx -mhvx-length={}b", self.bytes);
        }
        if self.ieee_fp {
            flags += " -mhvx-ieee-fp";
        }
        if self.audio {
            flags += " -Xclang -target-feature -Xclang +audio";
        }
        for option in LLVM_OPTIONS {
            flags += &format!(" -mllvm {option}");
        }
        Ok(tools::clang()?
            .flags(&flags)
            .arg("-I")
            .arg(workspace().join("intrinsics-hexagon/include")))
    }

    /// The flags that make rustc compile for it.
    pub fn rustflags(&self) -> String {
        let version = self.version;
        let mut features = match self.bytes {
            0 => "-hvx-length128b,-hvx".to_owned(),
            64 => format!("+hvxv{version},-hvx-length128b,+hvx-length64b"),
            _ => format!("+hvxv{version},+hvx-length128b"),
        };
        if self.ieee_fp {
            features += ",+hvx-ieee-fp";
        }
        if self.audio {
            features += ",+audio";
        }
        let options = LLVM_OPTIONS.map(|it| format!("-Cllvm-args={it} ")).concat();
        format!("{options}-Ctarget-cpu=hexagonv{version} -Ctarget-feature={features}")
    }
}

/// A name that can be part of a file's.
impl fmt::Display for Processor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let audio = if self.audio { "-audio" } else { "" };
        let ieee_fp = if self.ieee_fp { "-ieee" } else { "" };
        write!(f, "v{}-{}b{audio}{ieee_fp}", self.version, self.bytes)
    }
}
