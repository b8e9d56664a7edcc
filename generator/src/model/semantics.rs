//! What an intrinsic computes, and how its operands reach that.

use std::collections::BTreeSet;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::{Cfg, InstructionSet, Snippet};
use crate::semantics::{FloatFormat, Function, IntegerType, Work};

/// What turns on software mode in the header of the set `name`.
pub fn software_macro(name: &str) -> String {
    format!("INTRINSICS_{}_SOFTWARE", name.to_uppercase())
}

#[derive(Debug)]
pub struct Semantics {
    /// As the documentation prints it.
    pub text: String,
    /// One for each operand, immediates too.
    pub operands: Vec<Layout>,
    pub result: Layout,
    /// One, or one for each width of `usize`.
    pub variants: Vec<Variant>,
    pub mentions: Mentions,
    /// The inside of a Rust block that runs the model.
    pub rust_call: Snippet,
    /// They have a back end of their own, and the intrinsic's requirements apply to them.
    pub stands_for_device: bool,
    /// The operands that C passes as variables, where Rust passes references.
    pub c_variables: Vec<String>,
    /// The lanes that the definitions state for some operands, and for "result".
    pub lanes: Vec<(String, Lane)>,
}

#[derive(Debug)]
pub struct Variant {
    /// The width of `usize`, if that matters.
    pub word: Option<u32>,
    /// It takes every operand, in order.
    pub function: Arc<Function>,
}

/// What an operand or a result is to the semantics.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Layout {
    Void,
    Bool,
    Integer(IntegerType),
    /// `usize` or `isize`.
    Word {
        signed: bool,
    },
    Float(FloatFormat),
    Vector {
        bits: u32,
    },
    Pointer(PointerLayout),
    /// The members of the C struct.
    Tuple(Vec<(String, Layout)>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PointerLayout {
    pub target: Option<Box<Layout>>,
    pub is_writable: bool,
    /// Nothing but its target may be touched.
    pub is_reference: bool,
}

/// What the text names, with the functions that it calls. A test starts from these.
#[derive(Clone, Debug, Default)]
pub struct Mentions {
    /// The low 128 bits of each constant. A float's are its encoding.
    pub constants: BTreeSet<i128>,
    /// The types of the lanes that it reads and of what it loads.
    pub lanes: BTreeSet<Lane>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Lane {
    /// One bit.
    Bool,
    Integer(IntegerType),
    Float(FloatFormat),
}

impl Lane {
    pub fn bits(self) -> u32 {
        match self {
            Self::Bool => 1,
            Self::Integer(ty) => ty.bits,
            Self::Float(format) => format.bits(),
        }
    }
}

impl Mentions {
    pub fn add(&mut self, other: &Self) {
        self.constants.extend(&other.constants);
        self.lanes.extend(&other.lanes);
    }
}

impl Layout {
    /// A tuple's members, or else itself.
    pub fn parts(&self) -> impl Iterator<Item = &Self> {
        let members = match self {
            Self::Tuple(members) => &members[..],
            _ => &[],
        };
        (members.iter().map(|it| &it.1)).chain(members.is_empty().then_some(self))
    }
}

impl Semantics {
    /// Whether `rust_call` needs `unsafe`.
    pub fn is_call_unsafe(&self) -> bool {
        let mut layouts = self.operands.iter().chain(self.result.parts());
        self.work().touches_memory() || layouts.any(|it| matches!(it, Layout::Vector { .. }))
    }

    pub(crate) fn work(&self) -> Work {
        (self.variants.iter()).fold(Work::default(), |work, it| work.and(it.function.work()))
    }
}

impl InstructionSet {
    /// The function of each variant of each intrinsic's semantics.
    pub fn models(&self) -> impl Iterator<Item = &Function> {
        let semantics = self.intrinsics().flat_map(|it| &it.semantics);
        semantics
            .flat_map(|it| &it.variants)
            .map(|it| &*it.function)
    }

    /// The builds whose Rust may run a model.
    pub fn rust_models_used_if(&self) -> Cfg {
        let mut conditions: Vec<&Cfg> = Vec::new();
        for intrinsic in self.intrinsics() {
            let (Some(semantics), [model, others @ ..]) =
                (&intrinsic.semantics, &intrinsic.lowerings.rust[..])
            else {
                continue;
            };
            let mut snippets = others.iter().flat_map(|it| it.snippets());
            if !semantics.stands_for_device || snippets.any(|it| it.mentions("SEMANTICS")) {
                return Cfg::ALWAYS;
            }
            if !conditions.contains(&&model.condition.logic) {
                conditions.push(&model.condition.logic);
            }
        }
        Cfg::any(conditions.into_iter().cloned()).simplified()
    }

    /// All that the models call, each after those that it calls itself.
    pub fn shared_functions(&self) -> Vec<&Function> {
        fn add<'a>(
            caller: &'a Function,
            seen: &mut FxHashSet<&'a str>,
            all: &mut Vec<&'a Function>,
        ) {
            for callee in &caller.callees {
                if seen.insert(&callee.name) {
                    add(callee, seen, all);
                    all.push(callee);
                }
            }
        }
        let (mut seen, mut all) = (FxHashSet::default(), Vec::new());
        self.models()
            .for_each(|model| add(model, &mut seen, &mut all));
        all
    }
}
