//! Reads LLVM TableGen source into records.

#![forbid(unsafe_code)]

mod api;
mod diagnostic;
mod eval;
mod lex;
mod limits;
mod parse;
mod source;
mod store;

pub use api::{Dag, FromValue, Parser, Record, Records, Value};
pub use diagnostic::{Diagnostic, Error, closest};
pub use source::Span;
