//! What a type is, as far as its spelling shows.

use super::Language;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Void,
    Scalar(Scalar),
    Vector {
        lane: Scalar,
        lanes: u32,
    },
    Pointer(PointerKind),
    /// One of several integer types, which the call chooses.
    AnyInteger,
    Opaque,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scalar {
    Bool,
    /// Without `bits`, it is as wide as a pointer.
    Integer {
        bits: Option<u32>,
        signed: bool,
    },
    Float {
        bits: u32,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PointerKind {
    Raw,
    Shared,
    Exclusive,
    /// Such as `NonNull<T>` or `Option<&T>`.
    Wrapped,
}

impl Scalar {
    pub fn bits(self) -> Option<u32> {
        match self {
            Self::Bool => Some(8),
            Self::Integer { bits, .. } => bits,
            Self::Float { bits } => Some(bits),
        }
    }
}

impl Shape {
    /// Recognises the usual spellings. Any other is opaque.
    pub fn of(language: Language, spelling: &str) -> Self {
        match language {
            Language::Rust => rust(spelling.trim()),
            Language::C => c(spelling.trim()),
        }
    }

    /// Whether a Rust pointer or reference allows writing, and the spelling of its target.
    pub fn pointee(spelling: &str) -> (bool, &str) {
        fn word(text: &str) -> (&str, &str) {
            let text = text.trim_start();
            let end = text.find(|c: char| !c.is_alphanumeric() && !"'_".contains(c));
            text.split_at(end.unwrap_or(text.len()))
        }
        let Some(mut rest) = spelling.trim().strip_prefix(['*', '&']) else {
            return (false, "");
        };
        if word(rest).0.starts_with('\'') {
            rest = word(rest).1;
        }
        match word(rest) {
            (access @ ("mut" | "const"), target) => (access == "mut", target.trim()),
            _ => (false, rest.trim()),
        }
    }

    /// Its width, if that is the same on every target.
    pub fn bits(self) -> Option<u32> {
        match self {
            Self::Scalar(scalar) => scalar.bits(),
            Self::Vector { lane, lanes } => lane.bits()?.checked_mul(lanes),
            _ => None,
        }
    }

    /// An integer or a `bool`: what has one right way to fill a wider register.
    pub fn is_integral(self) -> bool {
        matches!(
            self,
            Self::Scalar(Scalar::Bool | Scalar::Integer { .. }) | Self::AnyInteger
        )
    }

    pub fn is_pointer_sized(self) -> bool {
        matches!(
            self,
            Self::Pointer(_) | Self::Scalar(Scalar::Integer { bits: None, .. })
        )
    }
}

fn rust(spelling: &str) -> Shape {
    if spelling.starts_with('&') {
        return Shape::Pointer(if Shape::pointee(spelling).0 {
            PointerKind::Exclusive
        } else {
            PointerKind::Shared
        });
    }
    if spelling.starts_with('*') {
        return Shape::Pointer(PointerKind::Raw);
    }
    if let Some((lane, lanes)) = between(spelling, '[', ']').and_then(|it| it.rsplit_once(';')) {
        // Arrays may nest deeply, and only the innermost has lanes.
        return match (rust_scalar(lane.trim()), lanes.trim().parse()) {
            (Some(lane), Ok(lanes)) => Shape::Vector { lane, lanes },
            _ => Shape::Opaque,
        };
    }
    if between(spelling, '(', ')').is_some_and(|inside| inside.trim().is_empty()) {
        return Shape::Void;
    }
    let Some((path, arguments)) = spelling.split_once('<') else {
        let scalar = rust_scalar(spelling).map(Shape::Scalar);
        return scalar
            .or_else(|| vector(last_segment(spelling)))
            .unwrap_or(Shape::Opaque);
    };
    let holds_pointer =
        || arguments.trim_start().starts_with('&') || arguments.contains("NonNull<");
    match last_segment(path) {
        "NonNull" => Shape::Pointer(PointerKind::Wrapped),
        "Option" | "Pin" if holds_pointer() => Shape::Pointer(PointerKind::Wrapped),
        _ => Shape::Opaque,
    }
}

fn between(text: &str, open: char, close: char) -> Option<&str> {
    text.strip_prefix(open)?.strip_suffix(close)
}

fn last_segment(path: &str) -> &str {
    path.rsplit(':').next().unwrap_or(path).trim()
}

fn rust_scalar(path: &str) -> Option<Scalar> {
    let name = last_segment(path);
    if let Some(name) = name.strip_prefix("c_") {
        let (signed, name) = match name.strip_prefix('u') {
            Some(name) => (false, name),
            None => (true, name),
        };
        return match name {
            "schar" => c_scalar(signed, "char"),
            "longlong" => c_scalar(signed, "long long"),
            _ => c_scalar(signed, name),
        };
    }
    match name.split_at_checked(1)? {
        ("b", "ool") => Some(Scalar::Bool),
        (sign @ ("i" | "u"), "size") => Some(integer(None, sign == "i")),
        (sign @ ("i" | "u"), bits) => Some(integer(Some(width(bits)?), sign == "i")),
        ("f", bits) => Some(Scalar::Float { bits: width(bits)? }),
        _ => None,
    }
}

fn c(spelling: &str) -> Shape {
    let is_qualifier = |word: &&str| {
        [
            "const",
            "volatile",
            "restrict",
            "__restrict",
            "__restrict__",
        ]
        .contains(word)
    };
    let spaced = spelling.replace('*', " * ");
    let mut words: Vec<_> = spaced
        .split_whitespace()
        .filter(|it| !is_qualifier(it))
        .collect();
    match words[..] {
        [.., "*"] => return Shape::Pointer(PointerKind::Raw),
        ["void"] => return Shape::Void,
        _ => {}
    }
    let signed = !words.contains(&"unsigned");
    let has_words = !words.is_empty();
    words.retain(|word| !["signed", "unsigned", "int"].contains(word));
    let name = if words.is_empty() && has_words {
        "int".to_owned()
    } else {
        words.join(" ")
    };
    let name = name.strip_prefix("std::").unwrap_or(&name);
    let scalar = c_scalar(signed, name).map(Shape::Scalar);
    scalar.or_else(|| vector(name)).unwrap_or(Shape::Opaque)
}

fn c_scalar(signed: bool, name: &str) -> Option<Scalar> {
    Some(match name {
        "bool" | "_Bool" => Scalar::Bool,
        "char" => integer(Some(8), signed),
        "short" => integer(Some(16), signed),
        "int" => integer(Some(32), signed),
        "long" => integer(None, signed),
        "long long" => integer(Some(64), signed),
        "__int128" => integer(Some(128), signed),
        "size_t" | "uintptr_t" => integer(None, false),
        "ssize_t" | "ptrdiff_t" | "intptr_t" => integer(None, true),
        "_Float16" | "__fp16" => Scalar::Float { bits: 16 },
        "float" => Scalar::Float { bits: 32 },
        "double" => Scalar::Float { bits: 64 },
        _ => sized(name.strip_suffix("_t")?)?,
    })
}

/// `uint8`, `int_least16`, `float32`.
fn sized(name: &str) -> Option<Scalar> {
    let (kind, bits) = name.split_at(name.find(|c: char| c.is_ascii_digit())?);
    let bits = width(bits)?;
    match kind.trim_start_matches('_').trim_end_matches("_least") {
        "int" => Some(integer(Some(bits), true)),
        "uint" => Some(integer(Some(bits), false)),
        "float" => Some(Scalar::Float { bits }),
        _ => None,
    }
}

/// Names such as `int16x8_t` and `__m256d`, which both languages have.
fn vector(name: &str) -> Option<Shape> {
    if let Some(rest) = name.strip_prefix("__m") {
        let (total, kind) = rest.split_at_checked(3)?;
        let lane = match kind {
            "" => Scalar::Float { bits: 32 },
            "d" => Scalar::Float { bits: 64 },
            "i" => integer(Some(64), true),
            _ => return None,
        };
        let lanes = total.parse::<u32>().ok()? / lane.bits()?;
        return Some(Shape::Vector { lane, lanes });
    }
    let (lane, lanes) = name.strip_suffix("_t")?.split_once('x')?;
    Some(Shape::Vector {
        lane: sized(lane)?,
        lanes: lanes.parse().ok()?,
    })
}

fn integer(bits: Option<u32>, signed: bool) -> Scalar {
    Scalar::Integer { bits, signed }
}

fn width(digits: &str) -> Option<u32> {
    digits
        .parse()
        .ok()
        .filter(|bits| [8, 16, 32, 64, 128].contains(bits))
}
