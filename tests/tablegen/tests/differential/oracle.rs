//! Putting one program to both implementations.

use std::time::Duration;

use intrinsics_harness::{Result, bail, tools};
use intrinsics_tablegen::{Parser, Records};

pub const ACTIONS: [&str; 2] = ["--print-records", "--dump-json"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verdict {
    /// Both accept it, and print the same bytes in both formats.
    Accepted,
    Refused,
    /// llvm-tblgen crashed or hung, so all that is known is that we did not.
    OracleFailed,
}

/// What llvm-tblgen prints, or its error; or `None` if it crashes or hangs.
fn ask_llvm(text: &str, action: &str) -> Result<Option<Result<Vec<u8>, String>>> {
    let command = tools::llvm("llvm-tblgen")?
        .arg(action)
        .env("LLVM_DISABLE_SYMBOLIZATION", "1")
        .stdin(text);
    let Ok(output) = command.timeout(Duration::from_secs(20)).output() else {
        return Ok(None);
    };
    Ok(match output.status.code() {
        Some(0) => Some(Ok(output.stdout)),
        Some(1) => Some(Err(output.stderr)),
        _ => None,
    })
}

pub fn printed(records: &Records, action: &str) -> Result<Vec<u8>> {
    let mut out = Vec::new();
    if action == "--dump-json" {
        records.write_json(&mut out)?
    } else {
        records.write_records(&mut out)?
    }
    Ok(out)
}

pub fn compare(text: &str) -> Result<Verdict> {
    compare_with_equivalent(text, text)
}

/// Reads `text`, and has llvm-tblgen read `equivalent`.
pub fn compare_with_equivalent(text: &str, equivalent: &str) -> Result<Verdict> {
    let ours = Parser::new().parse_str("<stdin>", text);
    for action in ACTIONS {
        match (&ours, ask_llvm(equivalent, action)?) {
            (_, None) => return Ok(Verdict::OracleFailed),
            (Err(_), Some(Err(_))) => return Ok(Verdict::Refused),
            (Err(error), Some(Ok(_))) => bail!("only LLVM accepts it; we say:\n{error}"),
            (Ok(_), Some(Err(error))) => bail!("only we accept it; LLVM says:\n{error}"),
            (Ok(records), Some(Ok(theirs))) => assert_same(&printed(records, action)?, &theirs)?,
        }
    }
    Ok(Verdict::Accepted)
}

pub fn assert_same(ours: &[u8], theirs: &[u8]) -> Result<()> {
    if ours == theirs {
        return Ok(());
    }
    let at = ours
        .iter()
        .zip(theirs)
        .take_while(|(ours, theirs)| ours == theirs)
        .count();
    let around = |bytes: &[u8]| {
        String::from_utf8_lossy(&bytes[at.saturating_sub(120)..bytes.len().min(at + 120)])
            .into_owned()
    };
    bail!(
        "the outputs differ at byte {at}\nours: {:?}\nLLVM: {:?}",
        around(ours),
        around(theirs)
    )
}
