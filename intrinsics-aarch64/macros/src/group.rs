//! The versions of one function: gathered, checked and put in order.

use std::cmp::Reverse;

use proc_macro2::{Ident, Span, TokenStream};
use quote::ToTokens;
use syn::parse::{ParseStream, Parser};
use syn::{Attribute, Error, LitStr, Path, Result, ReturnType, Token, Type, TypeParamBound};

use crate::function::{Function, Guess, find_impl};
use crate::generated::FmvFeature;
use crate::library;
use crate::version::Version;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Clones,
    HandWritten,
}

/// A function with the arguments of its attribute.
pub struct Entry {
    pub kind: Kind,
    pub strings: Vec<LitStr>,
    /// The symbol that `export` asks for, with the option's span.
    pub export: Option<LitStr>,
    pub is_marked_generic: bool,
    /// The value of the option `crate`.
    pub library: Option<Path>,
    pub function: Function,
}

impl Entry {
    pub fn new(kind: Kind, arguments: TokenStream, function: Function) -> Result<Self> {
        let mut entry = Self {
            kind,
            strings: Vec::new(),
            export: None,
            is_marked_generic: false,
            library: None,
            function,
        };
        (|input: ParseStream| entry.parse_arguments(input)).parse2(arguments)?;
        match (kind, &entry.strings[..]) {
            (_, []) => {
                let message = "name a version in the attribute, such as \"sve2\" or \"default\"";
                Err(Error::new_spanned(&entry.function.signature.ident, message))
            }
            (Kind::HandWritten, [_, second, ..]) => {
                let message = "`target_version` takes one version; `target_clones` takes several";
                Err(Error::new_spanned(second, message))
            }
            _ => Ok(entry),
        }
    }

    fn parse_arguments(&mut self, input: ParseStream) -> Result<()> {
        const EXPECTED: &str = "expected a version in quotes, `export`, `generic` or `crate`";
        while !input.is_empty() {
            if input.peek(LitStr) {
                self.strings.push(input.parse()?);
            } else if input.peek(Token![crate]) {
                self.library = Some(library::option(input)?);
            } else {
                let option: Ident = input
                    .parse()
                    .map_err(|error| Error::new(error.span(), EXPECTED))?;
                if option == "generic" {
                    self.is_marked_generic = true;
                } else if option != "export" {
                    return Err(Error::new(option.span(), EXPECTED));
                } else if input.parse::<Option<Token![=]>>()?.is_some() {
                    self.export = Some(input.parse()?);
                } else {
                    self.export = Some(LitStr::new(&self.function.name(), option.span()));
                }
            }
            if !input.is_empty() {
                input.parse::<Token![,]>()?;
            }
        }
        Ok(())
    }

    /// Takes the attribute off a function inside `multiversion!`.
    fn from_marked(mut function: Function) -> Result<Self> {
        let kind = |attribute: &syn::Attribute| match &attribute.path().segments.last()?.ident {
            name if name == "target_version" => Some(Kind::HandWritten),
            name if name == "target_clones" => Some(Kind::Clones),
            _ => None,
        };
        let mut marks = function
            .attributes
            .extract_if(.., |attribute| kind(attribute).is_some());
        let (mark, second) = (marks.next(), marks.next());
        drop(marks);
        if let Some(second) = second {
            return Err(Error::new_spanned(
                second,
                "to give one body several versions, list them in one `target_clones`",
            ));
        }
        let Some((kind, mark)) = mark.and_then(|mark| Some((kind(&mark)?, mark))) else {
            let message = "a function in `multiversion!` needs an attribute, such as `#[target_version(\"default\")]`";
            return Err(Error::new_spanned(function.signature.ident, message));
        };
        Self::new(kind, mark.meta.require_list()?.tokens.clone(), function)
    }

    /// Whether it needs `Self` or a parameter of the `impl` or trait around it.
    fn is_associated(&self, guess: Guess) -> bool {
        let function = &self.function;
        self.is_marked_generic || function.uses_self() || function.uses_outer_parameters(guess)
    }

    /// Refuses a function that C cannot call by a symbol.
    pub fn check_export(&self, export: &LitStr) -> Result<()> {
        let function = &self.function;
        if function.is_generic() || self.is_associated(Guess::Nothing) {
            Err(Error::new_spanned(
                export,
                "`export` needs a function that is not generic and does not use `self` or `Self`",
            ))
        } else if function.signature.asyncness.is_some() || function.opaque_output().is_some() {
            Err(Error::new_spanned(
                export,
                "`export` needs a function that is not `async` and names the type that it returns",
            ))
        } else if function.signature.abi.is_none() {
            Err(Error::new_spanned(
                export,
                "`export` needs an `extern \"C\" fn`",
            ))
        } else {
            Ok(())
        }
    }
}

/// How a call reaches its version.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Strategy {
    /// Through a function pointer in a static, which is cheapest.
    Pointer,
    /// By a `match` on a cached index, since all instances of a generic function share its statics.
    Index,
    /// Likewise, with the bodies as closures: a nested function sees neither `Self` nor the
    /// parameters of an `impl`, and a trait's `impl` has no room for more methods.
    Closures,
}

/// How the versions come to return one type.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Output {
    /// The signature names it.
    Named,
    /// It is an `impl Trait`, so the clones share one body.
    OfOneBody,
    /// It is an `impl Trait`, so an `Either` holds what each body returns.
    OfEachBody,
}

/// The traits that an `Either` has if its variants do.
const FORWARDED: &str = "Iterator DoubleEndedIterator ExactSizeIterator FusedIterator Future Debug Display Clone Copy Send Sync Unpin Sized";

impl Output {
    fn of(main: &Function, bodies: usize) -> Result<Self> {
        let Some(keyword) = main.opaque_output() else {
            return Ok(Self::Named);
        };
        if bodies == 1 {
            return Ok(Self::OfOneBody);
        }
        let is_forwarded = |bound: &TypeParamBound| match bound {
            TypeParamBound::Trait(bound) => {
                let is_known = |name: &Ident| FORWARDED.split(' ').any(|known| name == known);
                bound
                    .path
                    .segments
                    .last()
                    .is_some_and(|last| is_known(&last.ident))
                    && find_impl(bound.to_token_stream()).is_none()
            }
            _ => true,
        };
        let mut output = match &main.signature.output {
            ReturnType::Type(_, output) => Some(&**output),
            ReturnType::Default => None,
        };
        // A type that came through `macro_rules!` is in an invisible group.
        while let Some(Type::Group(group)) = output {
            output = Some(&group.elem);
        }
        match output {
            Some(Type::ImplTrait(it)) if it.bounds.iter().all(is_forwarded) => Ok(Self::OfEachBody),
            _ => Err(Error::new_spanned(
                keyword,
                format!(
                    "each hand-written version returns a type of its own: name one, or return a plain `impl` of {}",
                    FORWARDED.replace(' ', ", ")
                ),
            )),
        }
    }
}

pub struct Member<'a> {
    pub version: Version,
    pub entry: &'a Entry,
}

/// All versions of one function.
pub struct Group<'a> {
    pub entries: &'a [Entry],
    /// In the order in which dispatch tries them.
    pub specialised: Vec<Member<'a>>,
    pub default: Member<'a>,
    pub export: Option<String>,
    pub strategy: Strategy,
    pub output: Output,
    /// Whether it needs `Self` or a parameter of the `impl` or trait around it.
    pub is_associated: bool,
    /// The path of the module that the code calls.
    pub private: TokenStream,
}

impl<'a> Group<'a> {
    /// Reads the input of `multiversion!`, and gathers its functions by name.
    pub fn parse_all(input: ParseStream) -> Result<Vec<Vec<Entry>>> {
        let mut groups: Vec<Vec<Entry>> = Vec::new();
        while !input.is_empty() {
            let entry = Entry::from_marked(input.parse()?)?;
            match groups
                .iter_mut()
                .find(|group| group[0].function.name() == entry.function.name())
            {
                Some(group) => group.push(entry),
                None => groups.push(vec![entry]),
            }
        }
        Ok(groups)
    }

    pub fn new(entries: &'a [Entry]) -> Result<Self> {
        let mut members = members(entries)?;
        let Some(default) = members
            .iter()
            .position(|member| member.version.is_default())
        else {
            let name = entries[0].function.name();
            let message =
                format!("`{name}` has no \"default\" version, for CPUs that can run no other");
            return Err(members[0].version.error(message));
        };
        let default = members.remove(default);
        // The sort is stable: of two versions with one priority, the first written wins, as in clang.
        members.sort_by_key(|member| Reverse(member.version.priority()));

        let export = entries.iter().find_map(|entry| entry.export.as_ref());
        all(entries
            .iter()
            .map(|entry| check(entry, default.entry, export)))?;

        let main = &default.entry.function;
        let output = Output::of(main, entries.len())?;
        let tracks_caller = main.attributes_named(&["track_caller"]).next();
        // Closures cost plain clones only a slower dispatch, but other versions what they may do.
        let is_plain = main
            .attributes_named(&["track_caller", "target_feature"])
            .next()
            .is_none();
        let guess = match entries {
            [_] if is_plain => Guess::AnyCapital,
            _ => Guess::OneLetter,
        };
        let is_associated = entries.iter().any(|entry| entry.is_associated(guess));
        let has_pointer_type =
            !main.is_generic() && main.signature.asyncness.is_none() && output == Output::Named;
        let strategy = if export.is_some() {
            Strategy::Pointer
        } else if output == Output::OfOneBody || is_associated {
            Strategy::Closures
        } else if has_pointer_type && tracks_caller.is_none() {
            Strategy::Pointer
        } else {
            Strategy::Index
        };
        if let (Strategy::Closures, Some(attribute)) = (strategy, tracks_caller) {
            let message = match output {
                Output::OfOneBody => "clones that return `impl Trait` cannot track their caller",
                _ => "a method with versions cannot track its caller; a free function can",
            };
            return Err(Error::new_spanned(attribute, message));
        }
        Ok(Self {
            entries,
            specialised: members,
            default,
            export: export.map(LitStr::value),
            strategy,
            output,
            is_associated,
            private: library::private_module(entries.iter().find_map(|it| it.library.as_ref()))?,
        })
    }

    /// Each warning's place, name and text.
    pub fn warnings(&self) -> Vec<(Span, &'static str, String)> {
        let mut warnings = Vec::new();
        for (index, Member { version, entry }) in self.specialised.iter().enumerate() {
            let (span, text) = (version.literal.span(), version.literal.value());
            let shadows = |earlier: &&Member| {
                let is_optional = earlier
                    .entry
                    .function
                    .attributes_named(&["cfg"])
                    .next()
                    .is_some();
                !is_optional && earlier.version.closure().is_subset(&version.closure())
            };
            if let Some(earlier) = self.specialised[..index].iter().find(shadows) {
                let earlier = earlier.version.literal.value();
                let message = format!(
                    "\"{text}\" never runs: every CPU that can run it takes \"{earlier}\" first"
                );
                warnings.push((span, "unreachable_version", message));
            }
            // All targets that can have `fp` are built with it.
            let is_lost =
                |feature: &&FmvFeature| !feature.is_stable() && **feature != FmvFeature::Fp;
            if let (Kind::Clones, Some(lost)) = (entry.kind, version.written.iter().find(is_lost)) {
                let message = format!(
                    "stable rustc cannot enable `{lost}`, so this clone is compiled without it; a hand-written version can use it in assembly"
                );
                warnings.push((span, "feature_not_enabled", message));
            }
        }
        warnings
    }
}

/// Every version, in the order written.
fn members(entries: &[Entry]) -> Result<Vec<Member<'_>>> {
    let mut members: Vec<Member> = Vec::new();
    let strings = entries
        .iter()
        .flat_map(|entry| entry.strings.iter().map(move |string| (entry, string)));
    all(strings.map(|(entry, string)| {
        let version = Version::parse(string)?;
        if let Some(first) = members
            .iter()
            .find(|first| first.version.written == version.written)
        {
            let first = first.version.literal.value();
            return Err(version.error(format!(
                "duplicate version: \"{first}\" has the same features"
            )));
        }
        members.push(Member { version, entry });
        Ok(())
    }))?;
    Ok(members)
}

fn check(entry: &Entry, default: &Entry, export: Option<&LitStr>) -> Result<()> {
    let function = &entry.function;
    let refuse = |message| Err(Error::new_spanned(&function.signature.ident, message));
    function.check()?;
    if function.interface() != default.function.interface() {
        return refuse(
            "this version's signature differs from the default's: only the parameters' patterns may differ",
        );
    }
    let text = |attribute: &Attribute| attribute.to_token_stream().to_string();
    let shared = Vec::from_iter(
        default
            .function
            .attributes_named(&["target_feature"])
            .map(text),
    );
    let mut own = function.attributes_named(&["target_feature"]);
    if let Some(attribute) = own.find(|attribute| !shared.contains(&text(attribute))) {
        return Err(Error::new_spanned(
            attribute,
            "nothing would check that the CPU has this: name the feature in the version, or put the attribute on the default",
        ));
    }
    if let (Some(own), Some(export)) = (&entry.export, export)
        && own.value() != export.value()
    {
        return Err(Error::new_spanned(
            own,
            format!("another version is exported as `{}`", export.value()),
        ));
    }
    if function.body.is_none() {
        if std::ptr::eq(entry, default) || export.is_none() {
            return refuse(
                "this version needs a body: only with `export` can one that is not the default be defined elsewhere",
            );
        }
        if function.signature.unsafety.is_none() {
            return refuse("a function with a version that is defined elsewhere must be `unsafe`");
        }
    }
    export.map_or(Ok(()), |export| entry.check_export(export))
}

/// Fails with every error among `results`.
fn all(results: impl Iterator<Item = Result<()>>) -> Result<()> {
    let combined = results.filter_map(Result::err).reduce(|mut first, next| {
        first.combine(next);
        first
    });
    combined.map_or(Ok(()), Err)
}
