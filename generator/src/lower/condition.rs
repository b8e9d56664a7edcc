//! `cfg` predicates and `#if` conditions.

use std::sync::Arc;

use intrinsics_tablegen::{Record, closest};
use syn::ext::IdentExt;
use syn::parse::{ParseStream, Parser};
use syn::{Ident, LitBool, LitStr, Token};

use super::{Context, Result, c_syntax};
use crate::model::{Cfg, Condition, Language, Setting};

/// The options that rustc sets, each of which has a value.
const VALUED: &str = "feature panic target_abi target_arch target_endian target_env target_family \
    target_feature target_has_atomic target_os target_pointer_width target_vendor";

const TARGET_ARCHS: &str = "aarch64 amdgpu arm arm64ec avr bpf csky hexagon loongarch32 loongarch64 \
    m68k mips mips32r6 mips64 mips64r6 msp430 nvptx64 powerpc powerpc64 riscv32 riscv64 s390x \
    sparc sparc64 spirv wasm32 wasm64 x86 x86_64 xtensa";

impl<'r> Context<'r> {
    /// The condition in `field`, if it is set.
    pub(super) fn condition(
        &self,
        record: Record<'r>,
        field: &str,
        language: Language,
    ) -> Result<Option<Arc<Condition>>> {
        let Some(text) = self.get::<Option<&str>>(record, field)?.map(str::trim) else {
            return Ok(None);
        };
        let lines = text.lines().map(|line| line.trim().trim_end_matches('\\'));
        let line = Vec::from_iter(lines).join(" ");
        let logic = match language {
            _ if text.is_empty() => Ok(Cfg::ALWAYS),
            Language::Rust => {
                self.lex((record, field), text)?;
                let parsed = predicate.parse_str(text);
                parsed.map_err(|error| format!("`{line}` is not a `cfg` predicate: {error}"))
            }
            Language::C => c_syntax::condition(&line)
                .map_err(|cause| format!("`{line}` is not an `#if` condition: {cause}")),
        };
        let logic = logic.map_err(|message| self.fail(record, field, message))?;
        if language == Language::Rust {
            for (setting, meant) in logic.settings().into_iter().filter_map(misspelling) {
                let message = format!(
                    "no target of rustc's has `{}`",
                    Cfg::Setting(setting.clone())
                );
                self.warn(record, field, message, format!("did you mean `{meant}`?"));
            }
        }
        Ok(Some(Arc::new(Condition { text: line, logic })))
    }
}

fn predicate(input: ParseStream) -> syn::Result<Cfg> {
    if input.peek(LitBool) {
        return Ok(Cfg::constant(input.parse::<LitBool>()?.value));
    }
    let name = Ident::parse_any(input)?.to_string();
    if input.parse::<Option<Token![=]>>()?.is_some() {
        let unquoted = input.error(format!("the value of `{name}` must be a string, in quotes"));
        let value: LitStr = input.parse().map_err(|_| unquoted)?;
        return Ok(Cfg::setting(&name, Some(&value.value())));
    }
    if !input.peek(syn::token::Paren) {
        return Ok(Cfg::setting(&name, None));
    }
    let inside;
    syn::parenthesized!(inside in input);
    // A nightly compiler has these.
    if ["accessible", "target", "version"].contains(&name.as_str()) {
        let arguments: proc_macro2::TokenStream = inside.parse()?;
        return Ok(Cfg::setting(&format!("{name}({arguments})"), None));
    }
    let parts = inside.parse_terminated(predicate, Token![,])?;
    match (name.as_str(), parts.len()) {
        ("all", _) => Ok(Cfg::all(parts)),
        ("any", _) => Ok(Cfg::any(parts)),
        ("not", 1) => Ok(parts[0].negated()),
        ("not", count) => Err(input.error(format!("`not` takes one predicate, not {count}"))),
        _ => Err(input.error(format!("`{name}` is not `all`, `any` or `not`"))),
    }
}

/// A setting that nearly is one of rustc's, with that one. Any other may come from a build script.
fn misspelling(setting: &Setting) -> Option<(&Setting, Cfg)> {
    let (names, architectures) = (VALUED.split_whitespace(), TARGET_ARCHS.split_whitespace());
    let is_valued = names.clone().any(|it| it == setting.name);
    let meant = match (setting.name.as_str(), setting.value.as_deref()) {
        (name, None) if is_valued => Cfg::setting(name, Some("...")),
        (name, Some(value)) if !is_valued => Cfg::setting(closest(name, names)?, Some(value)),
        ("target_arch", Some(value)) if architectures.clone().all(|it| it != value) => {
            let alike = |known: &&str| known.starts_with(value) || value.starts_with(known);
            let known =
                closest(value, architectures.clone()).or(architectures.clone().rfind(alike));
            Cfg::setting("target_arch", Some(known?))
        }
        _ => return None,
    };
    Some((setting, meant))
}
