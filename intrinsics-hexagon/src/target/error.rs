//! Why a target is refused.

use core::fmt;

use super::{Cpu, HvxLength, HvxVersion};

/// A name that is unknown, or a choice that makes no sense. Its message gives the valid choices.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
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
        match self {
            Self::UnknownCpu => choose(f, "unknown CPU", Cpu::ALL),
            Self::UnknownHvxVersion => choose(f, "unknown HVX version", versions),
            Self::UnknownHvxLength => choose(f, "unknown vector length", HvxLength::ALL),
            Self::UnknownFeature => {
                f.write_str("unknown feature; choose one of ")?;
                let lengths = HvxLength::ALL.iter().map(|length| length.feature());
                for name in versions.map(|version| version.feature()).chain(lengths) {
                    write!(f, "+{name}, ")?;
                }
                f.write_str("or `+` or `-` and hvx, hvx-qfloat, hvx-ieee-fp, audio or long-calls")
            }
            Self::CpuLacksHvx(cpu) => {
                let with_hvx = Cpu::ALL.iter().filter(|cpu| cpu.hvx().is_some());
                choose(f, format_args!("{cpu} has no HVX"), with_hvx)
            }
            Self::NeedsHvx => f.write_str("HVX is off; turn it on with -mhvx or -mhvx=VERSION"),
            Self::HvxLacksFloat(version) => {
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
