//! How an intrinsic is done, in one language and under one back end.

use std::sync::Arc;

use super::{Asm, Cfg, Requirement, Shape, Shim, ShimImmediates, Slot, Snippet, Type};

#[derive(Debug)]
pub struct Lowering {
    /// The back end's title.
    pub backend: String,
    /// When the back end is in force.
    pub condition: Arc<Condition>,
    /// One type for each type parameter, or none if it serves them all.
    pub only: Vec<Arc<Type>>,
    pub verified: String,
    pub body: Body,
}

impl Lowering {
    /// Its code and its types.
    pub fn snippets(&self) -> Vec<&Snippet> {
        let only = self.only.iter().map(|ty| &ty.spelling.rust);
        match &self.body {
            Body::Code(body) | Body::Macro { body, .. } => only.chain([body]).collect(),
            Body::Semantics => Vec::new(),
            Body::Call(call) => {
                let arguments = call
                    .arguments
                    .iter()
                    .flat_map(|it| it.ty.iter().chain([&it.expression]));
                let others = [&call.callee]
                    .into_iter()
                    .chain(&call.returns)
                    .chain(&call.result)
                    .chain(call.shim.iter().filter_map(|it| match &it.immediates {
                        ShimImmediates::Folded(otherwise) => Some(otherwise),
                        _ => None,
                    }));
                only.chain(arguments).chain(others).collect()
            }
            Body::Asm(asm) => {
                let registers = asm.slots.iter().flat_map(Slot::register);
                let inputs = registers
                    .clone()
                    .flat_map(|it| it.input.as_ref()?.ty.as_ref());
                let outputs = registers.flat_map(|it| it.output.as_ref()?.ty.as_ref());
                only.chain(asm.snippets())
                    .chain(inputs)
                    .chain(outputs)
                    .collect()
            }
        }
    }
}

/// A `cfg` predicate or an `#if` condition.
#[derive(Debug)]
pub struct Condition {
    /// As it is written, on one line. Empty for always.
    pub text: String,
    pub logic: Cfg,
}

/// How a Rust function finds its lowering.
#[derive(Debug)]
pub struct Dispatch {
    pub selection: Selection,
    /// For each lowering, the builds that use it.
    pub used_if: Vec<Cfg>,
    /// What a call needs beyond the stated requirements.
    pub requires: Vec<Requirement>,
    /// The lowerings for one list of types whose operands do not fit the registers of some builds.
    pub too_wide: Vec<(usize, Cfg)>,
}

/// Lowerings are given by their index.
#[derive(Debug, PartialEq, Eq)]
pub enum Selection {
    /// The bounds let no call get here.
    Unreachable,
    Lowering(usize),
    /// The first whose condition holds. Each can be that one, and the last always holds.
    ByBuild(Vec<(Cfg, Selection)>),
    ByType {
        /// Each with what is left to test of the build.
        lowerings: Vec<(usize, Cfg)>,
        otherwise: Box<Selection>,
    },
}

#[derive(Debug)]
pub enum Body {
    Code(Snippet),
    /// C code with parameters of its own, whose arguments are not evaluated first.
    Macro {
        parameters: Vec<String>,
        body: Snippet,
    },
    Call(Call),
    Asm(Asm),
    /// The intrinsic's own. It stands first, and its condition yields to the others.
    Semantics,
}

#[derive(Debug)]
pub struct Call {
    pub callee: Snippet,
    /// The callee is an LLVM intrinsic, which has to be declared.
    pub is_llvm: bool,
    /// Rust declares it with its own ABI.
    pub has_rust_abi: bool,
    /// What it calls in place of `callee`.
    pub shim: Option<Shim>,
    pub arguments: Vec<Value>,
    /// `None` if nothing comes back.
    pub returns: Option<Snippet>,
    /// Makes the intrinsic's result from `$result`, if that is not it already.
    pub result: Option<Snippet>,
}

#[derive(Clone, Debug)]
pub struct Value {
    pub expression: Snippet,
    /// `None` leaves it to the compiler.
    pub ty: Option<Snippet>,
    pub shape: Shape,
    /// It is made of immediates alone.
    pub is_constant: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Effects {
    pub reads: bool,
    pub writes: bool,
    pub volatile: bool,
    pub convergent: bool,
}

impl Effects {
    /// These, and any access to memory.
    pub fn with_memory(self) -> Self {
        Self {
            reads: true,
            writes: true,
            volatile: true,
            ..self
        }
    }

    /// It may be dropped when its result is unused.
    pub fn is_pure(self) -> bool {
        !(self.writes || self.volatile || self.convergent)
    }
}
