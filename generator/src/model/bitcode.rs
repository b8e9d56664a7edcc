//! C functions that Rust calls, and that the linker inlines.

use std::sync::Arc;

use super::{Body, Call, InstructionSet, Intrinsic, Module, Snippet};

/// How a crate's shims are compiled.
#[derive(Debug, PartialEq, Eq)]
pub struct ShimLibrary {
    pub targets: Vec<ShimTarget>,
    pub prologue: String,
    /// LLVM's major version.
    pub llvm: u32,
    pub has_machine_code: bool,
    pub includes_header: bool,
}

#[derive(Debug, PartialEq, Eq)]
pub struct ShimTarget {
    pub rust: String,
    pub clang_flags: String,
}

/// Its first parameter is the address of the result, if there is one.
#[derive(Debug)]
pub struct Shim {
    pub library: Arc<ShimLibrary>,
    /// LLVM's target features.
    pub features: String,
    /// One for each operand.
    pub parameters: Vec<ShimParameter>,
    /// Its type in C.
    pub result: Option<String>,
    pub body: Snippet,
    pub immediates: ShimImmediates,
    pub assembly: ShimAssembly,
}

#[derive(Debug)]
pub struct ShimParameter {
    pub c_type: String,
    /// The languages need not agree on how to pass any but small integers and pointers.
    pub is_by_address: bool,
}

/// What the immediates are in a shim's body.
#[derive(Debug)]
pub enum ShimImmediates {
    /// Constants, in a `switch` over their values.
    Enumerated,
    Variable,
    /// Constants once it is inlined. Until then the shim returns false, and this Rust runs.
    Folded(Snippet),
}

/// What LLVM is told about the assembly in a shim's body.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ShimAssembly {
    AsWritten,
    /// It reads memory, which C cannot say without saying that it writes too.
    Reads,
    /// It ends its block, so that it is no call.
    Branches,
}

/// A shim, with what it serves.
pub struct NamedShim<'a> {
    pub name: String,
    pub intrinsic: &'a Intrinsic,
    pub call: &'a Call,
    pub shim: &'a Shim,
}

impl Module {
    /// The shims of one of its intrinsics. No two in a crate have one name.
    pub fn shims_of<'a>(&self, intrinsic: &'a Intrinsic) -> impl Iterator<Item = NamedShim<'a>> {
        let lowerings = intrinsic.lowerings.rust.iter();
        let shims = lowerings.filter_map(|lowering| match &lowering.body {
            Body::Call(call) => Some((call, call.shim.as_ref()?)),
            _ => None,
        });
        shims.enumerate().map(move |(index, (call, shim))| {
            // No name of a function or a module starts with a digit, so these cannot clash.
            let mut name = intrinsic.name.clone();
            if !self.is_root {
                name = format!("{}{}_{name}", self.name.len(), self.name);
            }
            if index > 0 {
                name = format!("0{index}_{name}");
            }
            NamedShim {
                name,
                intrinsic,
                call,
                shim,
            }
        })
    }
}

impl InstructionSet {
    pub fn shims(&self) -> impl Iterator<Item = NamedShim<'_>> {
        let modules = self.modules.iter();
        modules.flat_map(|module| module.intrinsics().flat_map(|it| module.shims_of(it)))
    }

    pub fn shim_library(&self) -> Option<&ShimLibrary> {
        self.shims().next().map(|it| &*it.shim.library)
    }
}
