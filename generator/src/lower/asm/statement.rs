//! One statement of assembly: which of its operands are destinations, and which addresses.
//!
//! Nothing here knows a vendor's instructions, so in doubt a register counts as written. That costs
//! a copy at worst.

use crate::lower::backend::Backend;

/// In the text that is read, a slot is a character from here on, and a spelt operand one from the next plane.
pub(super) const MENTIONS: u32 = 0xf_0000;
pub(super) const SPELLINGS: u32 = 0x10_0000;

/// The starts of mnemonics that only read the operand where others have their destination.
const READING: &str = "st. str stp stnp stur stlr stm vst fsw fsd fsh c.sw c.sd beq bne blt bge bgt \
    ble cbz cbnz tbz tbnz cmp cmn ccmp fcmp vcmp tst teq test push call jmp";
const READING_EXACTLY: &str = "sb sh sw sd st bx blx br blr jr";
/// Those that write their first two operands, and those that may write any.
const WRITING_TWO: &str = "ldp ldnp ldxp ldaxp ldrd ldrexd umull smull umlal smlal umaal mulx vmov";
const WRITING_ANY: &str =
    "xchg xadd cmpxchg cas swp ldadd ldclr ldset ldeor ldsm ldum ldm pop mrc mrrc strex";
/// RISC-V's major opcodes that reach memory, as `.insn` may give them.
const MEMORY_OPCODES: &str = "0x03 0x3 3 0x07 0x7 7 0x23 0x27 0x2f LOAD LOAD_FP STORE STORE_FP AMO";

pub(super) struct Statement {
    /// In lower case. Empty for an assignment, as Hexagon writes them.
    pub mnemonic: String,
    /// Those of an assignment are its two sides.
    pub operands: Vec<String>,
    /// Its brackets hold arguments or a condition, as in `loop0(1f, r0)`.
    has_arguments: bool,
}

impl Statement {
    pub fn new(text: &str) -> Self {
        let sides = split_outside_brackets(text, '=');
        if sides.len() > 1 && !text.starts_with('.') && !sides[0].ends_with([',', '#']) {
            return Self {
                mnemonic: String::new(),
                operands: vec![sides[0].clone(), sides[1..].concat()],
                has_arguments: true,
            };
        }
        let end = text.find(|c: char| c.is_whitespace() || c == '(' || mention(c).is_some());
        let (mnemonic, rest) = text.split_at(end.unwrap_or(text.len()));
        let letters = mnemonic.chars().filter(char::is_ascii);
        Self {
            has_arguments: mnemonic == "if" || rest.starts_with('('),
            mnemonic: letters.map(|c| c.to_ascii_lowercase()).collect(),
            operands: split_outside_brackets(rest, ','),
        }
    }

    /// Whether the mnemonic starts with one of these words.
    pub fn starts_with(&self, starts: &str) -> bool {
        let mut starts = starts.split_whitespace();
        starts.any(|start| self.mnemonic.starts_with(start))
    }

    /// The operand, if it may be a register that is spelt out.
    pub fn register_at(&self, position: usize) -> Option<&str> {
        let name = self.operands.get(position)?.trim_start_matches(['%', '$']);
        let is_name = name.starts_with(|c: char| c.is_ascii_alphabetic())
            && name.chars().all(|c| c.is_ascii_alphanumeric());
        is_name.then_some(name)
    }

    /// Whether an address has the register `name`, spelt out.
    pub fn addresses_with(&self, name: &str) -> bool {
        let addresses = self
            .operands
            .iter()
            .filter_map(|it| Some(&it[it.find(['(', '['])?..]));
        let mut words = addresses.flat_map(|it| it.split(|c: char| !c.is_ascii_alphanumeric()));
        !self.has_arguments && words.any(|word| word == name)
    }

    /// Gives the index of each placeholder in the operand, and whether it is part of an address.
    pub fn each_mention(&self, position: usize, mut found: impl FnMut(usize, bool)) {
        let operand = &self.operands[position];
        let mut is_address = vec![self.bare_base() == Some(position)];
        for (at, c) in operand.char_indices() {
            let inside = is_address.last().copied().unwrap_or(false);
            match c {
                '[' => is_address.push(true),
                '(' => {
                    let mut words =
                        operand[..at].rsplit(|c: char| !c.is_alphanumeric() && c != '_');
                    let name = words
                        .next()
                        .filter(|it| !it.is_empty())
                        .unwrap_or(&self.mnemonic);
                    let is_memory = ["mem", "scatter", "gather", "fetch"]
                        .iter()
                        .any(|it| name.contains(it));
                    is_address
                        .push(inside || !self.has_arguments || is_memory || name.starts_with("dc"));
                }
                ']' | ')' => drop(is_address.pop()),
                _ => mention(c)
                    .into_iter()
                    .for_each(|index| found(index, inside)),
            }
        }
    }

    /// The position of an address that has no brackets.
    fn bare_base(&self) -> Option<usize> {
        if self.operands.iter().any(|it| it.contains(['[', '('])) {
            None
        } else if self.mnemonic == ".insn" {
            let opcode = self.operands.first()?.split_whitespace().nth(1)?;
            let is_memory = MEMORY_OPCODES
                .split(' ')
                .any(|it| it.eq_ignore_ascii_case(opcode));
            Some(self.insn_destination()? + 1).filter(|_| is_memory)
        } else if self.starts_with("ld. st. ldx. stx. ldptr. stptr.") || self.mnemonic == "dc" {
            Some(1)
        } else {
            self.starts_with("ldm stm vldm vstm").then_some(0)
        }
    }

    /// Whether the address at `position` is written back.
    pub fn advances(&self, position: usize, backend: &Backend) -> bool {
        let operand = &self.operands[position];
        let has_post_index = |next: &String| match backend.architecture {
            Some(architecture) => architecture.has_post_index && operand.ends_with([')', ']']),
            None => next.starts_with('#'),
        };
        let is_followed = self.operands.get(position + 1).is_some_and(has_post_index);
        operand.contains("++") || (!self.has_arguments && (operand.contains('!') || is_followed))
    }

    /// The positions of the operands that it may write.
    pub fn destinations(&self, backend: &Backend, is_output: impl Fn(usize) -> bool) -> Vec<usize> {
        let last = self.operands.len().saturating_sub(1);
        let count = if self.mnemonic.is_empty() {
            return vec![0];
        } else if self.mnemonic == ".insn" {
            return Vec::from_iter(self.insn_destination());
        } else if self.starts_with(WRITING_ANY) {
            return Vec::from_iter(0..=last);
        } else if self.has_arguments
            || self.starts_with(".")
            || self.starts_with(READING)
            || READING_EXACTLY.split(' ').any(|it| it == self.mnemonic)
        {
            0
        } else if self.starts_with(WRITING_TWO) && last > 1 {
            2
        } else {
            1
        };
        let (leading, trailing) = (0..count, (last + 1).saturating_sub(count)..last + 1);
        match backend.has_destination_last {
            Some(true) => trailing.collect(),
            Some(false) => leading.collect(),
            None if is_output(last) && !is_output(0) => trailing.collect(),
            None if is_output(0) && last > 1 => leading.collect(),
            // Even with an output first, as in `addq $result, $a`.
            None => leading.chain(trailing).collect(),
        }
    }

    /// `.insn FORMAT opcode, ...` has its destination after the function codes.
    fn insn_destination(&self) -> Option<usize> {
        match self.operands.first()?.split_whitespace().next()? {
            "r" | "r4" | "ca" => Some(3),
            "i" | "cr" | "ci" | "ciw" | "cl" => Some(2),
            "u" | "j" | "uj" => Some(1),
            _ => None,
        }
    }
}

/// The index of the placeholder that the character stands for.
pub(super) fn mention(c: char) -> Option<usize> {
    let index = u32::from(c).checked_sub(MENTIONS)?;
    (u32::from(c) < SPELLINGS).then_some(index as usize)
}

fn split_outside_brackets(text: &str, separator: char) -> Vec<String> {
    let mut depth = 0;
    let parts = text.split(|c| {
        depth += i32::from("([{".contains(c)) - i32::from(")]}".contains(c));
        c == separator && depth == 0
    });
    parts.map(|part| part.trim().to_owned()).collect()
}
