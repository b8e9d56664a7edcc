//! The signatures of LLVM's Hexagon intrinsics.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use intrinsics_harness::tools;
use serde_json::Value;

/// Types are named as in `i32` and `v128i1`.
#[derive(Debug, PartialEq)]
pub struct Signature {
    pub results: Vec<String>,
    pub parameters: Vec<String>,
}

pub struct Intrinsic {
    pub signature: Signature,
    /// The positions of the parameters that must be constants.
    pub immediates: Vec<usize>,
}

/// Every intrinsic, by its record's name without `int_hexagon_`.
pub fn read() -> Result<BTreeMap<String, Intrinsic>> {
    let json = tools::llvm("llvm-tblgen")?
        .flags("--dump-json -DTEST_INTRINSICS_SUPPRESS_DEFS -I")
        .arg(tools::llvm_include_dir()?)
        .stdin("include \"llvm/IR/Intrinsics.td\"\ninclude \"llvm/IR/IntrinsicsHexagon.td\"\n")
        .read()?;
    let records: BTreeMap<String, Value> =
        serde_json::from_str(&json).context("llvm-tblgen's output is not understood")?;

    let mut intrinsics = BTreeMap::new();
    for (name, record) in &records {
        let Some(name) = name.strip_prefix("int_hexagon_") else {
            continue;
        };
        let defs = |field: &str| {
            let list = record[field].as_array().into_iter().flatten();
            list.filter_map(|element| element["def"].as_str())
        };
        let types = |field| {
            let short = |def: &str| def.replace("llvm_", "").replace("_ty", "");
            defs(field).map(short).collect()
        };
        let immediates = defs("IntrProperties")
            .filter_map(|property| records.get(property))
            .filter(|property| {
                let mut classes = property["!superclasses"].as_array().into_iter().flatten();
                classes.any(|class| class == "ImmArg")
            })
            // LLVM numbers the result 0.
            .filter_map(|property| {
                usize::try_from(property["ArgNo"].as_u64()?)
                    .ok()?
                    .checked_sub(1)
            })
            .collect();
        let signature = Signature {
            results: types("RetTypes"),
            parameters: types("ParamTypes"),
        };
        let intrinsic = Intrinsic {
            signature,
            immediates,
        };
        intrinsics.insert(name.to_owned(), intrinsic);
    }
    Ok(intrinsics)
}
