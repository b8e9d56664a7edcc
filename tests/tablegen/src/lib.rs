//! Seeded TableGen programs, valid and nearly valid, for the tests that compare with llvm-tblgen.

mod generate;
mod mutate;

pub use generate::program;
pub use mutate::mutate;
