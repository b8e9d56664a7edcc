//! What must hold of the cases, whichever compiler built them.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use intrinsics_cde_tests::acle::Bank;
use intrinsics_cde_tests::{builds, cases};
use intrinsics_harness::code::{self, Elf, Instruction};
use intrinsics_harness::{Context, Result, ensure};

pub type Functions = BTreeMap<String, Vec<Instruction>>;

pub fn disassemble(image: &Path) -> Result<Functions> {
    code::disassemble(
        image,
        &format!("{} --no-print-imm-hex", builds::llvm_flags()),
    )
}

pub fn is_cde(text: &str) -> bool {
    text.starts_with("cx") || text.starts_with("vcx")
}

/// Compares each CDE instruction with what `llvm-mc` makes of the call that it stands for, and
/// returns the registers that occur.
///
/// The compiler chose those, so running the code is what shows that they are the right ones.
pub fn check_machine_code(
    image: &Path,
    functions: &Functions,
    has_mve: bool,
) -> Result<BTreeSet<String>> {
    let elf = Elf::open(image)?;
    let (mut source, mut ours, mut seen) = (String::new(), Vec::new(), BTreeSet::new());
    for case in cases::all()
        .into_iter()
        .filter(|case| has_mve || !case.needs_mve)
    {
        let Some((intrinsic, mut calls)) = case.calls else {
            continue;
        };
        let symbol = format!("case_{}", case.name);
        let (start, bytes) = (elf.range(&symbol)?.start, elf.bytes(&symbol)?);
        let bank = match intrinsic.bank() {
            Bank::Core | Bank::Pair => ['r', 'l'],
            Bank::Single => ['s'; 2],
            Bank::Double => ['d'; 2],
            Bank::Vector => ['q'; 2],
        };
        for Instruction { address, text } in functions[&symbol].iter().filter(|it| is_cde(&it.text))
        {
            let operands: Vec<_> = text.split(", ").collect();
            let registers = &operands[1..operands.len() - 1];
            ensure!(
                registers.iter().all(|name| name.starts_with(bank)),
                "{symbol} has `{text}`"
            );
            let spell = |(cp, imm)| {
                format!(
                    "{} p{cp}, {}, #{imm}",
                    intrinsic.mnemonic(),
                    registers.join(", ")
                )
            };
            let call = calls.iter().position(|&call| spell(call) == *text);
            let call =
                calls.swap_remove(call.with_context(|| format!("{symbol} has a stray `{text}`"))?);
            seen.extend(registers.iter().map(|&name| name.to_owned()));

            let before = if intrinsic.is_predicated() {
                "vpst"
            } else {
                "nop.w"
            };
            source += &format!("{before}\n{}\n", spell(call));
            ours.push((text, &bytes[(address - start) as usize..][..4]));
        }
        ensure!(
            calls.is_empty(),
            "{symbol} lacks the instructions for {calls:?}"
        );
    }
    let theirs = code::assemble(&builds::llvm_flags(), &source)?;
    ensure!(theirs.len() == 8 * ours.len());
    for ((text, ours), theirs) in ours.into_iter().zip(theirs.chunks(8)) {
        ensure!(
            ours == &theirs[4..],
            "`{text}` is {ours:02x?}, not {:02x?}",
            &theirs[4..]
        );
    }
    Ok(seen)
}

/// Fails unless `seen` has a register of `bank` with each of the low `bits` of its number set.
pub fn check_variety(seen: &BTreeSet<String>, bank: char, bits: u32) -> Result<()> {
    let numbers = seen
        .iter()
        .filter_map(|name| name.strip_prefix(bank)?.parse::<u32>().ok());
    let set = numbers.fold(0u32, |set, number| set | number);
    ensure!(
        set.trailing_ones() >= bits,
        "too few `{bank}` registers among {seen:?}"
    );
    Ok(())
}
