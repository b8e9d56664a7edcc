//! Makes one of our crates a module of a generated one.
//!
//! Paths are changed in the text, because printing the tokens again would lose the comments.

use quote::{format_ident, quote};

use super::FOLDER;
use crate::file::print_rust;
use crate::{Error, File};

const LIBRARY: &str = "src/lib.rs";
const NO_STD: &str = "#![no_std]\n";
const INDEX: &str = "src/generated/mod.rs";

pub(super) struct Module<'a> {
    package: &'a str,
    name: String,
}

impl<'a> Module<'a> {
    pub fn new(package: &'a str) -> Self {
        let name = package.replace('-', "_");
        Self { package, name }
    }

    /// Declares the module in the generated code, and leads the paths that name the crate to it.
    pub fn adopt(&self, files: &mut [File]) -> Result<(), Error> {
        let name = &self.name;
        let is_code =
            |file: &&mut File| file.path.starts_with("src/") && file.path.ends_with(".rs");
        for file in files.iter_mut().filter(is_code) {
            let relative = reroot(&file.text, &format!("::{name}"), name);
            let lines = relative.split_inclusive('\n').map(|line| {
                if line.trim_start().starts_with("//") {
                    return line.to_owned();
                }
                reroot(line, name, &format!("crate::generated::{name}"))
            });
            file.text = lines.collect();
            if file.path == INDEX {
                let path = format!("../../{FOLDER}/{}/src/lib.rs", self.package);
                let name = format_ident!("{name}");
                file.text += &appendix(quote!(#[path = #path] pub mod #name;))?;
            }
        }
        Ok(())
    }

    /// One of the crate's files, as the module has it. What only a crate can have goes to `scaffold`.
    pub fn source(&self, path: &str, text: &str, scaffold: &mut [File]) -> Result<String, Error> {
        if !path.starts_with("src/") {
            return Ok(text.to_owned());
        }
        let name = &self.name;
        let text = reroot(text, "$crate", &format!("$crate::{name}"));
        let text = reroot(&text, "crate", &format!("crate::generated::{name}"));
        let mut text = without_doctests(&text);
        if path == LIBRARY {
            let lines = text.split_inclusive('\n').filter(|&line| line != NO_STD);
            let (attributes, rest): (Vec<_>, _) = lines.partition(|line| line.starts_with("#!["));
            for root in scaffold.iter_mut().filter(|file| file.path == LIBRARY) {
                root.text =
                    (root.text).replacen(NO_STD, &(NO_STD.to_owned() + &attributes.concat()), 1);
            }
            text = rest.concat();
            text += &appendix(quote! {
                #[cfg(feature = "emulate")]
                #[doc(inline)]
                pub use self::emulate::fault_handler;
            })?;
        }
        Ok(text)
    }
}

fn appendix(items: proc_macro2::TokenStream) -> Result<String, Error> {
    Ok(format!("\n{}", print_rust(items).map_err(Error::new)?))
}

/// Replaces `old` wherever it starts a longer path.
fn reroot(text: &str, old: &str, new: &str) -> String {
    let (mut result, mut copied) = (String::new(), 0);
    for (start, _) in text.match_indices(&format!("{old}::")) {
        let before = &text[..start];
        let is_inside = before.ends_with("::")
            || before.ends_with(|it: char| it.is_alphanumeric() || "_$".contains(it));
        if !is_inside {
            result.extend([&text[copied..start], new]);
            copied = start + old.len();
        }
    }
    result + &text[copied..]
}

/// The examples name the crate, which a doctest of another crate cannot find.
fn without_doctests(text: &str) -> String {
    let mut is_in_block = false;
    let lines = text.lines().map(|line| {
        let doc = ["///", "//!"].map(|start| line.trim_start().strip_prefix(start));
        let fence = (doc.into_iter().flatten()).find_map(|it| it.trim().strip_prefix("```"));
        is_in_block ^= fence.is_some();
        match line.split_once("```") {
            Some((start, _)) if is_in_block && fence.is_some() => format!("{start}```text\n"),
            _ => format!("{line}\n"),
        }
    });
    lines.collect()
}
