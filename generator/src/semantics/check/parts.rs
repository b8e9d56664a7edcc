//! Lanes that are vectors themselves, as the halves of a register pair are.

use super::Checker;
use super::types::Wanted;
use crate::semantics::Result;
use crate::semantics::syntax::Node;
use crate::semantics::tree::{Expression, Operation, Type};

/// Each is checked and compiled on its own.
const MOST_PARTS: u32 = 16;

impl Checker<'_> {
    pub(super) fn part(&mut self, bits: u32, of: &Node, at: &Node) -> Result<Expression> {
        let source = self.operand(of, None)?;
        let Type::Vector(Some(whole)) = source.ty else {
            let message = format!("this is {}, which has no vectors for lanes", source.ty);
            return Err(self.fault(&of.span, message));
        };
        let index = self.lane_index([whole, bits], of, at)?;
        if whole == bits {
            return Ok(source);
        }
        Ok(self.make(
            Operation::Part,
            vec![source, index],
            Type::Vector(Some(bits)),
        ))
    }

    /// A vector of `whole` bits, whose part `name` is `body`.
    pub(super) fn join(
        &mut self,
        [whole, bits]: [u32; 2],
        name: &str,
        body: &Node,
    ) -> Result<Expression> {
        let count = whole / bits;
        if count > MOST_PARTS {
            let message =
                format!("{count} lanes that are vectors are past the limit of {MOST_PARTS}");
            return Err(self.fault(&body.span, message));
        }
        let wanted = Wanted::new(Type::Vector(Some(bits)), "a lane");
        let parts =
            (0..count).map(|it| self.at_index(name, Expression::integer(it), body, &wanted));
        let parts = parts.collect::<Result<_>>()?;
        Ok(self.make(Operation::Join, parts, Type::Vector(Some(whole))))
    }
}
