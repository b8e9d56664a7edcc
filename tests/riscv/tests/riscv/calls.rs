//! A call of each listed intrinsic at both ends of its immediates, in Rust and in C.
//!
//! A call reads each operand from a cell of a frame and writes each result to another, so that a
//! disassembly shows which register has which.

use std::fmt::Write;

use serde_json::Value;

pub const CELL_BYTES: usize = 16;
/// The cells before it are the operands'.
pub const FIRST_OUTPUT: usize = 8;
/// It gets the call's number, so that no compiler merges two.
const MARK: usize = 15;

pub struct Call<'a> {
    pub intrinsic: &'a Value,
    pub symbol: String,
    pub is_highest: bool,
    /// For each operand, its value if it is an immediate.
    pub immediates: Vec<Option<i64>>,
}

pub fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

pub fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

/// The lowest and the highest value of an immediate. An import has only these two kinds of rule.
fn ends(intrinsic: &Value, operand: &Value, xlen: u32) -> Option<[i64; 2]> {
    let legal = &operand["immediate"];
    let mut values = match legal["kind"].as_str()? {
        "range" => Vec::from_iter(
            [&legal["min"], &legal["max"]]
                .map(Value::as_i64)
                .into_iter()
                .flatten(),
        ),
        _ => Vec::from_iter(
            items(&legal["choices"])
                .iter()
                .filter_map(|it| it["value"].as_i64()),
        ),
    };
    let has_rule = |rule: &str| {
        items(&intrinsic["rules"]).contains(&format!("{} {rule}", text(&operand["name"])).into())
    };
    if has_rule("!= 0") && values[0] == 0 {
        values[0] = legal["step"].as_i64()?;
    }
    if has_rule("< usize::BITS") {
        values[1] = i64::from(xlen) - 1;
    }
    Some([values[0], values[values.len() - 1]])
}

/// Those that a core of `xlen` bits has, unless they require something that is `lacking`.
pub fn all<'a>(listing: &'a Value, xlen: u32, lacking: &[&str]) -> Vec<Call<'a>> {
    let other = if xlen == 32 { "Rv64" } else { "Rv32" };
    let mut calls = Vec::new();
    for intrinsic in items(&listing["intrinsics"]) {
        if items(&intrinsic["requires"])
            .iter()
            .any(|it| it == other || lacking.contains(&text(it)))
        {
            continue;
        }
        let ends = Vec::from_iter(
            items(&intrinsic["operands"])
                .iter()
                .map(|it| ends(intrinsic, it, xlen)),
        );
        for end in 0..1 + usize::from(ends.iter().any(Option::is_some)) {
            calls.push(Call {
                intrinsic,
                symbol: format!("call_{}_{end}", text(&intrinsic["name"])),
                is_highest: end == 1,
                immediates: ends.iter().map(|it| Some(it.as_ref()?[end])).collect(),
            });
        }
    }
    calls
}

impl Call<'_> {
    /// Each run-time operand's cell, and its type in Rust.
    fn values(&self) -> impl Iterator<Item = (usize, &str)> {
        let operands = items(&self.intrinsic["operands"]).iter().enumerate();
        operands
            .filter(|it| it.1["immediate"].is_null())
            .map(|(cell, it)| (cell, text(&it["type"])))
    }

    /// The types of its results.
    pub fn results(&self) -> Vec<&str> {
        match (
            items(&self.intrinsic["results"]),
            text(&self.intrinsic["result"]),
        ) {
            (_, "()") => Vec::new(),
            ([], only) => vec![only],
            (several, _) => several.iter().map(|it| text(&it["type"])).collect(),
        }
    }

    /// The cells of the operands that are written back. Their outputs follow the results'.
    pub fn updated(&self) -> impl Iterator<Item = usize> {
        self.values()
            .filter(|it| it.1.starts_with("&mut "))
            .map(|it| it.0)
    }

    pub fn rust(&self, number: usize) -> String {
        let cell =
            |index: usize, ty: &str| format!("frame.add({}).cast::<{ty}>()", index * CELL_BYTES);
        let (mut body, mut arguments) = (String::new(), Vec::new());
        for (index, ty) in self.values() {
            let (borrow, ty) = ty
                .strip_prefix("&mut ")
                .map_or(("", ty), |it| ("&mut ", it));
            _ = write!(
                body,
                "let mut v{index} = {}.read_volatile(); ",
                cell(index, ty)
            );
            arguments.push(format!("{borrow}v{index}"));
        }
        let constants =
            Vec::from_iter(self.immediates.iter().flatten().map(i64::to_string)).join(", ");
        let results = Vec::from_iter((0..self.results().len()).map(|index| format!("r{index}")));
        let name = text(&self.intrinsic["name"]);
        _ = write!(
            body,
            "let ({}) = crate::r#{name}::<{constants}>({}); ",
            results.join(", "),
            arguments.join(", ")
        );
        let outputs = results
            .into_iter()
            .chain(self.updated().map(|it| format!("v{it}")));
        for (index, output) in (FIRST_OUTPUT..).zip(outputs) {
            _ = write!(
                body,
                "core::ptr::write_volatile({}, {output}); ",
                cell(index, "_")
            );
        }
        let (symbol, mark) = (&self.symbol, cell(MARK, "u16"));
        format!(
            "#[unsafe(no_mangle)] unsafe extern \"C\" fn {symbol}(frame: *mut u8) {{ unsafe {{ {body}{mark}.write_volatile({number}); }} }}\n"
        )
    }

    pub fn c(&self, number: usize) -> String {
        let cell =
            |index: usize, ty: &str| format!("*({ty} volatile *)(frame + {})", index * CELL_BYTES);
        let (mut body, mut outputs, mut arguments) = (String::new(), Vec::new(), Vec::new());
        for (index, ty) in self.results().into_iter().enumerate() {
            _ = write!(body, "{} r{index}; ", c_type(ty));
            outputs.push(format!("r{index}"));
        }
        let assignment = if outputs.len() == 1 { "r0 = " } else { "" };
        arguments.extend(
            outputs
                .iter()
                .filter(|_| assignment.is_empty())
                .map(|it| format!("&{it}")),
        );
        for (index, (operand, value)) in items(&self.intrinsic["operands"])
            .iter()
            .zip(&self.immediates)
            .enumerate()
        {
            let ty = text(&operand["type"]);
            let (address, ty) = ty.strip_prefix("&mut ").map_or(("", ty), |it| ("&", it));
            if value.is_none() {
                _ = write!(
                    body,
                    "{} v{index} = {}; ",
                    c_type(ty),
                    cell(index, c_type(ty))
                );
            }
            arguments.push(value.map_or(format!("{address}v{index}"), |it| it.to_string()));
        }
        _ = write!(
            body,
            "{assignment}{}({}); ",
            text(&self.intrinsic["c_names"][0]),
            arguments.join(", ")
        );
        outputs.extend(self.updated().map(|it| format!("v{it}")));
        for (index, output) in (FIRST_OUTPUT..).zip(outputs) {
            _ = write!(
                body,
                "{} = {output}; ",
                cell(index, &format!("__typeof__({output})"))
            );
        }
        format!(
            "void {}(char *frame) {{ {body}{} = {number}; }}\n",
            self.symbol,
            cell(MARK, "uint16_t")
        )
    }
}

fn c_type(rust: &str) -> &'static str {
    match rust {
        "usize" => "uintptr_t",
        "u16" => "uint16_t",
        "u64" => "uint64_t",
        "u128" => "__uint128_t",
        "f32" => "float",
        "f64" => "double",
        "*const core::ffi::c_void" => "const void *",
        "*mut core::ffi::c_void" => "void *",
        other => panic!("an import gives no `{other}`"),
    }
}
