//! Finds the function of a call, and checks its shape.

use super::types::Wanted;
use super::{Checker, Meaning};
use crate::semantics::syntax::{Arithmetic, Call};
use crate::semantics::tree::Expression;
use crate::semantics::{Result, Span};

/// Each with the least and the most types that it takes, and its arguments.
const BUILTINS: [(&str, [usize; 2], &[&str]); 33] = [
    ("abs", [0, 0], &["x"]),
    ("address", [0, 0], &["p"]),
    ("ceil", [0, 0], &["x"]),
    ("clamp", [0, 0], &["x", "low", "high"]),
    ("count_ones", [0, 1], &["x"]),
    ("floor", [0, 0], &["x"]),
    ("flushing_add", [0, 0], &["x", "y"]),
    ("flushing_fma", [0, 0], &["x", "y", "z"]),
    ("flushing_mul", [0, 0], &["x", "y"]),
    ("fma", [0, 0], &["x", "y", "z"]),
    ("fold", [1, 1], &["0..n", "first", "|total, i| …"]),
    ("from_address", [0, 0], &["n"]),
    ("from_bits", [1, 1], &["n"]),
    ("is_nan", [0, 0], &["x"]),
    ("lane", [1, 1], &["a", "i"]),
    ("lanes", [1, 2], &["|i| …"]),
    ("leading_zeros", [0, 1], &["x"]),
    ("load", [1, 1], &["p"]),
    ("max", [0, 0], &["x", "y"]),
    ("min", [0, 0], &["x", "y"]),
    ("reverse_bits", [0, 1], &["x"]),
    ("rotate_left", [0, 1], &["x", "n"]),
    ("rotate_right", [0, 1], &["x", "n"]),
    ("round", [0, 0], &["x"]),
    ("round_ties_even", [0, 0], &["x"]),
    ("sat", [1, 1], &["x"]),
    ("sqrt", [0, 0], &["x"]),
    ("store", [1, 1], &["p", "x"]),
    ("sum", [0, 0], &["0..n", "|i| …"]),
    ("swap_bytes", [0, 1], &["x"]),
    ("to_bits", [0, 0], &["x"]),
    ("trailing_zeros", [0, 1], &["x"]),
    ("trunc", [0, 0], &["x"]),
];

impl Checker<'_> {
    /// The definitions' own names come first, so that a later built-in function breaks none.
    pub(super) fn call(
        &mut self,
        call: &Call,
        span: &Span,
        wanted: Option<&Wanted>,
    ) -> Result<Expression> {
        if let Some(Meaning::Text(text)) = self.meaning(&call.name).cloned() {
            return self.expand(&text, Some(call), span, wanted);
        }
        if let Some(item) = self.library.item(&call.name).filter(|it| !it.is_constant) {
            return self.shared_call(&item, call, span);
        }
        let Some(&(name, [least, most], arguments)) = BUILTINS.iter().find(|it| it.0 == call.name)
        else {
            let known = BUILTINS.iter().map(|it| it.0).chain(self.library.names());
            let fault = self.unknown(&call.name_span, "function", &call.name, known);
            return Err(match call.name.split('_').next() {
                Some("wrapping" | "from") => {
                    fault.help("integers are exact: compute, and convert with `as`")
                }
                Some("saturating") => fault.help("integers are exact: compute, and then use `sat`"),
                _ => fault,
            });
        };
        if !(least..=most).contains(&call.generics.len()) || call.arguments.len() != arguments.len()
        {
            let ty = if most > 0 { "::<T>" } else { "" };
            let message = format!(
                "`{name}` is called as `{name}{ty}({})`",
                arguments.join(", ")
            );
            return Err(self.fault(span, message));
        }
        let (ty, given) = (call.generics.first(), &call.arguments[..]);
        match (name, ty) {
            ("abs", _) => self.abs(&given[0]),
            ("min" | "max" | "clamp", _) => self.bounded(call, span),
            ("sat", Some(ty)) => self.saturation(ty, &given[0]),
            ("lane", Some(ty)) => self.lane(ty, &given[0], &given[1]),
            ("lanes", _) => self.lanes(call, wanted),
            ("sum", _) => self.sum(&given[0], &given[1]),
            ("fold", Some(ty)) => self.fold(ty, given, &ty.span),
            ("load", _) => self.load(ty, &given[0]),
            ("store", _) => self.store(ty, &given[0], &given[1]),
            ("address", _) => self.address(&given[0]),
            ("from_address", _) => self.pointer_at(&given[0], span),
            ("from_bits", Some(ty)) => self.decode(ty, &given[0]),
            _ if most == 1 => self.bits(name, call),
            _ => self.float_function(name, given, span),
        }
    }

    fn bounded(&mut self, call: &Call, span: &Span) -> Result<Expression> {
        let operators: &[_] = match call.name.as_str() {
            "min" => &[Arithmetic::Min],
            "max" => &[Arithmetic::Max],
            _ => &[Arithmetic::Max, Arithmetic::Min],
        };
        let (mut bounds, nodes) = (self.operands(&call.arguments)?, &call.arguments);
        let mut value = bounds.remove(0);
        for ((&operator, bound), node) in operators.iter().zip(bounds).zip(&nodes[1..]) {
            value = self.combine(operator, [value, bound], [&nodes[0].span, &node.span, span])?;
        }
        Ok(value)
    }
}
