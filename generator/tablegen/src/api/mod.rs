//! The public face of the parser and the store.

mod json;
mod parser;
mod record;
mod records;
mod value;

pub use parser::Parser;
pub use record::Record;
pub use records::Records;
pub use value::{Dag, FromValue, Value};
