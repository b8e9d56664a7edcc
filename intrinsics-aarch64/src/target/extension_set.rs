//! The driver's layer: extensions that are switched together with their dependencies.

use core::fmt::{self, Display, Formatter};

use super::{Architecture, Cpu, Extension, Extensions, LlvmFeature, Modifier, write_joined};

/// The extensions that clang's driver has turned on or off.
///
/// It displays as its [feature list](Self::llvm_features), with spaces between.
///
/// ```
/// use intrinsics_aarch64::target::{Architecture, Extension, ExtensionSet};
///
/// let mut set = ExtensionSet::new();
/// set.add_architecture_defaults(Architecture::Armv8A);
/// set.enable(Extension::Sve2);
/// set.disable(Extension::Sve);
/// assert_eq!(set.to_string(), "+v8a +fp-armv8 +fullfp16 +neon -sve -sve2");
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct ExtensionSet {
    enabled: Extensions,
    touched: Extensions,
    architecture: Option<Architecture>,
}

/// Why one extension is switched along with another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Link {
    RequiredBy(Extension),
    Requires(Extension),
    /// A rule that is no dependency.
    GoesWith(Extension),
}

/// Hears of each extension that changes, with the link that led to it.
pub(super) trait Observer: FnMut(Extension, Option<Link>) {}
impl<F: FnMut(Extension, Option<Link>)> Observer for F {}

impl ExtensionSet {
    /// A set with no extension and no architecture.
    #[must_use]
    pub fn new() -> Self {
        Self::default()
    }

    /// Rebuilds a set from a [feature list](Self::llvm_features), following no dependency.
    ///
    /// Entries that are not extensions, the architecture among them, go to `other`.
    pub fn reconstruct<S: AsRef<str>>(
        features: impl IntoIterator<Item = S>,
        mut other: impl FnMut(S),
    ) -> Self {
        let mut set = Self::new();
        for feature in features {
            match Modifier::from_llvm_feature(feature.as_ref()) {
                Some(modifier) => set.mark(modifier),
                None => other(feature),
            }
        }
        set
    }

    /// The extensions that are on.
    #[must_use]
    pub const fn enabled(&self) -> Extensions {
        self.enabled
    }

    /// The extensions that are on or have been.
    #[must_use]
    pub const fn touched(&self) -> Extensions {
        self.touched
    }

    /// The architecture, on which a few dependencies depend.
    #[must_use]
    pub const fn architecture(&self) -> Option<Architecture> {
        self.architecture
    }

    /// Sets the architecture and enables its defaults.
    pub fn add_architecture_defaults(&mut self, architecture: Architecture) {
        self.add_defaults(architecture, architecture.defaults(), &mut |_, _| ());
    }

    /// Sets the CPU's architecture and enables the CPU's defaults.
    pub fn add_cpu_defaults(&mut self, cpu: Cpu) {
        self.add_defaults(cpu.architecture(), cpu.defaults(), &mut |_, _| ());
    }

    /// Turns an extension on, with all that it depends on. If it is on already, nothing happens.
    pub fn enable(&mut self, extension: Extension) {
        self.apply(Modifier::Enable(extension));
    }

    /// Turns an extension off, with all that depends on it.
    pub fn disable(&mut self, extension: Extension) {
        self.apply(Modifier::Disable(extension));
    }

    /// [Enables](Self::enable) or [disables](Self::disable).
    pub fn apply(&mut self, modifier: Modifier) {
        self.apply_observed(modifier, &mut |_, _| ());
    }

    /// What the driver passes to the compiler: the architecture, then each touched extension.
    pub fn llvm_features(&self) -> impl Iterator<Item = LlvmFeature> + Clone + use<> {
        let architecture = self.architecture.map(LlvmFeature::from);
        architecture
            .into_iter()
            .chain(self.changes().map(Modifier::llvm_feature))
    }

    pub(super) fn changes(&self) -> impl Iterator<Item = Modifier> + Clone + use<> {
        let enabled = self.enabled;
        self.touched
            .iter()
            .map(move |extension| match enabled.contains(extension) {
                true => Modifier::Enable(extension),
                false => Modifier::Disable(extension),
            })
    }

    pub(super) fn add_defaults(
        &mut self,
        architecture: Architecture,
        defaults: &[Extension],
        observer: &mut impl Observer,
    ) {
        self.architecture = Some(architecture);
        for &extension in defaults {
            self.turn_on(extension, None, observer);
        }
    }

    pub(super) fn apply_observed(&mut self, modifier: Modifier, observer: &mut impl Observer) {
        match modifier {
            Modifier::Enable(extension) => self.turn_on(extension, None, observer),
            Modifier::Disable(extension) => self.turn_off(extension, None, observer),
        }
    }

    fn turn_on(&mut self, extension: Extension, link: Option<Link>, observer: &mut impl Observer) {
        if self.enabled.contains(extension) {
            return;
        }
        self.mark(Modifier::Enable(extension));
        observer(extension, link);
        for &required in extension.requires() {
            self.turn_on(required, Some(Link::RequiredBy(extension)), observer);
        }
        for &companion in self.enabled_with(extension) {
            self.turn_on(companion, Some(Link::GoesWith(extension)), observer);
        }
    }

    fn turn_off(&mut self, extension: Extension, link: Option<Link>, observer: &mut impl Observer) {
        // These go even if the extension is off.
        for &companion in disabled_with(extension) {
            self.turn_off(companion, Some(Link::GoesWith(extension)), observer);
        }
        if !self.enabled.contains(extension) {
            return;
        }
        self.mark(Modifier::Disable(extension));
        observer(extension, link);
        for dependant in extension.required_by().iter() {
            self.turn_off(dependant, Some(Link::Requires(extension)), observer);
        }
    }

    fn mark(&mut self, modifier: Modifier) {
        self.touched.insert(modifier.extension());
        match modifier {
            Modifier::Enable(extension) => self.enabled.insert(extension),
            Modifier::Disable(extension) => self.enabled.remove(extension),
        }
    }

    /// What the name of an extension also stands for on this architecture.
    fn enabled_with(&self, extension: Extension) -> &'static [Extension] {
        let from = |least| {
            self.architecture
                .is_some_and(|base| base.is_superset_of(least))
        };
        match extension {
            Extension::Fp16 if from(Architecture::Armv8_4A) && !from(Architecture::Armv9A) => {
                &[Extension::Fp16fml]
            }
            Extension::Crypto if from(Architecture::Armv8_4A) => &[Extension::Sha3, Extension::Sm4],
            _ => &[],
        }
    }
}

/// The parts that go when a shorthand is disabled, on any architecture.
fn disabled_with(shorthand: Extension) -> &'static [Extension] {
    use Extension as E;
    match shorthand {
        E::Crypto => &[E::Aes, E::Sha2, E::Sha3, E::Sm4],
        E::Sve2Aes => &[E::SveAes],
        E::Sve2Sm4 => &[E::SveSm4],
        E::Sve2Sha3 => &[E::SveSha3],
        E::Sve2Bitperm => &[E::SveBitperm, E::Sve2],
        _ => &[],
    }
}

impl Display for ExtensionSet {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write_joined(f, self.llvm_features(), " ")
    }
}
