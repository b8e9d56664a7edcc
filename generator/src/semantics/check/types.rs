//! Types as the text writes them, and whether a value fits one.

use super::{Block, Checker, Meaning};
use crate::semantics::range::Range;
use crate::semantics::syntax::{Form, Node};
use crate::semantics::tree::{Expression, FloatFormat, IntegerType, Operation, Type};
use crate::semantics::{Result, Span, limits};

const NAMES: [&str; 19] = [
    "bool", "int", "vector", "pointer", "usize", "isize", "u8", "u16", "u32", "u64", "i8", "i16",
    "i32", "i64", "f16", "bf16", "f32", "f64", "u128",
];

/// A type that a value must have.
pub(super) struct Wanted {
    pub ty: Type,
    /// What a message calls the value.
    pub subject: &'static str,
}

impl Wanted {
    pub fn new(ty: Type, subject: &'static str) -> Self {
        Self { ty, subject }
    }

    /// What is wanted of each part, if a tuple of so many is.
    pub fn parts(&self, count: usize) -> Option<Vec<Self>> {
        match &self.ty {
            Type::Tuple(parts) if parts.len() == count => Some(
                parts
                    .iter()
                    .map(|it| Self::new(it.clone(), self.subject))
                    .collect(),
            ),
            _ => None,
        }
    }
}

impl Checker<'_> {
    pub(super) fn word_type(&mut self, signed: bool) -> IntegerType {
        self.frame.usage.word = true;
        IntegerType {
            bits: self.word,
            signed,
        }
    }

    pub(super) fn ty(&mut self, node: &Node) -> Result<Type> {
        match &node.form {
            Form::Name(name) => {
                (self.named_type(name)).ok_or_else(|| self.unknown(&node.span, "type", name, NAMES))
            }
            Form::Array(parts) => {
                let (_, lane) = self.lane_type(&parts[0])?;
                let bits = lane.bits() * self.lane_count(&parts[1])?;
                self.vector_type(bits, &node.span)
            }
            Form::Tuple(parts) => {
                let parts = parts.iter().map(|part| match self.ty(part)? {
                    Type::Tuple(_) => Err(self.fault(&part.span, "a tuple holds single values")),
                    ty => Ok(ty),
                });
                Ok(Type::Tuple(parts.collect::<Result<_>>()?))
            }
            _ => Err(self.fault(&node.span, "a type must stand here")),
        }
    }

    fn named_type(&mut self, name: &str) -> Option<Type> {
        let mut names = self.frame.scope.iter().rev();
        let bound = names.find_map(|(known, meaning)| match meaning {
            Meaning::Type(ty) if known == name => Some(ty.clone()),
            _ => None,
        });
        let format = FloatFormat::ALL.into_iter().find(|it| it.name() == name);
        if let Some(ty) = bound.or(format.map(Type::Float)) {
            return Some(ty);
        }
        Some(match (name, name.split_at_checked(1)?) {
            ("bool", _) => Type::Bool,
            ("int", _) => Type::within(Range::ANY),
            ("vector", _) => Type::Vector(None),
            ("pointer", _) => Type::Pointer(None),
            (_, (sign @ ("i" | "u"), "size")) => Type::of(self.word_type(sign == "i")),
            (_, (sign @ ("i" | "u"), bits)) => Type::of(IntegerType {
                bits: bits.parse().ok().filter(|bits| (1..=128).contains(bits))?,
                signed: sign == "i",
            }),
            _ => return None,
        })
    }

    pub(super) fn integer_type(&mut self, node: &Node) -> Result<IntegerType> {
        let message = "an integer type with a width, such as `i16`, must stand here";
        (self.ty(node)?.declared()).ok_or_else(|| self.fault(&node.span, message))
    }

    pub(super) fn vector_type(&self, bits: u32, span: &Span) -> Result<Type> {
        if bits > limits::VECTOR_BITS {
            let most = limits::VECTOR_BITS;
            return Err(self.fault(
                span,
                format!("{bits} bits are past the limit of {most} for a vector"),
            ));
        }
        if !bits.is_multiple_of(8) {
            return Err(self.fault(
                span,
                format!("a vector has whole bytes, but this has {bits} bits"),
            ));
        }
        Ok(Type::Vector(Some(bits)))
    }

    /// Checks that a machine can hold every value of `ty`.
    pub(super) fn check_width(&self, ty: &Type, span: &Span) -> Result<()> {
        match ty {
            Type::Integer { range, .. } if range.machine_type().is_none() => {
                let message = format!("this {range}, which is past the limit of 128 bits");
                Err(self
                    .fault(span, message)
                    .help("if only low bits matter, keep them with `as` or `&`; else shift before you add"))
            }
            Type::Tuple(parts) => parts.iter().try_for_each(|it| self.check_width(it, span)),
            _ => Ok(()),
        }
    }

    pub(super) fn fit(
        &mut self,
        mut value: Expression,
        wanted: Option<&Wanted>,
        span: &Span,
    ) -> Result<Expression> {
        let Some(whole @ Wanted { ty, subject }) = wanted else {
            return Ok(value);
        };
        let width = ty.declared().map(|it| it.bits);
        match (&mut value.ty, ty) {
            (Type::Integer { .. }, Type::Integer { declared: None, .. }) => {}
            (
                Type::Integer { range, declared },
                &Type::Integer {
                    declared: Some(to), ..
                },
            ) => {
                if !to.range().holds(*range) {
                    let message = format!("{subject} {range}, which does not fit `{to}`");
                    return Err(self.fault(span, message).help(format!(
                        "wrap it with `(…) as {to}`, or saturate it with `sat::<{to}>(…)`"
                    )));
                }
                *declared = Some(to);
            }
            (
                &mut Type::Vector(bits),
                &Type::Integer {
                    declared: Some(to), ..
                },
            ) if bits == width && to.is_machine_type() => {
                let operands = vec![value, Expression::integer(0)];
                return Ok(self.make(Operation::Lane(to), operands, ty.clone()));
            }
            (
                &mut Type::Integer {
                    declared: Some(from),
                    ..
                },
                &Type::Vector(bits),
            ) if bits.is_none_or(|bits| bits == from.bits) && from.is_machine_type() => {
                let operation = Operation::Lanes(from, self.indices("i", 0, 1));
                return Ok(self.make(operation, vec![value], Type::Vector(Some(from.bits))));
            }
            (Type::Vector(_), Type::Vector(None)) | (Type::Pointer(_), Type::Pointer(None)) => {}
            (Type::Pointer(Some(from)), Type::Pointer(_)) if !from.is_reference => {}
            (Type::Tuple(parts), Type::Tuple(others)) if parts.len() == others.len() => {
                return self.fit_parts(value, whole, span);
            }
            (found, _) if found == ty && !matches!(ty, Type::Pointer(_)) => {}
            (found, _) => {
                let fault = self.fault(span, format!("{subject} is {found}, but must be {ty}"));
                return Err(match (&*found, ty) {
                    (Type::Float(_), Type::Integer { declared: None, .. }) => {
                        fault.help("convert it with `as`, or to add floats in order, use `fold`")
                    }
                    (Type::Bool | Type::Float(_), Type::Integer { .. } | Type::Float(_))
                    | (Type::Integer { .. }, Type::Float(_)) => fault.help("convert it with `as`"),
                    (Type::Integer { .. }, Type::Bool) => fault.help("compare it with `!= 0`"),
                    (Type::Pointer(_), Type::Pointer(_)) => {
                        fault.help("a reference takes only `*`")
                    }
                    (Type::Tuple(parts), _) if parts.is_empty() => fault
                        .help("a block's last expression has no `;`, and an `if` needs its `else`"),
                    _ => fault,
                });
            }
        }
        Ok(value)
    }

    fn fit_parts(&mut self, value: Expression, wanted: &Wanted, span: &Span) -> Result<Expression> {
        let (mut block, Type::Tuple(types)) = (Block::default(), value.ty.clone()) else {
            return Ok(value);
        };
        let parts = match value.operation {
            _ if types.is_empty() => return Ok(value),
            Operation::Tuple => value.operands,
            _ => {
                self.check_width(&value.ty, span)?;
                let (names, leaves) = types
                    .into_iter()
                    .map(|ty| self.variable("part", ty))
                    .unzip();
                block.names.push(names);
                block.values.push(value);
                leaves
            }
        };
        let each = wanted.parts(parts.len()).unwrap_or_default();
        let parts = parts
            .into_iter()
            .zip(&each)
            .map(|(part, it)| self.fit(part, Some(it), span));
        let parts = parts.collect::<Result<Vec<_>>>()?;
        let ty = Type::Tuple(parts.iter().map(|it| it.ty.clone()).collect());
        Ok(block.finish(Expression::new(Operation::Tuple, parts, ty)))
    }
}
