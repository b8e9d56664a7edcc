//! The path by which the macros' code reaches `intrinsics-aarch64`.
//!
//! A procedural macro has no `$crate`. It runs inside the compiler, though, whose arguments name each
//! dependency, whatever the build system and wherever the manifest renames it.

use std::path::Path;
use std::sync::LazyLock;
use std::{env, fs};

use proc_macro2::{Ident, Span, TokenStream};
use quote::quote;
use syn::parse::ParseStream;
use syn::{Error, Result, Token};

const NAME: &str = "intrinsics_aarch64";

/// Reads `crate = path`.
pub fn option(input: ParseStream) -> Result<syn::Path> {
    input.parse::<Token![crate]>()?;
    input.parse::<Token![=]>()?;
    input.call(syn::Path::parse_mod_style)
}

/// The module that the macros' code calls. `given` is the value of the option `crate`.
pub fn private_module(given: Option<&syn::Path>) -> Result<TokenStream> {
    static FOUND: LazyLock<Option<String>> = LazyLock::new(name_in_build);
    if let Some(path) = given {
        return Ok(quote!(#path::__private));
    }
    let Some(name) = FOUND.as_deref() else {
        return Err(Error::new(
            Span::call_site(),
            "this crate does not depend on `intrinsics-aarch64`: add it, or say where another crate exports it, as in `crate = other::intrinsics_aarch64`",
        ));
    };
    let name = Ident::new_raw(name, Span::call_site());
    Ok(quote!(::#name::__private))
}

fn name_in_build() -> Option<String> {
    let dependencies = dependencies();
    // An editor expands macros without a compiler's arguments.
    if dependencies.is_empty() || dependencies.iter().any(|(name, _)| name == NAME) {
        return Some(NAME.to_owned());
    }
    let is_ours = |file: &str| {
        let file = Path::new(file).file_name().and_then(|name| name.to_str());
        let stem = file.and_then(|name| name.strip_prefix("lib")?.split(['-', '.']).next());
        stem == Some(NAME)
    };
    let found = dependencies.into_iter().find(|(_, file)| is_ours(file));
    found.map(|(name, _)| name)
}

/// The name and the file of each `--extern [options:]name=file`.
fn dependencies() -> Vec<(String, String)> {
    let mut arguments = Vec::new();
    for argument in env::args_os() {
        let argument = argument.to_string_lossy().into_owned();
        match argument.strip_prefix('@').map(fs::read_to_string) {
            Some(Ok(file)) => arguments.extend(file.lines().map(str::to_owned)),
            _ => arguments.push(argument),
        }
    }
    let dependency = |pair: &[String]| {
        let value = match pair[0].as_str() {
            "--extern" => &pair[1],
            _ => pair[1].strip_prefix("--extern=")?,
        };
        let (name, file) = value.split_once('=').unwrap_or((value, ""));
        Some((name.rsplit(':').next()?.to_owned(), file.to_owned()))
    };
    arguments.windows(2).filter_map(dependency).collect()
}
