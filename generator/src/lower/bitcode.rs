//! Calls of shims, and the library that holds them.

use std::sync::Arc;

use intrinsics_tablegen::Record;

use super::backend::rule_for_type;
use super::scope::Scope;
use super::syntax::Syntax;
use super::{Context, Result, all};
use crate::model::{
    Call, InstructionSet, Language, Operand, OperandKind, Scalar, Shape, Shim, ShimAssembly,
    ShimImmediates, ShimLibrary, ShimParameter, ShimTarget, Snippet, Type, TypeKind, Value,
};

/// A shim with more copies of its body would be too large where it is not inlined.
const MOST_CASES: i64 = 1024;

impl<'r> Context<'r> {
    fn shim_library(&self, record: Record<'r>) -> Result<Arc<ShimLibrary>> {
        self.shim_libraries.get(record, || {
            let targets = self.each(record, "targets", |target| {
                let rust: &str = self.get(target, "rust")?;
                let is_allowed = |c: char| c.is_ascii_alphanumeric() || "._-".contains(c);
                if !rust.contains('-') || !rust.chars().all(is_allowed) {
                    let message = format!("{rust:?} cannot be the name of a Rust target");
                    return Err(self.fail(target, "rust", message));
                }
                Ok(ShimTarget {
                    rust: rust.to_owned(),
                    clang_flags: self.get(target, "flags")?,
                })
            })?;
            if targets.is_empty() {
                return Err(self.fail(record, "targets", "this library has no target".to_owned()));
            }
            let llvm: i64 = self.get(record, "llvm")?;
            let no_version = |_| self.fail(record, "llvm", format!("{llvm} is no version of LLVM"));
            Ok(ShimLibrary {
                targets,
                prologue: textwrap::dedent(self.get(record, "prologue")?),
                llvm: llvm.try_into().map_err(no_version)?,
                has_machine_code: self.get(record, "machine_code")?,
                includes_header: self.get(record, "includes_header")?,
            })
        })
    }

    pub(super) fn check_shims(&self, root: Record<'r>, set: &InstructionSet) {
        let Some(first) = set.shim_library() else {
            return;
        };
        if let Some(other) = set.shims().find(|it| *it.shim.library != *first) {
            let name = &other.intrinsic.name;
            let message = format!("a crate has one `BitcodeLibrary`, and `{name}` uses a second");
            self.fail(root, "", message);
        }
        for name in ["bitcode", "link"] {
            if set.modules[1..].iter().any(|it| it.name == name) {
                let message = format!("a crate with shims keeps the module name `{name}` for them");
                self.fail(root, "", message);
            }
        }
    }
}

impl<'a, 'r> Scope<'a, 'r> {
    pub fn shim_call(&self) -> Result<Call> {
        let (context, record) = (self.context, self.record);
        if self.language == Language::C {
            let message = "a `Bitcode` lowering needs a back end for Rust alone";
            return Err(self.fail("backend", message.to_owned()));
        }
        if !self.only.is_empty() {
            let message = "a `Bitcode` lowering serves every type: leave `only` out";
            return Err(self.fail("only", message.to_owned()));
        }
        let operands = &self.signature.operands;
        let arguments = all(operands.iter().map(|operand| self.pass(operand)))?;
        let parameters = (operands.iter().zip(&arguments))
            .map(|(operand, argument)| self.shim_parameter(operand, argument));
        let raw = self.raw_result()?;
        let result = raw
            .as_ref()
            .map(|raw| self.shim_type(&self.signature.result, Some(&raw.ty)));

        let body = Snippet::new(context.get::<&str>(record, "body")?.trim());
        let known = Vec::from_iter(operands.iter().map(|it| it.name.as_str()));
        context.check_snippet((record, "body"), Language::C, Syntax::Block, &body, &known)?;
        let shim = Shim {
            library: context.shim_library(context.get(self.backend.record, "library")?)?,
            features: self.shim_features()?,
            parameters: all(parameters)?,
            result: result.transpose()?,
            body,
            immediates: self.shim_immediates()?,
            assembly: self.shim_assembly()?,
        };
        let (returns, result) = raw.map(|it| (it.ty, it.conversion)).unzip();
        Ok(Call {
            callee: Snippet::default(),
            is_llvm: false,
            has_rust_abi: false,
            shim: Some(shim),
            arguments,
            returns,
            result: result.flatten(),
        })
    }

    fn shim_features(&self) -> Result<String> {
        let record = self.backend.record;
        let features: &str = self.context.get(record, "features")?;
        let is_allowed = |c: char| c.is_ascii_alphanumeric() || "._-".contains(c);
        let is_feature = |it: &str| {
            it.strip_prefix(['+', '-'])
                .is_some_and(|it| it.chars().all(is_allowed))
        };
        if !features.split_terminator(',').all(is_feature) {
            let message =
                format!("{features:?} is no list of features, such as \"+dsp,+thumb-mode\"");
            return Err(self.context.fail(record, "features", message));
        }
        Ok(features.to_owned())
    }

    /// The C type of what Rust passes as `in_rust`.
    fn shim_type(&self, ty: &Type, in_rust: Option<&Snippet>) -> Result<String> {
        let rule = rule_for_type(&self.backend.conversions.c, ty);
        let c = rule.map_or(ty.spelling.c.text.as_str(), |it| it.ty);
        let is_open = rule.is_none() && matches!(ty.kind, TypeKind::AnyOf(_));
        let Some(rust) = in_rust.filter(|it| !is_open && ![c, &it.text].concat().contains('$'))
        else {
            let message = format!(
                "a shim cannot be generic: give the back end an `InRust` and an `InC` for `{}`",
                ty.id
            );
            return Err(self.fail("backend", message));
        };
        let bits = |language, text| Shape::of(language, text).bits();
        match bits(Language::Rust, &rust.text).zip(bits(Language::C, c)) {
            Some((ours, theirs)) if ours != theirs => {
                let rust = &rust.text;
                let message =
                    format!("a shim cannot take `{rust}`, of {ours} bits, as `{c}`, of {theirs}");
                Err(self.fail("backend", message))
            }
            _ => Ok(c.to_owned()),
        }
    }

    fn shim_parameter(&self, operand: &Operand, argument: &Value) -> Result<ShimParameter> {
        let c_type = match &operand.kind {
            OperandKind::Value(ty) => self.shim_type(ty, argument.ty.as_ref())?,
            OperandKind::Immediate(_) if argument.expression.as_placeholder().is_none() => {
                let message = format!(
                    "a shim takes `${}` as it is, so the back end must not convert it",
                    operand.name
                );
                return Err(self.fail("backend", message));
            }
            OperandKind::Immediate(immediate) => match immediate.values.rust_type() {
                "bool" => "bool".to_owned(),
                rust if rust.starts_with('u') => format!("uint{}_t", &rust[1..]),
                rust => format!("int{}_t", &rust[1..]),
            },
        };
        let is_by_value = match (argument.shape, Shape::of(Language::C, &c_type)) {
            (Shape::Pointer(_), Shape::Pointer(_)) => true,
            (Shape::Scalar(rust), Shape::Scalar(c)) if rust == c => {
                !matches!(rust, Scalar::Float { .. }) && rust.bits().is_none_or(|bits| bits <= 32)
            }
            _ => false,
        };
        Ok(ShimParameter {
            c_type,
            is_by_address: !is_by_value,
        })
    }

    fn shim_immediates(&self) -> Result<ShimImmediates> {
        let place = (self.record, "otherwise");
        if let Some(otherwise) = self.snippet(place, Syntax::Block, &["THIS", "ARGUMENTS"])? {
            return Ok(ShimImmediates::Folded(otherwise));
        }
        if !self.context.get::<bool>(self.record, "enumerates")? {
            return Ok(ShimImmediates::Variable);
        }
        let counts = self.signature.immediates().map(|(_, it)| it.values.count());
        let cases = counts.fold(1, i64::saturating_mul);
        if cases > MOST_CASES {
            let message = format!(
                "a shim has a case for each value of its immediates, and {cases} are more than \
                 {MOST_CASES}: set `otherwise`, or clear `enumerates`"
            );
            return Err(self.fail("enumerates", message));
        }
        Ok(ShimImmediates::Enumerated)
    }

    fn shim_assembly(&self) -> Result<ShimAssembly> {
        let (context, record) = (self.context, self.record);
        let intrinsic = context.intrinsic.get().unwrap_or(record);
        let effects = context.effects(context.effects_of(intrinsic, record)?)?;
        Ok(if context.get(record, "allows_hardware_loops")? {
            ShimAssembly::Branches
        } else if effects.reads && effects.is_pure() {
            ShimAssembly::Reads
        } else {
            ShimAssembly::AsWritten
        })
    }
}
