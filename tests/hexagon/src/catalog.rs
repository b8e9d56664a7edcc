//! The intrinsics, as the definitions describe them.

use std::sync::LazyLock;

use intrinsics_harness::workspace;
use intrinsics_tablegen::{Dag, Diagnostic, Parser, Record};

/// One Rust function.
#[derive(Debug)]
pub struct Intrinsic {
    /// Its `Q6_` name.
    pub name: String,
    /// Its vector length, or 0 if it is scalar.
    pub bytes: usize,
    /// The instruction as the manual writes it.
    pub syntax: String,
    /// The least version of the CPU or, for a vector instruction, of HVX.
    pub version: u32,
    /// The names of the `Requirement`s that a device must meet.
    pub requires: Vec<String>,
    /// Whether QEMU has the instruction.
    pub in_qemu: bool,
    /// Its result, which is called `result`.
    pub result: Option<Operand>,
    /// Its operands in C's order, immediates among them.
    pub operands: Vec<Operand>,
}

/// An operand or a result.
#[derive(Debug)]
pub struct Operand {
    /// Its name in Rust's signature.
    pub name: String,
    /// What it is.
    pub kind: Kind,
    /// Its type in Rust.
    pub rust: String,
    /// Its type in C.
    pub c: String,
}

/// What an operand is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// An integer of this many bytes.
    Integer(usize),
    /// A float of this many bytes.
    Float(usize),
    /// An `HvxVector`.
    Vector,
    /// An `HvxVectorPair`.
    VectorPair,
    /// An `HvxVectorPred`.
    Predicate,
    /// A predicate that the intrinsic replaces.
    Carry,
    /// A pointer. The frame holds its offset from the frame's start, in four bytes.
    Address,
    /// A pointer that the intrinsic advances, held like an address.
    Cursor,
    /// A variable of this many bytes that the intrinsic sets.
    Destination(usize),
    /// An immediate: its legal values, and those that need no constant extender.
    Immediate(Range, Range),
}

/// `min`, `min + step` and so on up to `max`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Range {
    pub min: i64,
    pub max: i64,
    pub step: i64,
}

/// Every function of `scalar`, `v64` and `v128`.
pub fn catalog() -> &'static [Intrinsic] {
    static CATALOG: LazyLock<Vec<Intrinsic>> = LazyLock::new(|| {
        let defs = workspace().join("intrinsics-hexagon/defs");
        let records = Parser::new()
            .include_dir(workspace().join("generator/prelude"))
            .include_dir(&defs)
            .parse_file(defs.join("hexagon.td"))
            .unwrap_or_else(|error| panic!("{error}"));
        let intrinsics = records.derived_from("Instruction").map(Intrinsic::read);
        let intrinsics: Result<_, _> = intrinsics.collect();
        intrinsics.unwrap_or_else(|error| panic!("{}", records.error(vec![error])))
    });
    &CATALOG
}

impl Intrinsic {
    fn read(record: Record<'_>) -> Result<Self, Diagnostic> {
        let module: Record = record.get("module")?;
        let result: Record = record.get("result")?;
        let written: Vec<Record> = record.get("inputs")?;
        let mut operands = Vec::new();
        for ((kind, name), written) in record.get::<Dag>("operands")?.args().zip(written) {
            let kind = kind.get().expect("an operand's kind is a record");
            let name = name.expect("an operand has a name");
            operands.push(Operand::read(name, kind, written.get("kind")?)?);
        }
        let requires: Vec<Record> = record.get("device_requires")?;
        Ok(Self {
            name: record.get("name")?,
            bytes: module.get::<i64>("bytes").map_or(0, |bytes| bytes as usize),
            syntax: record.get("syntax")?,
            version: record.get::<i64>("version")? as u32,
            requires: requires.iter().map(|it| it.name().to_owned()).collect(),
            in_qemu: record.get("in_qemu")?,
            result: (result.name() != "void")
                .then(|| Operand::read("result", result, result))
                .transpose()?,
            operands,
        })
    }

    /// Whether QEMU can execute it: it runs 64-byte code as 128-byte code.
    pub fn runs_in_qemu(&self) -> bool {
        self.in_qemu && self.bytes != 64
    }

    /// `scalar`, `v64` or `v128`.
    pub fn module(&self) -> &'static str {
        match self.bytes {
            0 => "scalar",
            64 => "v64",
            _ => "v128",
        }
    }

    /// Whether it takes or gives a vector predicate.
    pub fn has_predicate(&self) -> bool {
        let mut all = self.operands.iter().chain(&self.result);
        all.any(|operand| matches!(operand.kind, Kind::Predicate | Kind::Carry))
    }

    /// The legal values of each immediate, and those that need no constant extender.
    pub fn immediates(&self) -> impl Iterator<Item = (Range, Range)> {
        self.operands
            .iter()
            .filter_map(|operand| match operand.kind {
                Kind::Immediate(legal, short) => Some((legal, short)),
                _ => None,
            })
    }
}

impl Operand {
    fn read(name: &str, kind: Record<'_>, unextended: Record<'_>) -> Result<Self, Diagnostic> {
        let name = name.to_owned();
        if kind.is_a("Range") {
            return Ok(Self {
                name,
                kind: Kind::Immediate(Range::read(kind)?, Range::read(unextended)?),
                rust: String::new(),
                c: String::new(),
            });
        }
        let (rust, c): (String, String) = (kind.get("rust")?, kind.get("c")?);
        let size = |number: &str| number[1..].parse::<usize>().expect("it is a number's type") / 8;
        let kind = match rust.as_str() {
            "HvxVector" => Kind::Vector,
            "HvxVectorPair" => Kind::VectorPair,
            "HvxVectorPred" => Kind::Predicate,
            "&mut HvxVectorPred" => Kind::Carry,
            pointer if pointer.starts_with('*') => Kind::Address,
            pointer if pointer.starts_with("&mut *") => Kind::Cursor,
            float if float.starts_with('f') => Kind::Float(size(float)),
            other => match other.strip_prefix("&mut ") {
                Some(integer) => Kind::Destination(size(integer)),
                None => Kind::Integer(size(other)),
            },
        };
        Ok(Self {
            name,
            kind,
            rust,
            c,
        })
    }
}

impl Range {
    fn read(record: Record<'_>) -> Result<Self, Diagnostic> {
        Ok(Self {
            min: record.get("min")?,
            max: record.get("max")?,
            step: record.get("step")?,
        })
    }
}
