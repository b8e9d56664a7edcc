//! LLVM's `LLVMType` records: a type, an overloaded one, or one that follows from an overloaded one.

use intrinsics_tablegen::{Diagnostic, Record, Records};
use rustc_hash::FxHashMap;

use super::types::{Scalar, Type};

#[derive(Clone, Copy)]
pub(super) enum Pattern<'r> {
    Fixed(Type<'r>),
    /// The record's `ValueType`: `Any`, `iAny`, `fAny`, `vAny` or `pAny`.
    Overloaded(&'r str),
    /// Made from the overloaded type of this number.
    Derived(usize, Rule<'r>),
    /// Nothing as a result, and any number of further operands as an operand.
    Void,
    /// Derived by a rule that is not among ours.
    Unknown,
}

#[derive(Clone, Copy)]
pub(super) enum Rule<'r> {
    Same,
    Extended,
    Truncated,
    Element,
    WithElement(Scalar<'r>),
    /// The lanes divided by this.
    Fraction(u32),
    /// Each lane split in two, so many times.
    Subdivided(u32),
    Bits,
}

/// Reads patterns. LLVM keeps their arguments only in their encodings, the `Sig` lists.
pub(super) struct Patterns<'r> {
    /// The name of each code of an encoding.
    codes: FxHashMap<i64, &'r str>,
    /// Each scalar type by its encoding.
    scalars: FxHashMap<Vec<i64>, Scalar<'r>>,
}

impl<'r> Patterns<'r> {
    pub fn new(records: &'r Records) -> Self {
        let code = |record: Record<'r>| Some((record.get("Number").ok()?, record.name()));
        let mut patterns = Self {
            codes: records.derived_from("IIT_Base").filter_map(code).collect(),
            scalars: FxHashMap::default(),
        };
        for record in records.derived_from("LLVMType") {
            if let Ok(Pattern::Fixed(ty)) = patterns.read(record)
                && let (None, Ok(encoding)) = (ty.lanes, record.get("Sig"))
            {
                patterns.scalars.insert(encoding, ty.element);
            }
        }
        patterns
    }

    pub fn read(&self, record: Record<'r>) -> Result<Pattern<'r>, Diagnostic> {
        let value_type: Record = record.get("VT")?;
        Ok(if record.is_a("LLVMMatchType") {
            let number = count(record, "Number")? as usize;
            let rule = self.rule(&record.get::<Vec<i64>>("Sig")?);
            rule.map_or(Pattern::Unknown, |rule| Pattern::Derived(number, rule))
        } else if record.is_a("LLVMAnyType") {
            Pattern::Overloaded(value_type.name())
        } else if record.is_a("LLVMQualPointerType") {
            // Address space 0 has a code of its own, with no number after it.
            let space = record.get::<Vec<i64>>("Sig")?.get(1).copied().unwrap_or(0);
            let fixed = |space| Pattern::Fixed(Type::scalar(Scalar::Pointer(space)));
            u32::try_from(space).map_or(Pattern::Unknown, fixed)
        } else if value_type.name() == "isVoid" {
            Pattern::Void
        } else if value_type.get("isVector")? {
            Pattern::Fixed(Type {
                element: scalar(value_type.get("ElementType")?)?,
                lanes: Some(count(value_type, "nElem")?),
                is_scalable: value_type.get("isScalable")?,
            })
        } else {
            Pattern::Fixed(Type::scalar(scalar(value_type)?))
        })
    }

    fn rule(&self, encoding: &[i64]) -> Option<Rule<'r>> {
        let [code, _, rest @ ..] = encoding else {
            return None;
        };
        Some(match *self.codes.get(code)? {
            "IIT_ARG" => Rule::Same,
            "IIT_EXTEND_ARG" => Rule::Extended,
            "IIT_TRUNC_ARG" => Rule::Truncated,
            "IIT_VEC_ELEMENT" => Rule::Element,
            "IIT_SAME_VEC_WIDTH_ARG" => Rule::WithElement(*self.scalars.get(rest)?),
            "IIT_ONE_NTH_ELTS_VEC_ARG" => Rule::Fraction(u32::try_from(*rest.first()?).ok()?),
            "IIT_SUBDIVIDE2_ARG" => Rule::Subdivided(1),
            "IIT_SUBDIVIDE4_ARG" => Rule::Subdivided(2),
            "IIT_VEC_OF_BITCASTS_TO_INT" => Rule::Bits,
            _ => return None,
        })
    }
}

fn scalar(value_type: Record<'_>) -> Result<Scalar<'_>, Diagnostic> {
    let (name, width) = (value_type.name(), count(value_type, "Size")?);
    Ok(match name {
        _ if value_type.get("isInteger")? => Scalar::Integer(width),
        "f16" | "f32" | "f64" | "f128" => Scalar::Float(width),
        _ if value_type.get("isFP")? => Scalar::OtherFloat(name, width),
        "MetadataVT" => Scalar::Opaque("metadata"),
        _ => Scalar::Opaque(name),
    })
}

/// A field that cannot be negative.
pub(super) fn count(record: Record<'_>, field: &str) -> Result<u32, Diagnostic> {
    let value: i64 = record.get(field)?;
    u32::try_from(value)
        .map_err(|_| record.field_error(field, format!("`{field}` cannot be {value}")))
}

/// Whether `ty` can stand for an overloaded type of this kind, and the kind in words.
pub(super) fn admits(kind: &str, ty: Type<'_>) -> (bool, &'static str) {
    match kind {
        "iAny" => (
            matches!(ty.element, Scalar::Integer(_)),
            "an integer or a vector of them",
        ),
        "fAny" => (ty.element.is_float(), "a float or a vector of them"),
        "vAny" => (ty.lanes.is_some(), "a vector"),
        "pAny" => (matches!(ty.element, Scalar::Pointer(_)), "a pointer"),
        _ => (true, "any type"),
    }
}

impl<'r> Rule<'r> {
    /// `None` if there is no such type, as with the element of a scalar.
    pub fn apply(self, ty: Type<'r>) -> Option<Type<'r>> {
        let with = |element| Type { element, ..ty };
        match self {
            Self::Same => Some(ty),
            Self::Extended => ty.element.doubled().map(with),
            Self::Truncated => ty.element.halved().map(with),
            Self::Element => ty.lanes.map(|_| Type::scalar(ty.element)),
            Self::WithElement(element) => Some(with(element)),
            Self::Fraction(parts) => {
                let lanes = ty
                    .lanes
                    .filter(|lanes| lanes.checked_rem(parts) == Some(0))?;
                Some(Type {
                    lanes: Some(lanes / parts),
                    ..ty
                })
            }
            Self::Subdivided(times) => (0..times).try_fold(ty, |ty, _| {
                let lanes = Some(ty.lanes?.checked_mul(2)?);
                Some(Type {
                    element: ty.element.halved()?,
                    lanes,
                    ..ty
                })
            }),
            Self::Bits => ty.lanes.and(ty.element.to_bits()).map(with),
        }
    }
}
