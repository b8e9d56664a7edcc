//! How the names in definitions are spelt in Rust and C.

use heck::ToShoutySnakeCase;

use crate::keywords::is_rust_keyword;

/// `cortex-a53` gives `CortexA53`. Digits that were apart stay apart: `r1:0` gives `R1_0`.
pub(super) fn upper_camel(name: &str) -> String {
    let mut result = String::new();
    let words = name.split(|c: char| !c.is_ascii_alphanumeric());
    for word in words.filter(|word| !word.is_empty()) {
        let is_digit = |c: char| c.is_ascii_digit();
        if result.ends_with(is_digit) && word.starts_with(is_digit) {
            result.push('_');
        }
        result += &word[..1].to_ascii_uppercase();
        result += &word[1..].to_ascii_lowercase();
    }
    result
}

/// Whether both Rust and C can spell the word, keywords aside.
pub(super) fn is_word(word: &str) -> bool {
    word.starts_with(|c: char| c.is_ascii_alphabetic())
        && word.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
}

pub(super) fn is_rust_identifier(word: &str) -> bool {
    is_word(word) && !is_rust_keyword(word)
}

/// The keywords of C and C++ that Rust allows as names.
const C_KEYWORDS: &str = "alignas alignof and and_eq asm auto bitand bitor bool case catch char \
    char16_t char32_t char8_t class co_await co_return co_yield compl concept const_cast consteval \
    constexpr constinit decltype default delete double dynamic_cast explicit export float friend \
    goto inline int long mutable namespace new noexcept not not_eq nullptr operator or or_eq \
    private protected public register reinterpret_cast requires restrict short signed sizeof \
    static_assert static_cast switch template this thread_local throw typedef typeid typename \
    typeof_unqual union unsigned using void volatile wchar_t xor xor_eq";

/// A column's member in C: its method, with an underscore after a keyword.
pub(super) fn c_member(method: &str) -> String {
    let is_keyword = C_KEYWORDS.split(' ').any(|keyword| keyword == method);
    format!("{method}{}", if is_keyword { "_" } else { "" })
}

/// The enumerator for a variant, less the header's prefix.
pub(super) fn c_enumerator(table: &str, variant: &str) -> String {
    format!("{table}_{variant}").to_shouty_snake_case()
}
