//! `-march` and `-mcpu` together, through both layers.

use super::extension_set::Link;
use super::{Architecture, Cpu, Error, Extension, ExtensionSet, Extensions, Modifier, Rustflags};

/// What clang makes of `-march` and `-mcpu` for Linux or bare metal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Target {
    cpu: Cpu,
    architecture: Architecture,
    driver: ExtensionSet,
}

/// A part of the flags, or of the feature list that the driver makes of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Origin {
    Architecture(Architecture),
    Cpu(Cpu),
    Modifier(Modifier),
}

impl Target {
    /// Parses the values of both flags. With neither, the target is `armv8-a`.
    ///
    /// With both, the driver follows `march` alone and only checks the CPU's modifiers,
    /// but the back end still starts from the CPU's extensions.
    ///
    /// # Errors
    /// If an architecture, a CPU or a modifier is unknown.
    pub fn new(march: Option<&str>, mcpu: Option<&str>) -> Result<Self, Error> {
        Self::observed(march, mcpu, |_, _, _| ())
    }

    /// Parses a value of `-march`, such as `armv8.2-a+sve+nolse`.
    ///
    /// # Errors
    /// If the architecture or a modifier is unknown.
    pub fn from_march(march: &str) -> Result<Self, Error> {
        Self::new(Some(march), None)
    }

    /// Parses a value of `-mcpu`, such as `neoverse-v2+nosve`.
    ///
    /// # Errors
    /// If the CPU or a modifier is unknown.
    pub fn from_mcpu(mcpu: &str) -> Result<Self, Error> {
        Self::new(None, Some(mcpu))
    }

    /// The CPU, which is [`Cpu::Generic`] without `-mcpu`.
    #[must_use]
    pub const fn cpu(&self) -> Cpu {
        self.cpu
    }

    /// The architecture of `-march`, or else the CPU's.
    #[must_use]
    pub const fn architecture(&self) -> Architecture {
        self.architecture
    }

    /// The driver's layer, whose features `clang -###` shows.
    #[must_use]
    pub const fn driver(&self) -> &ExtensionSet {
        &self.driver
    }

    /// The back end's layer: the extensions that compiled code may use.
    #[must_use]
    pub fn extensions(&self) -> Extensions {
        self.backend_steps()
            .last()
            .map_or(Extensions::EMPTY, |(_, extensions)| extensions)
    }

    /// The flags that bring stable rustc closest to this target.
    #[must_use]
    pub fn rustflags(&self) -> Rustflags {
        Rustflags::new(self.cpu, self.extensions())
    }

    /// Parses, and tells `observer` of each extension that the driver switches.
    pub(super) fn observed(
        march: Option<&str>,
        mcpu: Option<&str>,
        mut observer: impl FnMut(Extension, Origin, Option<Link>),
    ) -> Result<Self, Error> {
        let (march, mcpu) = (march.map(split), mcpu.map(split));
        let named_architecture = march.map(|(name, _)| name.parse()).transpose()?;
        let named_cpu = mcpu.map(|(name, _)| name.parse::<Cpu>()).transpose()?;
        let (origin, architecture, defaults) = match (named_architecture, named_cpu) {
            (None, Some(cpu)) => (Origin::Cpu(cpu), cpu.architecture(), cpu.defaults()),
            (named, _) => {
                let architecture = named.unwrap_or(Architecture::Armv8A);
                (
                    Origin::Architecture(architecture),
                    architecture,
                    architecture.defaults(),
                )
            }
        };

        let mut driver = ExtensionSet::new();
        driver.add_defaults(architecture, defaults, &mut |extension, link| {
            observer(extension, origin, link)
        });
        for modifier in modifiers(march.or(mcpu)) {
            let modifier = modifier?;
            let origin = Origin::Modifier(modifier);
            driver.apply_observed(modifier, &mut |extension, link| {
                observer(extension, origin, link)
            });
        }
        modifiers(march.and(mcpu)).try_for_each(|ignored| ignored.map(drop))?;
        Ok(Self {
            cpu: named_cpu.unwrap_or(Cpu::Generic),
            architecture,
            driver,
        })
    }

    /// The back end's extensions after the CPU, and after each entry of the driver's list.
    pub(super) fn backend_steps(&self) -> impl Iterator<Item = (Origin, Extensions)> {
        let start = [
            Origin::Cpu(self.cpu),
            Origin::Architecture(self.architecture),
        ];
        let steps = start
            .into_iter()
            .chain(self.driver.changes().map(Origin::Modifier));
        steps.scan(Extensions::EMPTY, |extensions, origin| {
            match origin {
                Origin::Cpu(cpu) => extensions.extend(cpu.backend_implies().iter().copied()),
                Origin::Architecture(base) => {
                    extensions.extend(base.backend_implies().iter().copied())
                }
                Origin::Modifier(modifier) => apply_in_backend(extensions, modifier),
            }
            Some((origin, *extensions))
        })
    }
}

/// What an entry of a feature list does in the back end.
pub(super) fn apply_in_backend(extensions: &mut Extensions, modifier: Modifier) {
    match modifier {
        Modifier::Enable(added) => extensions.extend(added.backend_implies().iter().copied()),
        Modifier::Disable(removed) => {
            let stays = |extension: &Extension| !extension.backend_implies().contains(&removed);
            *extensions = extensions.iter().filter(stays).collect();
        }
    }
}

/// A flag's name and its modifiers.
fn split(flag: &str) -> (&str, &str) {
    flag.split_once('+').unwrap_or((flag, ""))
}

/// As in clang, a stray `+` does no harm.
fn modifiers<'a>(
    flag: Option<(&str, &'a str)>,
) -> impl Iterator<Item = Result<Modifier, Error>> + use<'a> {
    let (_, modifiers) = flag.unwrap_or_default();
    modifiers
        .split('+')
        .filter(|text| !text.is_empty())
        .map(str::parse)
}
