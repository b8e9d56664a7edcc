//! The language that says what an instruction computes.
//!
//! ```text
//! text -> syntax -> typed tree, with ranges -> machine code, for the emitters
//!    parse     check                    machine
//! ```

mod check;
pub(crate) mod evaluate;
pub(crate) mod float;
pub(crate) mod lanes;
pub(crate) mod machine;
mod parse;
mod range;
mod syntax;
mod tree;

use std::sync::Arc;

pub(crate) use check::{Binding, Checked, Interface, Library};
pub(crate) use parse::{parse_block, parse_items};
pub(crate) use syntax::Text;
pub(crate) use tree::{FloatFormat, Function, IntegerType, Work};

/// Bytes of a text.
pub(crate) type Span = std::ops::Range<usize>;

pub(crate) mod limits {
    pub const TEXT_BYTES: usize = 1 << 16;
    pub const NESTING: usize = 128;
    pub const VECTOR_BITS: u32 = 1 << 15;
    /// Of lanes too.
    pub const LOOP_LENGTH: u32 = 1 << 12;
    /// Operations in one call of a model.
    pub const STEPS: u64 = 1 << 24;
    /// Operations in one model's code.
    pub const SIZE: usize = 1 << 17;
}

#[derive(Clone, Debug)]
pub(crate) struct Place {
    pub source: Arc<str>,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub(crate) struct Fault {
    pub place: Place,
    pub message: String,
    pub help: Option<String>,
    /// The uses that led there, the innermost first.
    pub uses: Vec<Place>,
}

type Result<T> = std::result::Result<T, Box<Fault>>;

impl Fault {
    fn new(source: &Arc<str>, span: &Span, message: impl Into<String>) -> Box<Self> {
        Box::new(Self {
            place: Place {
                source: source.clone(),
                span: span.clone(),
            },
            message: message.into(),
            help: None,
            uses: Vec::new(),
        })
    }

    fn help(mut self: Box<Self>, help: impl Into<String>) -> Box<Self> {
        self.help = Some(help.into());
        self
    }
}
