//! Calls of functions, builtins and LLVM intrinsics.

use super::scope::Scope;
use super::syntax::Syntax;
use super::{Result, all};
use crate::model::{Call, Language, Shape, Snippet, Value};
use intrinsics_tablegen::Record;

impl<'r> Scope<'_, 'r> {
    pub fn call(&self) -> Result<Call> {
        let record = self.record;
        if record.is_a("OfBuiltInBitcode") {
            return self.shim_call();
        }
        let is_llvm = record.is_a("Llvm");
        let callee = Snippet::new(self.context.get::<&str>(record, "callee")?);
        let callee = if is_llvm {
            self.llvm_name(callee)
        } else {
            self.checked((record, "callee"), Syntax::Expression, callee, &[])
        };
        let arguments = match self
            .context
            .get::<Option<Vec<Record>>>(record, "arguments")?
        {
            Some(arguments) => all(arguments
                .into_iter()
                .map(|argument| self.argument(argument))),
            None => all(self
                .signature
                .operands
                .iter()
                .map(|operand| self.pass(operand))),
        };
        let mut returns = self.snippet((record, "returns"), Syntax::Type, &[])?;
        let mut result = self.snippet((record, "result"), Syntax::Block, &["result"])?;
        if let Some(raw) = self.raw_result()? {
            returns = returns.or(Some(raw.ty));
            result = result.or(raw.conversion);
        }
        let returns = returns.filter(|ty| {
            Language::ALL
                .iter()
                .all(|&it| Shape::of(it, &ty.text) != Shape::Void)
        });
        let call = Call {
            callee: callee?,
            is_llvm,
            has_rust_abi: is_llvm && self.context.get(record, "rust_abi")?,
            shim: None,
            arguments: arguments?,
            returns,
            result,
        };

        if call.returns.is_none()
            && call
                .result
                .as_ref()
                .is_some_and(|result| result.mentions("result"))
        {
            return Err(self.fail(
                "result",
                "this call returns nothing, so there is no `$result`: set `returns`".to_owned(),
            ));
        }
        if is_llvm {
            self.check_declarable(&call)?;
        }
        let snippets = || {
            call.arguments
                .iter()
                .map(|argument| &argument.expression)
                .chain(&call.result)
                .chain([&call.callee])
        };
        self.check_all_used("arguments", "the call", |name| {
            snippets().any(|snippet| snippet.mentions(name))
        })?;
        Ok(call)
    }

    fn argument(&self, record: Record<'r>) -> Result<Value> {
        self.value(record, self.snippet((record, "type"), Syntax::Type, &[])?)
    }

    fn llvm_name(&self, callee: Snippet) -> Result<Snippet> {
        let is_allowed = |c: char| c.is_ascii_alphanumeric() || "._-".contains(c);
        if callee.text.is_empty() || !callee.text.chars().all(is_allowed) {
            return Err(self.fail(
                "callee",
                format!("{:?} cannot be the name of an LLVM intrinsic", callee.text),
            ));
        }
        Ok(callee)
    }

    /// A declaration needs every type, and cannot be generic.
    fn check_declarable(&self, call: &Call) -> Result<()> {
        if let Some(untyped) = call.arguments.iter().find(|argument| argument.ty.is_none()) {
            return Err(self.fail(
                "arguments",
                format!(
                    "the argument `{}` of an LLVM intrinsic needs a type",
                    untyped.expression.text
                ),
            ));
        }
        let mut types = call
            .arguments
            .iter()
            .flat_map(|argument| &argument.ty)
            .chain(&call.returns);
        if self.only.is_empty() && types.any(|ty| ty.text.contains('$')) {
            let message = "an LLVM intrinsic cannot be generic: set `only`, or have the back end convert the type parameter";
            return Err(self.fail("only", message.to_owned()));
        }
        Ok(())
    }
}
