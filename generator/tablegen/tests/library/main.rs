//! The library as its users see it, with Rust alone. `tests/tablegen` compares it with llvm-tblgen.

mod access;
mod errors;
mod files;
mod hostile;

use intrinsics_tablegen::{Parser, Records};

fn read(text: &str) -> Records {
    Parser::new().parse_str("main.td", text).unwrap()
}

fn refusal(text: &str) -> String {
    Parser::new()
        .parse_str("main.td", text)
        .unwrap_err()
        .to_string()
}
