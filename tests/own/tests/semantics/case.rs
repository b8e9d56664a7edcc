//! A definition, with calls of it and what they must give.

use std::fmt::Write;

use crate::expression::{Int, Name, list};

/// The widths of `usize` on the machines that run the programs.
pub const POINTER_BITS: [u32; 2] = [32, 64];

/// The type of an operand or of a result.
#[derive(Clone, Copy, PartialEq)]
pub enum Type {
    Bool,
    Int(Int),
    Float(u32),
    /// `[u8; 16]`, and a struct in C.
    Bytes,
    /// `[u16; 4]`, and one of the compiler's vectors in C.
    Halves,
    /// An opaque type with `Width<96>`.
    Triple,
}

#[derive(Clone)]
pub struct Signature {
    pub operands: Vec<(Name, Type)>,
    /// Each with its record, such as `UImm<3>`.
    pub immediates: Vec<(Name, &'static str)>,
    /// Two make a tuple.
    pub results: Vec<Type>,
}

pub struct Case {
    pub name: String,
    pub signature: Signature,
    pub text: String,
    /// The arguments of `with`.
    pub names: Vec<String>,
    /// The text of its `Functions`.
    pub functions: String,
    pub calls: Vec<Call>,
}

/// One choice of the immediates.
pub struct Call {
    /// As both languages write them.
    pub immediates: Vec<String>,
    pub runs: Vec<Run>,
}

pub struct Run {
    /// The bits of each operand. Those above its width are ignored.
    pub operands: Vec<u128>,
    /// The bits of each result, for each of [`POINTER_BITS`].
    pub expected: [Vec<u128>; 2],
}

impl Type {
    pub fn bits(self, pointer_bits: u32) -> u32 {
        match self {
            Self::Bool => 1,
            Self::Int(Int::Sized { bits, .. }) | Self::Float(bits) => bits,
            Self::Int(_) => pointer_bits,
            Self::Bytes => 128,
            Self::Halves => 64,
            Self::Triple => 96,
        }
    }

    /// Its record, its Rust and its C.
    pub fn spellings(self) -> [String; 3] {
        let scalar = |name: String, c: &str| [name.clone(), name, c.to_owned()];
        match self {
            Self::Bool => scalar("bool".to_owned(), "bool"),
            Self::Int(int) => {
                let name = int.to_string();
                let unsigned = if name.starts_with('u') { "u" } else { "" };
                let c = format!("{unsigned}int{}_t", name[1..].replace("size", "ptr"));
                scalar(name, &c)
            }
            Self::Float(32) => scalar("f32".to_owned(), "float"),
            Self::Float(_) => scalar("f64".to_owned(), "double"),
            Self::Bytes => ["Bytes", "[u8; 16]", "bytes_t"].map(str::to_owned),
            Self::Halves => ["Halves", "[u16; 4]", "uint16x4_t"].map(str::to_owned),
            Self::Triple => ["Triple", "Triple", "triple_t"].map(str::to_owned),
        }
    }

    pub fn record(self) -> String {
        let [record, ..] = self.spellings();
        record
    }
}

impl Case {
    /// Its records, on one line, so that an error's line tells the case.
    pub fn records(&self) -> String {
        let Self {
            name,
            signature,
            text,
            ..
        } = self;
        let mut line = String::new();
        if !self.functions.is_empty() {
            _ = write!(line, "def : Functions<[{{ {} }}]>; ", self.functions);
        }
        let result = match signature.results[..] {
            [first, second] => format!(
                "Tuple<\"{name}_pair\", (ins {}:$first, {}:$second)>",
                first.record(),
                second.record()
            ),
            _ => signature.results[0].record(),
        };
        let operands = (signature.operands.iter()).map(|(name, of)| (name, of.record()));
        let immediates = (signature.immediates.iter()).map(|(name, of)| (name, (*of).to_owned()));
        let operands = list((operands.chain(immediates)).map(|(name, of)| format!("{of}:${name}")));
        let names = if self.names.is_empty() {
            String::new()
        } else {
            format!(", (with {})", list(&self.names))
        };
        line + &format!(
            "def {name} : Intrinsic<{result}, (ins {operands}), \"A case.\">, Semantics<[{{ {text} }}]{names}>;"
        )
    }
}

pub const PREAMBLE: &str = include_str!("programs/cases.td");

/// The definition file of `cases`.
pub fn file<'a>(cases: impl IntoIterator<Item = &'a Case>) -> String {
    let lines = cases.into_iter().map(|case| case.records() + "\n");
    PREAMBLE.to_owned() + &String::from_iter(lines)
}
