//! Which names are allowed, and that no two things share one.

use intrinsics_tablegen::Record;
use rustc_hash::FxHashMap;

use super::{Context, Result};
use crate::keywords::{UNESCAPABLE, is_rust_keyword};

/// The keywords of C and C++, and the macros that act like them.
const C_KEYWORDS: &str = "NULL offsetof alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t \
    char16_t char32_t class co_await co_return co_yield compl concept const const_cast consteval constexpr \
    constinit continue decltype default defined delete do double dynamic_cast else enum explicit export extern \
    false float for friend goto if inline int long mutable namespace new noexcept not not_eq nullptr operator or \
    or_eq private protected public register reinterpret_cast requires restrict return short signed sizeof static \
    static_assert static_cast struct switch template this thread_local throw true try typedef typeid typename \
    typeof union unsigned using virtual void volatile wchar_t while xor xor_eq";

fn is_identifier(name: &str) -> bool {
    let mut chars = name.chars();
    chars
        .next()
        .is_some_and(|first| first == '_' || unicode_ident::is_xid_start(first))
        && chars.all(unicode_ident::is_xid_continue)
}

impl<'r> Context<'r> {
    /// A function's or an operand's name. A keyword will be escaped.
    pub(super) fn check_value_name(
        &self,
        record: Record<'r>,
        field: &str,
        name: &str,
    ) -> Result<()> {
        if !is_identifier(name) {
            return Err(self.fail(record, field, format!("{name:?} is not an identifier")));
        }
        if UNESCAPABLE.contains(&name) {
            return Err(self.fail(
                record,
                field,
                format!("`{name}` is a Rust keyword that cannot be escaped"),
            ));
        }
        Ok(())
    }

    /// The name of a trait, a constant or a type parameter, from `field`.
    pub(super) fn item_name(&self, record: Record<'r>, field: &str) -> Result<String> {
        let name: &str = self.get(record, field)?;
        self.check_value_name(record, field, name)?;
        if is_rust_keyword(name) {
            return Err(self.fail(record, field, format!("`{name}` is a Rust keyword")));
        }
        Ok(name.to_owned())
    }

    /// A name from `field` that is also part of a path, on any file system.
    pub(super) fn file_name(&self, record: Record<'r>, field: &str) -> Result<String> {
        let name: &str = self.get(record, field)?;
        let is_allowed = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '_';
        if !name.chars().all(is_allowed) || name.len() > 64 {
            let message = format!(
                "{name:?} names a file, so it can have up to 64 of a-z, 0-9 and `_`, and nothing else"
            );
            return Err(self.fail(record, field, message));
        }
        self.check_value_name(record, field, name)?;
        if name == "mod" {
            return Err(self.fail(
                record,
                field,
                "`mod` is a Rust keyword that cannot name a file".to_owned(),
            ));
        }
        Ok(name.to_owned())
    }

    pub(super) fn check_c_name(&self, record: Record<'r>, field: &str, name: &str) -> Result<()> {
        let message = if !is_identifier(name) {
            format!("{name:?} is not an identifier")
        } else if C_KEYWORDS.contains(name) && C_KEYWORDS.split(' ').any(|keyword| keyword == name)
        {
            format!("`{name}` is a keyword of C or C++")
        } else {
            return Ok(());
        };
        Err(self.fail_with(record, field, message, |it| {
            it.help("rename it for C, or set the instruction set's `c_prefix`")
        }))
    }
}

/// The names that one scope has given out.
#[derive(Default)]
pub(super) struct Namespace<'r>(FxHashMap<String, Record<'r>>);

impl<'r> Namespace<'r> {
    /// Gives `name` to `record`, unless a record that may share it has it.
    pub(super) fn share(&mut self, name: &str, record: Record<'r>) {
        self.0.entry(name.to_owned()).or_insert(record);
    }

    /// Gives `name` to `record`, or reports that another has it and returns false. `kind` is such as "Rust name".
    pub(super) fn claim(
        &mut self,
        context: &Context<'r>,
        kind: &str,
        name: &str,
        record: Record<'r>,
    ) -> bool {
        let first = *self.0.entry(name.to_owned()).or_insert(record);
        if first != record {
            report_duplicate(context, kind, name, record, first);
        }
        first == record
    }
}

pub(super) fn report_duplicate<'r>(
    context: &Context<'r>,
    kind: &str,
    name: &str,
    record: Record<'r>,
    first: Record<'r>,
) {
    let message = format!("duplicate {kind} `{name}`");
    context.fail_with(record, "name", message, |it| {
        it.label(first.span(), "first used here")
    });
}
