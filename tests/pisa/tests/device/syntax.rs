//! The syntax of PISA 0.1, for the instructions that may be inline assembly.
//!
//! Barriers and sub-group operations are absent on purpose: as assembly they could be duplicated.

use intrinsics_harness::{Context, Result, bail, ensure};

/// Mnemonics, their qualifiers in order, and their operands.
///
/// A qualifier is a choice of words, and optional with `?`. An operand is a number of bits, `T` for
/// the last type among the qualifiers, `F` for the first, `V` for a vector of it, or `A` for an address.
const FORMS: &[(&str, &str, &str)] = &[
    ("fabs fneg", "ftz? FLOAT|PAIR", "T T"),
    ("fadd fsub fmul", "ROUND? ftz? dsat? FLOAT|PAIR", "T T T"),
    ("fmad", "ROUND? ftz? dsat? FLOAT|PAIR", "T T T T"),
    ("fmul", "full ROUND? ftz? dsat? bf|hf", "32 T T"),
    (
        "fcos fsin ftanh fexp2 flog2 frcp",
        "ftz? bf|hf|f|PAIR",
        "T T",
    ),
    ("fdiv", "ftz? fast FLOAT", "T T T"),
    ("fsqrt frsqrt", "ftz? fast FLOAT|PAIR", "T T"),
    ("fmin fmax", "ftz? dsat? nanp? FLOAT|PAIR", "T T T"),
    ("frnd", "ROUND ftz? FLOAT", "T T"),
    ("fcmp", "COMPARE ftz? PAIR", "T T T"),
    ("ucmp", "COMPARE 16bx2", "T T T"),
    ("iadd", "dsat? 8bx4|16bx2", "T T T"),
    ("isub", "dsat? 16bx2", "T T T"),
    ("smin smax", "8bx4|16bx2", "T T T"),
    ("smul umin umax", "16bx2", "T T T"),
    ("smad", "16bx2", "T T T T"),
    ("asr shr shl", "16bx2", "T T 32"),
    ("f2i", "INTEGER FLOAT ROUND?", "F T"),
    ("i2f", "FLOAT INTEGER ROUND? dsat?", "F T"),
    ("pf2i", "u16x2|s16x2 PAIR ROUND?", "F T"),
    ("fext", "f bf|hf", "F T"),
    ("fext", "df bf|hf|f", "F T"),
    ("ftrunc", "bf|hf f|df ROUND? ftz? dsat?", "F T"),
    ("ftrunc", "f df ROUND? ftz? dsat?", "F T"),
    ("ftrunc2", "PAIR ROUND? ftz? dsat?", "T 32 32"),
    ("zext", "16b 8b", "F T"),
    ("trunc", "8b 16b", "F T"),
    ("mov", "32b|64b", "T T"),
    ("addrcast", "generic global|const", "64 64"),
    ("addrcast", "generic shared|private", "64 32"),
    ("ld", "SPACE|const|private 8b|16b|32b|64b", "T A"),
    ("st", "SPACE|private 8b|16b|32b|64b", "A T"),
    // Narrower lanes exist too, but need more alignment than an array has.
    ("ld", "SPACE|const|private v2|v4 32b|64b", "V A"),
    ("st", "SPACE|private v2|v4 32b|64b", "A V"),
    ("ld", "SPACE relaxed|acquire|seq_cst SCOPE? 16b|32b", "T A"),
    ("ld", "global relaxed|acquire|seq_cst SCOPE? 64b", "T A"),
    ("st", "SPACE relaxed|release|seq_cst SCOPE? 16b|32b", "A T"),
    ("st", "global relaxed|release|seq_cst SCOPE? 64b", "A T"),
    ("iatom", "SPACE ORDER? SCOPE? UPDATE 16b|32b", "T A T"),
    ("iatom", "SPACE ORDER? SCOPE? incwrap|decwrap 32b", "T A T"),
    (
        "iatom",
        "global ORDER? SCOPE? UPDATE|incwrap|decwrap 64b",
        "T A T",
    ),
    ("iatom", "SPACE ORDER? SCOPE? cas 16b|32b|64b", "T A T T"),
    (
        "fatom",
        "SPACE ORDER? SCOPE? add|sub|min|max bf|hf|f",
        "T A T",
    ),
    ("fatom", "global ORDER? SCOPE? add|sub df", "T A T"),
    ("fatom", "SPACE ORDER? SCOPE? cas bf|hf|f", "T A T T"),
    (
        "fence",
        "shared|generic? acquire|release|acq_rel|seq_cst? workgroup|gpu",
        "",
    ),
    ("fence", "global acquire|release|acq_rel|seq_cst? SCOPE", ""),
    ("fence", "subgroup", ""),
];

/// Whether `word` is one of `choice`.
fn is_one_of(choice: &str, word: &str) -> bool {
    choice.split('|').any(|option| {
        let options = match option {
            "ROUND" => "re|rd|ru|rz|rna",
            "FLOAT" => "bf|hf|f|df",
            "PAIR" => "bfx2|hfx2",
            "INTEGER" => "u8|s8|u16|s16|u32|s32|u64|s64",
            "COMPARE" => "eq|ne|gt|ge|lt|le",
            "SPACE" => "global|shared|generic",
            "ORDER" => "relaxed|acquire|release|acq_rel",
            "SCOPE" => "workgroup|gpu|system",
            "UPDATE" => "add|sub|smin|smax|umin|umax|and|or|xor|xchg",
            literal => literal,
        };
        options.split('|').any(|option| option == word)
    })
}

fn fits(pattern: &str, qualifiers: &[&str]) -> bool {
    let mut rest = qualifiers.iter().peekable();
    let mut takes = |choice: &str| {
        rest.next_if(|word| is_one_of(choice.trim_end_matches('?'), word))
            .is_some()
    };
    pattern
        .split(' ')
        .all(|choice| takes(choice) || choice.ends_with('?'))
        && rest.peek().is_none()
}

/// The register that a type needs, spelt as in `.reg` without its first dot.
fn register_for(qualifier: &str) -> Option<&'static str> {
    let registers = [
        ("8b|u8|s8", "8b"),
        ("16b|u16|s16|bf|hf", "16b"),
        ("32b|u32|s32|f", "32b"),
        ("64b|u64|s64|df", "64b"),
        ("PAIR|16bx2|u16x2|s16x2", "v2.16b"),
        ("8bx4", "v4.8b"),
    ];
    registers
        .into_iter()
        .find(|(types, _)| is_one_of(types, qualifier))
        .map(|(_, register)| register)
}

/// Checks one instruction. Each operand is its kind of register, in brackets if it is an address.
pub fn check(opcode: &str, operands: &[String]) -> Result<()> {
    let words: Vec<_> = opcode.split('.').collect();
    let (mnemonic, qualifiers) = (words[0], &words[1..]);
    let is_form = |(names, pattern, _): &&(&str, &str, &str)| {
        names.split(' ').any(|name| name == mnemonic) && fits(pattern, qualifiers)
    };
    let (.., shapes) = FORMS
        .iter()
        .find(is_form)
        .with_context(|| format!("`{opcode}` is no instruction"))?;

    let has = |choice| qualifiers.iter().any(|word| is_one_of(choice, word));
    if mnemonic != "fence" && has("SCOPE") != has("acquire|release|acq_rel|seq_cst") {
        bail!("`{opcode}`: an order needs a scope, unless it is relaxed, when it may not have one");
    }

    let types: Vec<_> = qualifiers
        .iter()
        .filter_map(|word| register_for(word))
        .collect();
    let register = |shape| match shape {
        "F" => types[0].to_owned(),
        "T" => types[types.len() - 1].to_owned(),
        "V" => qualifiers[qualifiers.len() - 2..].join("."),
        "A" if has("shared|private") => "[32b]".to_owned(),
        "A" => "[64b]".to_owned(),
        bits => format!("{bits}b"),
    };
    let wanted: Vec<_> = shapes.split_whitespace().map(register).collect();
    ensure!(
        operands == wanted,
        "`{opcode}` takes {wanted:?}, not {operands:?}"
    );
    Ok(())
}

/// Whether the instruction writes or orders memory.
pub fn has_effects(opcode: &str) -> bool {
    opcode
        .split('.')
        .any(|word| is_one_of("st|iatom|fatom|fence|ORDER|seq_cst", word))
}

pub fn refuses_wrong_instructions() -> Result<()> {
    let is_valid = |line: &str| {
        let words: Vec<_> = line.split(' ').map(str::to_owned).collect();
        check(&words[0], &words[1..]).is_ok()
    };
    // These are among the specification's examples.
    let right = [
        "fmul.full.hf 32b 16b 16b",
        "fmad.hfx2 v2.16b v2.16b v2.16b v2.16b",
        "f2i.u32.f.ru 32b 32b",
        "i2f.df.s32.rz.dsat 64b 32b",
        "fatom.shared.add.f 32b [32b] 32b",
        "fence.acquire.gpu",
        "ld.global.v4.32b v4.32b [64b]",
    ];
    let wrong = [
        "fadd.dsat.ru.f 32b 32b 32b",
        "fadd.hfx2 32b 32b 32b",
        "fadd.f 32b 32b",
        "fsin.df 64b 64b",
        "f2i.ru.u32.f 32b 32b",
        "fatom.shared.add.f 32b [64b] 32b",
        "iatom.shared.relaxed.add.64b 64b [32b] 64b",
        "iatom.global.relaxed.gpu.add.32b 32b [64b] 32b",
        "iatom.global.acquire.add.32b 32b [64b] 32b",
        "fence.shared.release.system",
        "barrier.workgroup",
        "ld.global.v4.32b v2.32b [64b]",
    ];
    for line in right.into_iter().chain(wrong) {
        ensure!(
            is_valid(line) == right.contains(&line),
            "`{line}` is misjudged"
        );
    }
    Ok(())
}
