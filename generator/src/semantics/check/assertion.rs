//! Checks that a debug build makes of the operands.

use std::sync::Arc;

use super::Checker;
use super::types::Wanted;
use crate::semantics::Result;
use crate::semantics::syntax::{Node, Piece};
use crate::semantics::tree::{Expression, Operation, Type};

impl Checker<'_> {
    /// An operand that always runs. One that asserts runs before its operation, which may be folded away.
    pub(super) fn first_operand(
        &mut self,
        node: &Node,
        wanted: Option<&Wanted>,
    ) -> Result<Expression> {
        let value = self.operand(node, wanted)?;
        if !value.work.asserts {
            return Ok(value);
        }
        self.check_width(&value.ty, &node.span)?;
        let mut block = std::mem::take(&mut self.asserting);
        let leaf = self.keep(&mut block, "checked", value);
        self.asserting = block;
        Ok(self.narrowed(leaf))
    }

    /// It shows nothing about ranges, because a release build goes on.
    pub(super) fn assertion(
        &mut self,
        message: &Arc<[Piece]>,
        nodes: &[Node],
    ) -> Result<Expression> {
        let condition =
            self.operand(&nodes[0], Some(&Wanted::new(Type::Bool, "this condition")))?;
        let mut operands = vec![condition];
        for node in &nodes[1..] {
            let shown = self.any_integer(node)?;
            if shown.range().machine_type().is_none_or(|it| it.bits > 64) {
                let message = format!(
                    "a message shows at most 64 bits, but this {}",
                    shown.range()
                );
                return Err(self.fault(&node.span, message));
            }
            operands.push(shown);
        }
        if operands[0].constant().is_some_and(|it| it != 0) {
            return Ok(Expression::nothing());
        }
        Ok(self.make(Operation::Assert(message.clone()), operands, Type::NOTHING))
    }
}
