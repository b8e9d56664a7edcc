//! Why an extension is on or off.

use core::fmt::{self, Display, Formatter};

use super::extension_set::Link;
use super::flags::Origin;
use super::{Error, Extension, Target};

/// Why an extension is on or off, which it displays as a sentence.
///
/// ```
/// use intrinsics_aarch64::target::{Explanation, Extension};
///
/// let why = Explanation::new(Extension::Sve2, None, Some("neoverse-v2+nosve"))?;
/// assert_eq!(why.to_string(), "sve2 is off: `+nosve` disables it, because it requires sve");
/// # Ok::<(), intrinsics_aarch64::target::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Explanation {
    extension: Extension,
    is_enabled: bool,
    cause: Cause,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Cause {
    NeverEnabled,
    /// The driver's last change, which the back end keeps.
    Driver(Origin, Option<Link>),
    /// The back end's last change, which the driver did not ask for.
    Backend(Origin),
}

impl Explanation {
    /// Explains `extension` under the flags that [`Target::new`] takes.
    ///
    /// # Errors
    /// If an architecture, a CPU or a modifier is unknown.
    pub fn new(
        extension: Extension,
        march: Option<&str>,
        mcpu: Option<&str>,
    ) -> Result<Self, Error> {
        let mut in_driver = None;
        let target = Target::observed(march, mcpu, |changed, origin, link| {
            if changed == extension {
                in_driver = Some(Cause::Driver(origin, link));
            }
        })?;
        let (mut is_enabled, mut in_backend) = (false, Cause::NeverEnabled);
        for (origin, extensions) in target.backend_steps() {
            if extensions.contains(extension) != is_enabled {
                (is_enabled, in_backend) = (!is_enabled, Cause::Backend(origin));
            }
        }
        let layers_agree = target.driver().enabled().contains(extension) == is_enabled;
        let cause = in_driver.filter(|_| layers_agree).unwrap_or(in_backend);
        Ok(Self {
            extension,
            is_enabled,
            cause,
        })
    }

    /// Whether compiled code may use the extension.
    #[must_use]
    pub const fn is_enabled(&self) -> bool {
        self.is_enabled
    }
}

impl Display for Explanation {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (state, verb) = if self.is_enabled {
            ("on", "enables")
        } else {
            ("off", "disables")
        };
        write!(f, "{} is {state}: ", self.extension)?;
        let (origin, link) = match self.cause {
            Cause::NeverEnabled => return f.write_str("nothing enables it"),
            Cause::Driver(origin, link) => (origin, link),
            Cause::Backend(Origin::Modifier(modifier)) => {
                return write!(
                    f,
                    "the back end {verb} it along with {}",
                    modifier.extension()
                );
            }
            Cause::Backend(origin) => {
                f.write_str("in the back end, ")?;
                (origin, None)
            }
        };
        match origin {
            Origin::Architecture(architecture) => {
                write!(f, "the architecture {architecture} has it")?
            }
            Origin::Cpu(cpu) => write!(f, "the CPU {cpu} has it")?,
            Origin::Modifier(modifier) => write!(f, "`+{modifier}` {verb} it")?,
        }
        match link {
            Some(Link::RequiredBy(other)) => write!(f, ", because {other} requires it"),
            Some(Link::Requires(other)) => write!(f, ", because it requires {other}"),
            Some(Link::GoesWith(other)) => write!(f, ", because it goes with {other}"),
            None => Ok(()),
        }
    }
}
