//! Loads, stores and addresses.

use std::sync::Arc;

use super::Checker;
use super::types::Wanted;
use crate::model::Lane;
use crate::semantics::syntax::{Comparison, Node};
use crate::semantics::tree::{Expression, IntegerType, Operation, Pointer, Type};
use crate::semantics::{Result, Span};

/// How memory holds a `bool`.
const BYTE: IntegerType = IntegerType::unsigned(8);

impl Checker<'_> {
    fn pointer(&mut self, node: &Node) -> Result<(Expression, Arc<Pointer>)> {
        let value = self.operand(node, None)?;
        match &value.ty {
            Type::Pointer(Some(pointer)) => Ok((value.clone(), pointer.clone())),
            other => Err(self.fault(
                &node.span,
                format!("this is {other}, but must be a pointer"),
            )),
        }
    }

    /// A safe function may be given a reference, so nothing beside its target may be reached.
    fn check_is_raw(&self, pointer: &Expression, span: &Span) -> Result<()> {
        match &pointer.ty {
            Type::Pointer(Some(it)) if it.is_reference => Err(self
                .fault(span, "a reference takes only `*`")
                .help("make the operand a `Pointer`")),
            _ => Ok(()),
        }
    }

    pub(super) fn offset(
        &self,
        pointer: Expression,
        bytes: Expression,
        span: &Span,
    ) -> Result<Expression> {
        self.check_is_raw(&pointer, span)?;
        if bytes.constant().is_some_and(|it| it == 0) {
            return Ok(pointer);
        }
        let ty = pointer.ty.clone();
        Ok(self.make(Operation::Offset, vec![pointer, bytes], ty))
    }

    pub(super) fn address(&mut self, node: &Node) -> Result<Expression> {
        let ((pointer, _), word) = (self.pointer(node)?, self.word_type(false));
        Ok(self.make(Operation::Address, vec![pointer], Type::of(word)))
    }

    pub(super) fn pointer_at(&mut self, node: &Node, span: &Span) -> Result<Expression> {
        if !self.library.has_addresses {
            let fault = self.fault(span, "nothing says what an address of 32 bits points to");
            return Err(fault.help("define `Addresses`"));
        }
        let wanted = Wanted::new(Type::of(IntegerType::unsigned(32)), "the address");
        let address = self.operand(node, Some(&wanted))?;
        let ty = Type::Pointer(Some(Arc::new(Pointer {
            target: None,
            is_writable: true,
            is_reference: false,
        })));
        Ok(self.make(Operation::FromAddress, vec![address], ty))
    }

    /// The pointer of an access, and the type there: the one stated, or else the pointer's own.
    fn place(
        &mut self,
        ty: Option<&Node>,
        node: &Node,
    ) -> Result<(Expression, Arc<Pointer>, Type)> {
        let (value, pointer) = self.pointer(node)?;
        let Some(stated) = ty else {
            let fault = || self.fault(&node.span, "what this points to is not known");
            let help = "give the type with `load::<T>(p)` or `store::<T>(p, x)`";
            let target = pointer.target.clone().ok_or_else(|| fault().help(help))?;
            return Ok((value, pointer, target));
        };
        self.check_is_raw(&value, &node.span)?;
        let ty = self.ty(stated)?;
        let has_bytes = matches!(ty, Type::Bool | Type::Float(_) | Type::Vector(Some(_)));
        if !has_bytes && !ty.declared().is_some_and(IntegerType::is_machine_type) {
            let message = "memory holds a `bool`, a float, an array, or an integer of 8, 16, 32, 64 or 128 bits";
            return Err(self.fault(&stated.span, message));
        }
        Ok((value, pointer, ty))
    }

    pub(super) fn load(&mut self, ty: Option<&Node>, pointer: &Node) -> Result<Expression> {
        let (pointer, _, ty) = self.place(ty, pointer)?;
        let lane = match ty {
            Type::Bool => {
                let byte = self.make(
                    Operation::Load(Type::of(BYTE)),
                    vec![pointer],
                    Type::of(BYTE),
                );
                return Ok(self.compare(Comparison::Unequal, byte, Expression::integer(0)));
            }
            Type::Float(format) => Some(Lane::Float(format)),
            _ => ty.declared().map(Lane::Integer),
        };
        self.frame.usage.mentions.lanes.extend(lane);
        Ok(self.make(Operation::Load(ty.clone()), vec![pointer], ty))
    }

    pub(super) fn store(
        &mut self,
        ty: Option<&Node>,
        node: &Node,
        value: &Node,
    ) -> Result<Expression> {
        let (pointer, kind, mut ty) = self.place(ty, node)?;
        if !kind.is_writable {
            return Err(self.fault(&node.span, "this points to what cannot be written"));
        }
        let mut value = self.operand(value, Some(&Wanted::new(ty.clone(), "what is stored")))?;
        if ty == Type::Bool {
            (value, ty) = (self.wrap(value, BYTE), Type::of(BYTE));
        }
        Ok(self.make(Operation::Store(ty), vec![pointer, value], Type::NOTHING))
    }
}
