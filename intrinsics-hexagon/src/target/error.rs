//! Why a target is refused.

use core::fmt;

use super::{Cpu, HvxLength, HvxVersion};

/// A name that is unknown, or a choice that makes no sense. Its message gives the valid choices.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(pub(super) ErrorKind);

impl Error {
    /// What is wrong.
    #[must_use]
    pub fn kind(&self) -> ErrorKind {
        self.0
    }
}

/// What is wrong in an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// No CPU has the name.
    UnknownCpu,
    /// No version of HVX has the name.
    UnknownHvxVersion,
    /// No vector length has the name.
    UnknownHvxLength,
    /// No feature has the name, or it cannot have the sign.
    UnknownFeature,
    /// The CPU is older than HVX.
    CpuLacksHvx(Cpu),
    /// An option of HVX was chosen while HVX is off.
    NeedsHvx,
    /// Floating point was chosen for a version of HVX that has none.
    HvxLacksFloat(HvxVersion),
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let versions = HvxVersion::ALL.iter();
        match self.0 {
            ErrorKind::UnknownCpu => choose(f, "unknown CPU", Cpu::ALL),
            ErrorKind::UnknownHvxVersion => choose(f, "unknown HVX version", versions),
            ErrorKind::UnknownHvxLength => choose(f, "unknown vector length", HvxLength::ALL),
            ErrorKind::UnknownFeature => {
                f.write_str("unknown feature; choose one of ")?;
                let lengths = HvxLength::ALL.iter().map(|length| length.llvm_name());
                for name in versions.map(|version| version.llvm_name()).chain(lengths) {
                    write!(f, "+{name}, ")?;
                }
                f.write_str("or `+` or `-` and hvx, hvx-qfloat, hvx-ieee-fp, audio or long-calls")
            }
            ErrorKind::CpuLacksHvx(cpu) => {
                let with_hvx = Cpu::ALL.iter().filter(|cpu| cpu.hvx().is_some());
                choose(f, format_args!("{cpu} has no HVX"), with_hvx)
            }
            ErrorKind::NeedsHvx => {
                f.write_str("HVX is off; turn it on with -mhvx or -mhvx=VERSION")
            }
            ErrorKind::HvxLacksFloat(version) => {
                let with_float = versions.filter(|version| version.has_float());
                choose(
                    f,
                    format_args!("HVX {version} has no floating point"),
                    with_float,
                )
            }
        }
    }
}

impl core::error::Error for Error {}

fn choose(
    f: &mut fmt::Formatter<'_>,
    problem: impl fmt::Display,
    choices: impl IntoIterator<Item: fmt::Display>,
) -> fmt::Result {
    write!(f, "{problem}; choose one of ")?;
    for (index, choice) in choices.into_iter().enumerate() {
        write!(f, "{}{choice}", if index == 0 { "" } else { ", " })?;
    }
    Ok(())
}
