//! What compilers know about Hexagon: CPUs, features, predefined macros and register names.
//!
//! It describes any CPU, whatever this crate was built for, and serves build scripts and tools.
//!
//! ```
//! use intrinsics_hexagon::target::{Cpu, Register, Target};
//!
//! let cpu: Cpu = "hexagonv73".parse()?;
//! let target = Target::new(cpu).with_hvx()?.with_feature("+hvx-ieee-fp")?;
//! assert!(target.has_feature("hvx-length128b"));
//! assert!(target.macros().any(|it| it.to_string() == "#define __HVX_ARCH__ 73"));
//! assert_eq!(
//!     target.rustflags().to_string(),
//!     "-Cllvm-args=-enable-pipeliner=false -Cllvm-args=-hvc-va=false \
//!      -Cllvm-args=-hexagon-vlcr-iteration-lim=0 \
//!      -Ctarget-cpu=hexagonv73 -Ctarget-feature=+hvxv73,+hvx-length128b,+hvx-qfloat,+hvx-ieee-fp",
//! );
//!
//! assert!(cpu.has_float16() && !cpu.has_bfloat16());
//! assert_eq!(Register::from_name("sp"), Some(Register::R29));
//! # Ok::<(), intrinsics_hexagon::target::Error>(())
//! ```

mod error;
mod faults;

use core::fmt;
use core::str::FromStr;

pub use self::error::{Error, ErrorKind};
pub use crate::generated::tables::{Cpu, HvxLength, HvxVersion, Register, RegisterFile};

/// clang's default, v68.
impl Default for Cpu {
    fn default() -> Self {
        Self::V68
    }
}

impl FromStr for Cpu {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        Self::from_name(name).ok_or(Error(ErrorKind::UnknownCpu))
    }
}

/// Like clang, it takes either case.
impl FromStr for HvxVersion {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let mut all = Self::ALL.iter().copied();
        let found = all.find(|it| it.name().eq_ignore_ascii_case(name));
        found.ok_or(Error(ErrorKind::UnknownHvxVersion))
    }
}

/// Like clang, it takes either case.
impl FromStr for HvxLength {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let mut all = Self::ALL.iter().copied();
        let found = all.find(|it| it.name().eq_ignore_ascii_case(name));
        found.ok_or(Error(ErrorKind::UnknownHvxLength))
    }
}

/// A CPU with a choice of extensions that makes sense.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Target {
    cpu: Cpu,
    hvx: Option<Hvx>,
    audio: bool,
    long_calls: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Hvx {
    version: HvxVersion,
    /// Unless they are chosen, these follow from the version.
    length: Option<HvxLength>,
    qfloat: Option<bool>,
    ieee_fp: bool,
}

impl Hvx {
    fn length(self) -> HvxLength {
        self.length.unwrap_or(self.version.default_length())
    }

    fn has_qfloat(self) -> bool {
        self.qfloat.unwrap_or(self.version.has_float())
    }
}

impl Default for Target {
    fn default() -> Self {
        Self::new(Cpu::default())
    }
}

impl Target {
    /// A CPU as `-mcpu` alone gives it: without HVX.
    #[must_use]
    pub const fn new(cpu: Cpu) -> Self {
        Self {
            cpu,
            hvx: None,
            audio: cpu.is_tiny(),
            long_calls: false,
        }
    }

    /// Adds the CPU's own version of HVX, like `-mhvx`.
    ///
    /// # Errors
    ///
    /// If the CPU is older than HVX.
    pub fn with_hvx(self) -> Result<Self, Error> {
        self.with_hvx_version(
            self.cpu
                .hvx()
                .ok_or(Error(ErrorKind::CpuLacksHvx(self.cpu)))?,
        )
    }

    /// Adds a version of HVX, like `-mhvx=v68`.
    ///
    /// # Errors
    ///
    /// If the CPU is older than HVX, or floating point is on and this version has none.
    pub fn with_hvx_version(mut self, version: HvxVersion) -> Result<Self, Error> {
        self.cpu
            .hvx()
            .ok_or(Error(ErrorKind::CpuLacksHvx(self.cpu)))?;
        self.hvx.get_or_insert(Hvx {
            version,
            length: None,
            qfloat: None,
            ieee_fp: false,
        });
        self.change_hvx(|hvx| hvx.version = version)
    }

    /// Chooses the vector length, like `-mhvx-length=64b`.
    ///
    /// # Errors
    ///
    /// If HVX is off.
    pub fn with_hvx_length(self, length: HvxLength) -> Result<Self, Error> {
        self.change_hvx(|hvx| hvx.length = Some(length))
    }

    /// Follows one of LLVM's features, such as `+hvxv68`, `+hvx-ieee-fp` or `-long-calls`.
    ///
    /// # Errors
    ///
    /// If the feature is unknown, or needs what the target lacks.
    pub fn with_feature(mut self, feature: &str) -> Result<Self, Error> {
        let (on, name) = match feature.split_at_checked(1) {
            Some(("+", name)) => (true, name),
            Some(("-", name)) => (false, name),
            _ => return Err(Error(ErrorKind::UnknownFeature)),
        };
        let version = HvxVersion::ALL.iter().find(|it| it.llvm_name() == name);
        let length = HvxLength::ALL.iter().find(|it| it.llvm_name() == name);
        match (name, version, length) {
            ("audio", ..) => self.audio = on,
            ("long-calls", ..) => self.long_calls = on,
            ("hvx", ..) if !on => self.hvx = None,
            ("hvx", ..) if self.hvx.is_none() => return self.with_hvx(),
            ("hvx", ..) => {}
            ("hvx-qfloat" | "hvx-ieee-fp", ..) if !on && self.hvx.is_none() => {}
            ("hvx-qfloat", ..) => return self.change_hvx(|hvx| hvx.qfloat = Some(on)),
            ("hvx-ieee-fp", ..) => return self.change_hvx(|hvx| hvx.ieee_fp = on),
            (_, Some(&version), _) if on => return self.with_hvx_version(version),
            (_, _, Some(&length)) if on => return self.with_hvx_length(length),
            _ => return Err(Error(ErrorKind::UnknownFeature)),
        }
        Ok(self)
    }

    fn change_hvx(mut self, change: impl FnOnce(&mut Hvx)) -> Result<Self, Error> {
        let hvx = self.hvx.as_mut().ok_or(Error(ErrorKind::NeedsHvx))?;
        change(hvx);
        if (hvx.ieee_fp || hvx.has_qfloat()) && !hvx.version.has_float() {
            return Err(Error(ErrorKind::HvxLacksFloat(hvx.version)));
        }
        Ok(self)
    }

    /// Its CPU.
    #[must_use]
    pub const fn cpu(&self) -> Cpu {
        self.cpu
    }

    /// Its version of HVX, if HVX is on.
    #[must_use]
    pub fn hvx_version(&self) -> Option<HvxVersion> {
        self.hvx.map(|hvx| hvx.version)
    }

    /// Its vector length, if HVX is on.
    #[must_use]
    pub fn hvx_length(&self) -> Option<HvxLength> {
        self.hvx.map(Hvx::length)
    }

    /// Whether it has a feature, named without a sign. Of the versions, it has only its own.
    #[must_use]
    pub fn has_feature(&self, name: &str) -> bool {
        let has_in_hvx = |hvx: Hvx| match name {
            "hvx" => true,
            "hvx-qfloat" => hvx.has_qfloat(),
            "hvx-ieee-fp" => hvx.ieee_fp,
            _ => name == hvx.version.llvm_name() || name == hvx.length().llvm_name(),
        };
        match name {
            "hexagon" => true,
            "audio" => self.audio,
            "long-calls" => self.long_calls,
            _ => name == self.cpu.llvm_name() || self.hvx.is_some_and(has_in_hvx),
        }
    }

    /// The features that clang's driver passes for it, in its order. The CPU implies the others.
    pub fn llvm_features(&self) -> impl Iterator<Item = LlvmFeature> + use<> {
        let feature = |name, is_enabled| LlvmFeature { name, is_enabled };
        let hvx = self.hvx;
        let features = [
            Some(feature("long-calls", self.long_calls)),
            hvx.map(|hvx| feature(hvx.version.llvm_name(), true)),
            hvx.map(|hvx| feature(hvx.length().llvm_name(), true)),
            hvx.and_then(|hvx| Some(feature("hvx-qfloat", hvx.qfloat?))),
            hvx.and_then(|hvx| hvx.ieee_fp.then_some(feature("hvx-ieee-fp", true))),
            (self.audio != self.cpu.is_tiny()).then_some(feature("audio", self.audio)),
        ];
        features.into_iter().flatten()
    }

    /// The macros that clang predefines because the target is Hexagon.
    pub fn macros(&self) -> impl Iterator<Item = Macro> + use<> {
        let Self { cpu, hvx, .. } = *self;
        let number = |name, value| Some(Macro { name, value });
        let flag = |name, defined: bool| number(name, 1).filter(|_| defined);
        let is_double = self.hvx_length() == Some(HvxLength::Bytes128);
        let macros = [
            number("__GCC_HAVE_SYNC_COMPARE_AND_SWAP_1", 1),
            number("__GCC_HAVE_SYNC_COMPARE_AND_SWAP_2", 1),
            number("__GCC_HAVE_SYNC_COMPARE_AND_SWAP_4", 1),
            number("__GCC_HAVE_SYNC_COMPARE_AND_SWAP_8", 1),
            number("__HEXAGON_ARCH__", cpu.number()),
            flag("__HEXAGON_AUDIO__", self.audio),
            number("__HEXAGON_PHYSICAL_SLOTS__", cpu.slots()),
            number(cpu.macro_name(), 1),
            flag("__HVXDBL__", is_double && cpu.defines_hvxdbl()),
            hvx.and_then(|hvx| number("__HVX_ARCH__", hvx.version.number())),
            flag("__HVX_IEEE_FP__", self.has_feature("hvx-ieee-fp")),
            hvx.and_then(|hvx| number("__HVX_LENGTH__", hvx.length().bytes())),
            flag("__HVX__", hvx.is_some()),
            (cpu.qdsp6_macro_name()).and(number("__QDSP6_ARCH__", cpu.number())),
            cpu.qdsp6_macro_name().and_then(|name| number(name, 1)),
            number("__hexagon__", 1),
            number("__qdsp6__", 1),
        ];
        macros.into_iter().flatten()
    }

    /// The options that turn off the passes of LLVM that miscompile loops for it.
    ///
    /// rustc takes each after `-Cllvm-args=`, and clang after `-mllvm`.
    pub fn llvm_options(&self) -> impl Iterator<Item = &'static str> + use<> {
        faults::cures(self.hvx.is_some())
    }

    /// The flags with which clang compiles for it, with a space between them. They name no triple.
    ///
    /// They include the [`llvm_options`](Self::llvm_options).
    #[must_use]
    pub fn cflags(&self) -> impl fmt::Display + use<> {
        let target = *self;
        fmt::from_fn(move |f| {
            write!(f, "-mcpu={}", target.cpu)?;
            if let Some(hvx) = target.hvx {
                write!(f, " -mhvx={} -mhvx-length={}", hvx.version, hvx.length())?;
            }
            for LlvmFeature { name, is_enabled } in target.llvm_features() {
                match (name, is_enabled) {
                    ("long-calls" | "hvx-ieee-fp" | "hvx-qfloat", true) => write!(f, " -m{name}")?,
                    ("hvx-qfloat", false) => write!(f, " -mno-{name}")?,
                    // The driver has no option for it.
                    ("audio", true) => f.write_str(" -Xclang -target-feature -Xclang +audio")?,
                    ("audio", false) => f.write_str(" -Xclang -target-feature -Xclang -audio")?,
                    _ => {}
                }
            }
            (target.llvm_options()).try_for_each(|it| write!(f, " -mllvm {it}"))
        })
    }

    /// The flags with which rustc compiles for it, with a space between them.
    ///
    /// They start with the [`llvm_options`](Self::llvm_options), and end with the list of features.
    #[must_use]
    pub fn rustflags(&self) -> impl fmt::Display + use<> {
        let target = *self;
        fmt::from_fn(move |f| {
            (target.llvm_options()).try_for_each(|it| write!(f, "-Cllvm-args={it} "))?;
            write!(f, "-Ctarget-cpu={} -Ctarget-feature=", target.cpu)?;
            // rustc's targets start with 128-byte vectors.
            match target.hvx {
                None => f.write_str("-hvx-length128b,-hvx")?,
                Some(hvx) => {
                    write!(f, "+{}", hvx.version.llvm_name())?;
                    if hvx.length() != HvxLength::Bytes128 {
                        f.write_str(",-hvx-length128b")?;
                    }
                    write!(f, ",+{}", hvx.length().llvm_name())?;
                    if hvx.version.has_float() {
                        let sign = if hvx.has_qfloat() { '+' } else { '-' };
                        write!(f, ",{sign}hvx-qfloat")?;
                    }
                }
            }
            let mut others = target.llvm_features().filter(|feature| match feature.name {
                "long-calls" | "hvx-ieee-fp" => feature.is_enabled,
                name => name == "audio",
            });
            others.try_for_each(|feature| write!(f, ",{feature}"))
        })
    }
}

/// One of LLVM's features, turned on or off. It displays as `+name` or `-name`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct LlvmFeature {
    /// Its name, such as `hvxv68`.
    pub name: &'static str,
    /// Whether it is on.
    pub is_enabled: bool,
}

impl fmt::Display for LlvmFeature {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{}{}",
            if self.is_enabled { '+' } else { '-' },
            self.name
        )
    }
}

/// A predefined macro. It displays as `#define NAME VALUE`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Macro {
    /// Its name, such as `__HVX_ARCH__`.
    pub name: &'static str,
    /// Its value.
    pub value: u32,
}

impl fmt::Display for Macro {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#define {} {}", self.name, self.value)
    }
}
