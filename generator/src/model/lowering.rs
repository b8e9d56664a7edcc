//! How an intrinsic is done, in one language and under one back end.

use std::sync::Arc;

use super::{Asm, Snippet, Type};

#[derive(Debug)]
pub struct Lowering {
    /// The back end's title.
    pub backend: String,
    /// When the back end is in force. Empty for always.
    pub condition: String,
    /// The conditions under which earlier lowerings do all that this one does.
    pub unless: Vec<String>,
    /// One type for each type parameter, or none if it serves them all.
    pub only: Vec<Arc<Type>>,
    pub verified: String,
    pub body: Body,
}

impl Lowering {
    pub fn serves(&self, types: &[Arc<Type>]) -> bool {
        self.only.is_empty() || self.only == types
    }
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
}

#[derive(Debug)]
pub struct Call {
    pub callee: Snippet,
    /// The callee is an LLVM intrinsic, which has to be declared.
    pub is_llvm: bool,
    /// Rust declares it with its own ABI.
    pub has_rust_abi: bool,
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
    /// It may be dropped when its result is unused.
    pub fn is_pure(self) -> bool {
        !(self.writes || self.volatile || self.convergent)
    }
}
