//! Whether LLVM's disassembly of a call has the instruction that was meant, on the right registers.

use std::collections::BTreeMap;

use intrinsics_harness::code::Instruction;

use crate::calls::{CELL_BYTES, Call, FIRST_OUTPUT, items, text};

const LOADS: &str = "lb lbu lh lhu lw lwu ld flw fld";
const STORES: &str = "sb sh sw sd fsw fsd";
const ROUNDING_MODES: [&str; 8] = ["rne", "rtz", "rdn", "rup", "rmm", "", "", "dyn"];

/// What LLVM 22, which decodes, calls instructions of LLVM 19, which is imported.
const RESPELT: [(&str, &str); 5] = [
    ("cv.slet rd, rs1, rs2", "cv.sle rd, rs1, rs2"),
    ("cv.sletu rd, rs1, rs2", "cv.sleu rd, rs1, rs2"),
    ("c.slli64 rd", "c.slli rd, 0"),
    ("c.srli64 rd", "c.srli rd, 0"),
    ("c.srai64 rd", "c.srai rd, 0"),
];

/// The words of the call's assembly.
pub fn syntax<'a>(call: &Call<'a>) -> Vec<&'a str> {
    let own = text(&call.intrinsic["syntax"]);
    words(RESPELT.iter().find(|it| it.0 == own).map_or(own, |it| it.1))
}

/// The mnemonic and each operand.
pub fn words(line: &str) -> Vec<&str> {
    line.split([' ', ',', '(', ')'])
        .filter(|it| !it.is_empty())
        .collect()
}

/// The line that is the call's instruction, or why the first with its mnemonic is not.
pub fn find<'a>(call: &Call, code: &'a [Instruction]) -> Result<&'a str, String> {
    let mnemonic = syntax(call)[0];
    // The code around it may have that mnemonic too.
    let candidates = code
        .iter()
        .enumerate()
        .filter(|(_, it)| words(&it.text)[0] == mnemonic);
    let verdicts = Vec::from_iter(
        candidates.map(|(at, it)| follow(call, code, at).map(|()| it.text.as_str())),
    );
    let best = verdicts.iter().find(|it| it.is_ok()).or(verdicts.first());
    best.cloned()
        .unwrap_or_else(|| Err(format!("there is no `{mnemonic}`")))
}

/// Follows each cell's value through the registers, taking the line `target` for the instruction.
fn follow(call: &Call, code: &[Instruction], target: usize) -> Result<(), String> {
    let mut cells: BTreeMap<&str, usize> = BTreeMap::new();
    let mut stored = Vec::new();
    for (at, line) in code.iter().enumerate() {
        let words = words(&line.text);
        let is = |kinds: &str| {
            kinds
                .split(' ')
                .any(|it| it == words[0].trim_start_matches("c.").trim_end_matches("sp"))
        };
        let cell = || {
            words[2]
                .parse::<usize>()
                .ok()
                .filter(|it| it % CELL_BYTES == 0)
                .map(|it| it / CELL_BYTES)
        };
        match words[..] {
            _ if at == target => execute(call, &words, &mut cells)?,
            // A place on the stack goes by its offset.
            [_, register, offset, "sp"] => {
                let (from, to) = if is(STORES) {
                    (register, offset)
                } else {
                    (offset, register)
                };
                match cells.get(from).copied() {
                    Some(cell) => cells.insert(to, cell),
                    None => cells.remove(to),
                };
            }
            [_, source, _, _] if is(STORES) => {
                stored.extend(cell().filter(|it| cells.get(source) == Some(it)))
            }
            [mnemonic, destination, ref sources @ ..] => {
                let is_in_place = mnemonic.starts_with("c.") && !is("mv li lui");
                let mut sources = sources.iter().chain(is_in_place.then_some(&destination));
                match if is(LOADS) {
                    cell()
                } else {
                    sources.find_map(|it| cells.get(it).copied())
                } {
                    Some(cell) => cells.insert(destination, cell),
                    None => cells.remove(destination),
                };
            }
            _ => {}
        }
    }
    let mut outputs = (FIRST_OUTPUT..).take(call.results().len() + call.updated().count());
    outputs
        .find(|it| !stored.contains(it))
        .map_or(Ok(()), |it| {
            Err(format!("output {} comes from elsewhere", it - FIRST_OUTPUT))
        })
}

fn execute<'a>(
    call: &Call,
    printed: &[&'a str],
    cells: &mut BTreeMap<&'a str, usize>,
) -> Result<(), String> {
    let (intrinsic, syntax) = (call.intrinsic, syntax(call));
    let position = |list: &str, name: &str| {
        items(&intrinsic[list])
            .iter()
            .position(|it| it["name"] == name)
    };
    // A lone result stands first.
    let is_single = call.results().len() == 1;
    let mut outputs = Vec::new();
    if printed.len() > syntax.len() {
        return Err("it has too many operands".to_owned());
    }
    for (place, name) in syntax.iter().enumerate().skip(1) {
        let (word, index) = (printed.get(place).copied(), position("operands", name));
        match (index, index.and_then(|it| call.immediates[it])) {
            (_, Some(value)) if !shows(name, word, value) => {
                return Err(format!("`{name}` is not {value}"));
            }
            (Some(index), None) if word.and_then(|it| cells.get(it)) != Some(&index) => {
                return Err(format!("`{name}` is in another register"));
            }
            (None, _) if *name == "0" && word != Some("0") => {
                return Err("it has no zero".to_owned());
            }
            _ => {}
        }
        let result = position("results", name).or((is_single && place == 1).then_some(0));
        let updated = call
            .updated()
            .position(|it| Some(it) == index)
            .map(|it| it + call.results().len());
        outputs.extend(word.zip(result.or(updated).map(|it| FIRST_OUTPUT + it)));
    }
    cells.extend(outputs);
    Ok(())
}

fn shows(name: &str, word: Option<&str>, value: i64) -> bool {
    match (name, word) {
        ("frm", Some(word)) => ROUNDING_MODES[value as usize] == word,
        // A conversion that is exact does not print its usual mode.
        ("frm", None) => value == 0,
        (_, word) => word.and_then(|it| it.parse().ok()) == Some(value),
    }
}
