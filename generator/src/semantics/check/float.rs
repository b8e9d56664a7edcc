//! Floats. Their arithmetic is the runtime's, which takes and gives encodings.

use ethnum::I256;

use super::Checker;
use super::types::Wanted;
use crate::semantics::syntax::{Arithmetic, Comparison, Form, Node};
use crate::semantics::tree::{Expression, FloatFormat, IntegerType, Operation, Type};
use crate::semantics::{Result, Span};

fn encoded(bits: impl Into<I256>, format: FloatFormat) -> Expression {
    Expression::new(
        Operation::Constant(bits.into()),
        Vec::new(),
        Type::Float(format),
    )
}

impl Checker<'_> {
    pub(super) fn float(
        &self,
        name: &'static str,
        format: FloatFormat,
        operands: Vec<Expression>,
    ) -> Expression {
        let ty = match name {
            "eq" | "lt" | "le" | "is_nan" => Type::Bool,
            "to_i64" => Type::of(IntegerType::signed(64)),
            "to_u64" => Type::of(IntegerType::unsigned(64)),
            _ => Type::Float(format),
        };
        self.make(Operation::Float(name, format), operands, ty)
    }

    pub(super) fn float_literal(&mut self, digits: &str, format: FloatFormat) -> Expression {
        // The lexer has accepted the digits.
        let double = digits.parse().unwrap_or(f64::NAN);
        let literal = match format {
            FloatFormat::F32 => encoded(digits.parse().unwrap_or(f32::NAN).to_bits(), format),
            _ => encoded(double.to_bits(), FloatFormat::F64),
        };
        let bits = literal.constant().map(I256::as_i128);
        self.frame.usage.mentions.constants.extend(bits);
        self.convert(literal, format)
    }

    pub(super) fn float_constant(
        &self,
        format: FloatFormat,
        name: &str,
        span: &Span,
    ) -> Result<Expression> {
        let (sign, unit) = (
            I256::ONE << (format.bits() - 1),
            I256::ONE << format.fraction_bits(),
        );
        let bits = match name {
            "BITS" => return Ok(Expression::integer(format.bits())),
            "INFINITY" => sign - unit,
            "NAN" => sign - unit / 2,
            "MAX" => sign - unit - 1,
            "MIN_POSITIVE" => unit,
            _ => {
                return Err(self.unknown(
                    span,
                    "constant",
                    name,
                    ["BITS", "INFINITY", "NAN", "MAX", "MIN_POSITIVE"],
                ));
            }
        };
        Ok(encoded(bits, format))
    }

    /// Gives each literal among `values` the format of one that is none.
    pub(super) fn unify_literals(&mut self, nodes: &[Node], values: &mut [Expression]) {
        let format = nodes
            .iter()
            .zip(&*values)
            .find_map(|(node, value)| match value.ty {
                Type::Float(format) if !matches!(node.form, Form::Float(_)) => Some(format),
                _ => None,
            });
        for (node, value) in nodes.iter().zip(values) {
            if let (Form::Float(digits), Some(format)) = (&node.form, format) {
                *value = self.float_literal(digits, format);
            }
        }
    }

    fn convert(&self, value: Expression, to: FloatFormat) -> Expression {
        if value.ty == Type::Float(to) {
            return value;
        }
        self.float("convert", to, vec![value])
    }

    pub(super) fn convert_to_float(
        &mut self,
        node: &Node,
        value: Expression,
        to: FloatFormat,
    ) -> Result<Expression> {
        let range = value.range();
        let name = match (&node.form, &value.ty) {
            (Form::Float(digits), _) => return Ok(self.float_literal(digits, to)),
            (_, Type::Float(_)) => return Ok(self.convert(value, to)),
            _ if IntegerType::unsigned(64).range().holds(range) => "of_u64",
            _ if IntegerType::signed(64).range().holds(range) => "of_i64",
            _ => {
                let message = format!("this {range}, but a float is made from at most 64 bits");
                return Err(self.fault(&node.span, message));
            }
        };
        Ok(self.float(name, to, vec![value]))
    }

    pub(super) fn float_to_integer(
        &mut self,
        value: Expression,
        from: FloatFormat,
        to: IntegerType,
        span: &Span,
    ) -> Result<Expression> {
        if to.bits > 64 {
            return Err(self.fault(span, "a float converts to at most 64 bits"));
        }
        let whole = self.float(
            if to.signed { "to_i64" } else { "to_u64" },
            from,
            vec![value],
        );
        Ok(self.saturate(whole, to))
    }

    pub(super) fn compare_floats(
        &self,
        how: Comparison,
        format: FloatFormat,
        left: Expression,
        right: Expression,
    ) -> Expression {
        match how {
            Comparison::Equal => self.float("eq", format, vec![left, right]),
            Comparison::Unequal => self.negation(self.float("eq", format, vec![left, right])),
            Comparison::Less => self.float("lt", format, vec![left, right]),
            Comparison::AtMost => self.float("le", format, vec![left, right]),
            Comparison::Greater => self.float("lt", format, vec![right, left]),
            Comparison::AtLeast => self.float("le", format, vec![right, left]),
        }
    }

    /// `Xor` flips the sign, and `And` clears it.
    pub(super) fn change_sign(
        &self,
        how: Arithmetic,
        format: FloatFormat,
        value: Expression,
    ) -> Expression {
        let sign = I256::ONE << (format.bits() - 1);
        let mask = if how == Arithmetic::And {
            sign - 1
        } else {
            sign
        };
        let bits = self.apply(how, self.encoding(value, format), Expression::integer(mask));
        self.decoded(bits, format)
    }

    pub(super) fn encoding(&self, mut value: Expression, format: FloatFormat) -> Expression {
        let bits = match value.operation {
            Operation::Constant(bits) => Expression::integer(bits),
            Operation::Reinterpret(_) => value.operands.remove(0),
            _ => self.make(
                Operation::Reinterpret(None),
                vec![value],
                Type::of(format.encoding()),
            ),
        };
        self.wrap(bits, format.encoding())
    }

    pub(super) fn decoded(&self, bits: Expression, format: FloatFormat) -> Expression {
        match bits.constant() {
            Some(bits) => encoded(bits, format),
            None => self.make(
                Operation::Reinterpret(Some(format)),
                vec![bits],
                Type::Float(format),
            ),
        }
    }

    pub(super) fn decode(&mut self, ty: &Node, bits: &Node) -> Result<Expression> {
        let Type::Float(format) = self.ty(ty)? else {
            return Err(self.fault(&ty.span, "a float type must stand here"));
        };
        let wanted = Wanted::new(Type::of(format.encoding()), "this");
        let bits = self.operand(bits, Some(&wanted))?;
        Ok(self.decoded(bits, format))
    }

    /// A function whose operands are floats of one format.
    pub(super) fn float_function(
        &mut self,
        name: &'static str,
        nodes: &[Node],
        span: &Span,
    ) -> Result<Expression> {
        let mut values = self.operands(nodes)?;
        match values[0].ty {
            Type::Float(format) if name == "to_bits" => Ok(self.encoding(values.remove(0), format)),
            Type::Float(format) if values.iter().all(|it| it.ty == values[0].ty) => {
                Ok(self.float(name, format, values))
            }
            _ => Err(self.mismatch(span, name, &values)),
        }
    }
}
