//! The handler's decoder beside LLVM's, so that it cannot share a mistake with our encodings.

use std::collections::{BTreeSet, HashMap, HashSet};

use intrinsics_cde::emulate::Instruction;
use intrinsics_cde_tests::builds;
use intrinsics_harness::{Random, Result, ensure, tools};

use crate::results::is_cde;

pub fn agrees_with_llvm_mc() -> Result<()> {
    let mut random = Random::named("decoder");
    let mut words: Vec<_> = (0..60_000)
        .map(|_| random.u32() & !0x800 | 0xec00_0000)
        .collect();
    // Vector forms need several bits clear.
    words.extend((0..20_000).map(|_| random.u32() & !0x0241_18a1 | 0xec00_0040));
    // Other instructions come last, since one may open a VPT block.
    words.extend(
        (0..5_000)
            .map(|_| random.u32() | 0xe800_0000)
            .filter(|word| word & 0x0c00_0800 != 0x0c00_0000),
    );

    let bytes = |word: u32| {
        let [a, b, c, d] = word.rotate_left(16).to_le_bytes();
        format!("[{a:#04x},{b:#04x},{c:#04x},{d:#04x}]")
    };
    let input: Vec<_> = words.iter().copied().map(bytes).collect();
    let llvm = tools::llvm("llvm-mc")?
        .flags("--disassemble --show-encoding")
        .flags(&builds::llvm_flags());
    let output = llvm.stdin(input.join("\n")).output()?;

    let listing = output.text();
    let decoded: HashMap<_, _> = listing
        .lines()
        .filter_map(|line| line.split_once("@ encoding: "))
        .map(|(text, bytes)| (bytes, text))
        .collect();
    // It warns of what is invalid or unpredictable, and goes on.
    let doubtful = output.stderr.lines().filter_map(|line| {
        line.strip_prefix("<stdin>:")?
            .split(':')
            .next()?
            .parse()
            .ok()
    });
    let doubtful: HashSet<usize> = doubtful.collect();

    let (mut wrong, mut forms) = (Vec::new(), BTreeSet::new());
    for (line, (word, bytes)) in (1..).zip(words.iter().zip(&input)) {
        let text = decoded
            .get(bytes.as_str())
            .map(|text| text.trim().replace('\t', " "));
        let theirs = text.filter(|text| is_cde(text) && !doubtful.contains(&line));
        let ours = Instruction::decode(*word).map(|instruction| instruction.to_string());
        if ours != theirs {
            wrong.push(format!("{word:#010x} is {theirs:?}, not {ours:?}"));
        }
        if let Some((mnemonic, operands)) = theirs.as_ref().and_then(|text| text.split_once(' ')) {
            forms.insert((mnemonic.to_owned(), operands[4..5].replace(['l', 'a'], "r")));
        }
    }
    ensure!(
        wrong.is_empty(),
        "{} words differ:\n{}",
        wrong.len(),
        wrong[..wrong.len().min(20)].join("\n")
    );
    assert_eq!(forms.len(), 30, "{forms:?}");
    Ok(())
}
