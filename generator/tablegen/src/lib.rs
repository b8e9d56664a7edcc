//! Reads LLVM [TableGen] source into records, without LLVM.
//!
//! It evaluates the whole language of LLVM 22 to the same records as `llvm-tblgen`, down to the numbers of the
//! anonymous ones. It also takes the later `let append`, `let prepend`, `let X{1-0} … in`, `!sort` and `!switch`.
//!
//! A [`Parser`] reads a program from disk or from memory. [`Records`] finds defs by name and by class, and
//! [`Record::get`] reads a field as [a Rust type](FromValue).
//!
//! ```
//! use intrinsics_tablegen::{Dag, Parser, Record};
//!
//! let records = Parser::new().parse_str("toy.td", r#"
//!     def ins;
//!     def GPR;
//!     class Instruction<bits<4> opcode, dag operands> {
//!       bits<4> Opcode = opcode;
//!       dag Operands = operands;
//!       string Mnemonic = !tolower(NAME);
//!     }
//!     def ADD : Instruction<1, (ins GPR:$a, GPR:$b)>;
//!     def NEG : Instruction<2, (ins GPR:$a)>;
//! "#)?;
//!
//! let mut lines = Vec::new();
//! for instruction in records.derived_from("Instruction") {
//!     let mnemonic: &str = instruction.get("Mnemonic")?;
//!     let opcode: i64 = instruction.get("Opcode")?;
//!     let operands: Dag = instruction.get("Operands")?;
//!     assert!(operands.args().all(|(class, _name)| class.get::<Record>() == records.def("GPR")));
//!     lines.push(format!("{opcode}: {mnemonic}/{}", operands.args().len()));
//! }
//! assert_eq!(lines, ["1: add/2", "2: neg/1"]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Reporting your own errors
//!
//! A [`Diagnostic`] carries a place in the source. Collect those of [`Record::get`] and your own, and
//! [`Records::error`] renders them like the parser's.
//!
//! ```
//! # use intrinsics_tablegen::Parser;
//! let records = Parser::new().parse_str("toy.td", "class Op { int Size = 4; }\ndef MUL : Op { let Size = 3; }")?;
//! let problem = records.def("MUL").unwrap().field_error("Size", "the size is odd").help("use 2 or 4");
//! assert_eq!(records.error(vec![problem]).to_string(), "\
//! error: the size is odd
//!  --> toy.td:2:20
//!   |
//! 2 | def MUL : Op { let Size = 3; }
//!   |                    ^^^^^^^^
//!   |
//!   = help: use 2 or 4");
//! # Ok::<(), intrinsics_tablegen::Error>(())
//! ```
//!
//! # Limits
//!
//! A program that passes one of these gets an [`Error`]. They are counts, not times, so they hold alike everywhere.
//!
//! | What | At most |
//! |---|---|
//! | source text | 256 MiB |
//! | depth of `include` | 200 |
//! | nesting of expressions and statements as written | 2,000 |
//! | nesting of evaluation (a recursive class takes about four levels a call) | 20,000 |
//! | nesting of one value; of `list<…>` | 10,000; 100 |
//! | elements of a list, a range or a dag | 1,048,576 |
//! | `n` in `bits<n>` | 65,536 |
//! | a string, or any value as printed; an unevaluated expression in a class | 16 MiB; 1 GiB |
//! | parents of a record; superclasses of a class, counting every path | 256; 10,000 |
//! | work | 100 million steps, about a second |
//! | memory | 256 MiB, about 700,000 small records |
//!
//! The last two are allowances that refill as the text is read, by 20,000 steps and 2 KiB for each token. So they
//! bound what a short stretch of text may do, not how large a program may be.
//!
//! The evaluator runs on a thread of its own, so the caller's stack may be small.
//!
//! [TableGen]: https://llvm.org/docs/TableGen/ProgRef.html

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
#[doc(hidden)]
pub use diagnostic::closest;
pub use diagnostic::{Diagnostic, Error};
pub use source::Span;
