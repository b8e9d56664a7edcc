//! The validated model: plain data, with every default and conversion resolved.

mod architecture;
mod asm;
mod bitcode;
mod c_functions;
mod cfg;
mod immediate;
mod lowering;
mod registers;
mod semantics;
mod shape;
mod snippet;
mod types;

use std::sync::Arc;

pub use self::c_functions::{CFunctions, Overload};
pub use architecture::*;
pub use asm::*;
pub use bitcode::*;
pub use cfg::*;
pub use immediate::*;
pub use lowering::*;
pub use registers::*;
pub use semantics::*;
pub use shape::*;
pub use snippet::*;
pub use types::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Language {
    Rust,
    C,
}

impl Language {
    pub const ALL: [Self; 2] = [Self::Rust, Self::C];

    pub fn name(self) -> &'static str {
        match self {
            Self::Rust => "Rust",
            Self::C => "C",
        }
    }
}

/// One value for each language.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Both<T> {
    pub rust: T,
    pub c: T,
}

impl<T> std::ops::Index<Language> for Both<T> {
    type Output = T;

    fn index(&self, language: Language) -> &T {
        match language {
            Language::Rust => &self.rust,
            Language::C => &self.c,
        }
    }
}

#[derive(Debug)]
pub struct InstructionSet {
    /// The root comes first, and has the set's name.
    pub modules: Vec<Module>,
    pub type_sets: Vec<Arc<TypeSet>>,
    pub choices: Vec<Arc<Choice>>,
    /// The `imm` module also has their bounds, for other crates.
    pub shared_bounds: Vec<Arc<Immediate>>,
    pub c_prefix: String,
    pub c_prologue: String,
    pub c_epilogue: String,
    pub further_headers: Vec<FurtherHeader>,
    /// The functions that `from_address` calls.
    pub addresses: Option<Both<String>>,
    /// If C has functions in place of macros.
    pub c_functions: Option<CFunctions>,
    pub has_tests: bool,
    /// Some intrinsic has.
    pub has_semantics: bool,
    pub package: String,
    /// TOML that follows the `[package]` table.
    pub manifest: String,
    /// The packages to copy into the crate.
    pub bundled: Vec<String>,
    /// The 16-bit float types that the crate defines.
    pub half_floats: Vec<String>,
    pub crate_attributes: Vec<String>,
}

impl InstructionSet {
    pub fn root(&self) -> &Module {
        &self.modules[0]
    }

    pub fn name(&self) -> &str {
        &self.root().name
    }

    pub fn intrinsics(&self) -> impl Iterator<Item = &Intrinsic> {
        self.modules.iter().flat_map(Module::intrinsics)
    }

    /// Every topic, with its module.
    pub fn topics(&self) -> impl Iterator<Item = (&Module, &Topic)> {
        let modules = self.modules.iter();
        modules.flat_map(|module| module.topics.iter().map(move |topic| (module, topic)))
    }

    /// Whether the crate needs float arithmetic.
    pub fn has_floats(&self) -> bool {
        !self.half_floats.is_empty() || self.models().any(|it| it.uses_floats)
    }

    pub fn c_constant(&self, choice: &Choice) -> String {
        self.c_prefix.to_uppercase() + &choice.name
    }
}

#[derive(Debug)]
pub struct FurtherHeader {
    /// Under `include`.
    pub path: String,
    pub text: String,
}

impl FurtherHeader {
    /// Ends its include guard.
    pub fn key(&self) -> String {
        self.path.to_uppercase().replace(['/', '-', '.'], "_")
    }
}

#[derive(Debug, Default)]
pub struct Prose {
    pub summary: String,
    pub description: String,
    /// Markdown, not text.
    pub rustdoc: String,
}

#[derive(Debug)]
pub struct Module {
    pub name: String,
    pub is_root: bool,
    pub is_private: bool,
    pub prose: Prose,
    pub imports: Vec<String>,
    pub exports: Vec<String>,
    /// `None` keeps the module out of the header.
    pub c_if: Option<String>,
    pub immediates_trait: Option<String>,
    /// Rust, with every fragment in its place.
    pub items: String,
    pub topics: Vec<Topic>,
}

impl Module {
    /// The export that stands in for the function of `intrinsic`, which would only call it.
    pub fn stand_in(&self, intrinsic: &Intrinsic) -> Option<&String> {
        let mut callees = intrinsic
            .lowerings
            .rust
            .iter()
            .filter_map(|it| match &it.body {
                Body::Call(call) => Some(&call.callee.text),
                _ => None,
            });
        let has_name = |path: &str| {
            path.rsplit_once("::")
                .is_some_and(|it| it.1 == intrinsic.name)
        };
        let callee = callees.find(|it| has_name(it))?;
        self.exports.iter().find(|it| *it == callee)
    }

    pub fn has_items(&self) -> bool {
        self.immediates_trait.is_some() || !self.items.is_empty()
    }

    pub fn intrinsics(&self) -> impl Iterator<Item = &Intrinsic> {
        self.topics.iter().flat_map(|topic| &topic.intrinsics)
    }
}

#[derive(Debug)]
pub struct Topic {
    pub name: String,
    pub intrinsics: Vec<Intrinsic>,
}

#[derive(Debug)]
pub struct Intrinsic {
    pub name: String,
    pub signature: Signature,
    pub safety: Option<String>,
    pub is_pure: bool,
    pub requires: Vec<Arc<Requirement>>,
    pub lowerings: Both<Vec<Lowering>>,
    pub semantics: Option<Semantics>,
    pub dispatch: Arc<Dispatch>,
    pub macros: Vec<Macro>,
    pub prose: Prose,
    pub syntax: String,
    pub facts: Vec<(String, String)>,
    pub aliases: Vec<String>,
    pub attributes: Vec<Arc<Attribute>>,
    pub bounds: Vec<String>,
}

impl Intrinsic {
    /// All that a Rust call needs of the build. The dispatch has those that semantics waive.
    pub fn rust_requirements(&self) -> impl Iterator<Item = &Requirement> {
        let stated = self.requires.iter().map(Arc::as_ref);
        let are_kept = self
            .semantics
            .as_ref()
            .is_none_or(|it| it.stands_for_device);
        stated
            .filter(move |it| it.rust_if.is_some() && are_kept)
            .chain(&self.dispatch.requires)
    }

    /// Whether some build gives the Rust function the attribute `name`.
    pub fn has_attribute(&self, name: &str) -> bool {
        self.attributes.iter().any(|it| it.is(name))
    }

    /// If it is deprecated, the note, which may be empty.
    pub fn deprecation(&self) -> Option<&str> {
        self.attributes
            .iter()
            .find_map(|it| it.deprecation.as_deref())
    }

    /// All the Rust that the definitions give its function.
    pub fn rust_texts(&self) -> impl Iterator<Item = &str> {
        let types = self
            .signature
            .values()
            .map(|(_, ty)| ty)
            .chain([&*self.signature.result]);
        let types = types
            .flat_map(|ty| ty.members().chain([ty]))
            .map(|ty| &ty.spelling.rust);
        let snippets = types.chain(self.lowerings.rust.iter().flat_map(Lowering::snippets));
        (snippets.map(|it| &it.text).chain(&self.bounds)).map(String::as_str)
    }

    pub fn assembly(&self, language: Language) -> impl Iterator<Item = &Asm> {
        self.lowerings[language]
            .iter()
            .filter_map(|it| match &it.body {
                Body::Asm(asm) => Some(asm),
                _ => None,
            })
    }
}

#[derive(Debug)]
pub struct Attribute {
    /// Without `#[]`.
    pub text: String,
    /// Its name, or for a `cfg_attr` the names of those inside.
    pub names: Vec<String>,
    /// If it is `deprecated`, its note, which may be empty.
    pub deprecation: Option<String>,
}

impl Attribute {
    pub fn is(&self, name: &str) -> bool {
        self.names.iter().any(|it| it == name)
    }
}

/// One of an intrinsic's names in C.
#[derive(Debug)]
pub struct Macro {
    pub name: String,
    /// One for each type parameter, or none if the macro takes them from its arguments.
    pub types: Vec<Arc<Type>>,
    /// The C lowerings that serve it, by their index.
    pub lowerings: Vec<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Requirement {
    pub name: String,
    pub needs: String,
    /// `None` where none is stated.
    pub rust_if: Option<Cfg>,
    pub c_if: Option<String>,
}
