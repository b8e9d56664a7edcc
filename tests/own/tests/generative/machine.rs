//! The machines that run the programs, and the integer types of their operands.

use std::fmt;

#[derive(Clone, Copy, PartialEq)]
pub enum Machine {
    Rv32,
    Rv64,
    X86,
}

/// A register that both languages let assembly pin or clobber.
#[derive(Clone, Copy)]
pub struct Physical {
    pub name: &'static str,
    pub number: i64,
}

impl Machine {
    pub const ALL: [Self; 3] = [Self::Rv32, Self::Rv64, Self::X86];

    pub fn bits(self) -> u32 {
        if self == Self::Rv32 { 32 } else { 64 }
    }

    pub fn physical_registers(self) -> Vec<Physical> {
        let runs: &[(&'static str, i64)] = match self {
            Self::X86 => &[
                ("rax rcx rdx", 0),
                ("rsi rdi r8 r9 r10 r11 r12 r13 r14 r15", 6),
            ],
            _ => &[
                ("t0 t1 t2", 5),
                ("a0 a1 a2 a3 a4 a5 a6 a7 s2 s3", 10),
                ("s11 t3", 27),
            ],
        };
        runs.iter()
            .flat_map(|&(names, first)| names.split(' ').zip(first..))
            .map(|(name, number)| Physical { name, number })
            .collect()
    }
}

impl fmt::Display for Machine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Rv32 => "riscv32",
            Self::Rv64 => "riscv64",
            Self::X86 => "x86_64",
        })
    }
}

impl Physical {
    /// An x86-64 register as AT&T syntax names `bits` of it.
    pub fn att_name(self, bits: u32) -> String {
        match (bits, self.number) {
            (64, _) => format!("%{}", self.name),
            (_, ..8) => format!("%e{}", &self.name[1..]),
            _ => format!("%{}d", self.name),
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Language {
    Rust,
    C,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Int {
    pub record: &'static str,
    pub rust: &'static str,
    pub c: &'static str,
    /// `None` for a type as wide as a pointer.
    bits: Option<u32>,
    pub is_signed: bool,
}

const fn int(name: &'static str, c: &'static str, bits: Option<u32>, is_signed: bool) -> Int {
    Int {
        record: name,
        rust: name,
        c,
        bits,
        is_signed,
    }
}

const fn respelt(like: Int, record: &'static str, rust: &'static str, c: &'static str) -> Int {
    Int {
        record,
        rust,
        c,
        ..like
    }
}

pub const BOOL: Int = int("bool", "bool", Some(1), false);
const U8: Int = int("u8", "uint8_t", Some(8), false);
const I8: Int = int("i8", "int8_t", Some(8), true);
const U16: Int = int("u16", "uint16_t", Some(16), false);
const I16: Int = int("i16", "int16_t", Some(16), true);
pub const U32: Int = int("u32", "uint32_t", Some(32), false);
const I32: Int = int("i32", "int32_t", Some(32), true);
pub const U64: Int = int("u64", "uint64_t", Some(64), false);
pub const I64: Int = int("i64", "int64_t", Some(64), true);
pub const USIZE: Int = int("usize", "uintptr_t", None, false);
const ISIZE: Int = int("isize", "intptr_t", None, true);

/// The types that the RISC-V template converts.
pub const NARROW: [Int; 6] = [U8, I8, U16, I16, U32, I32];
/// Each is beside its twin of the other sign.
pub const SIZED: [Int; 8] = [U8, I8, U16, I16, U32, I32, U64, I64];
pub const POINTER_SIZED: [Int; 2] = [USIZE, ISIZE];
/// Types that the prelude lacks.
pub const RESPELT: [Int; 7] = [
    respelt(I8, "SignedChar", "core::ffi::c_schar", "signed char"),
    respelt(U8, "UnsignedChar", "core::ffi::c_uchar", "unsigned char"),
    respelt(I16, "Short", "core::ffi::c_short", "short"),
    respelt(
        U16,
        "UnsignedShort",
        "core::ffi::c_ushort",
        "unsigned short",
    ),
    respelt(I32, "Int", "core::ffi::c_int", "int"),
    respelt(U32, "UnsignedInt", "core::ffi::c_uint", "unsigned int"),
    respelt(ISIZE, "Long", "core::ffi::c_long", "long"),
];

impl Int {
    pub fn bits(self, machine: Machine) -> u32 {
        self.bits.unwrap_or(machine.bits())
    }

    /// The low bits of `value` as this type, extended to 64 bits by its own sign.
    pub fn wrap(self, value: u64, machine: Machine) -> u64 {
        if self.is_signed {
            signed(value, self.bits(machine)) as u64
        } else {
            low_bits(value, self.bits(machine))
        }
    }

    pub fn spelling(self, language: Language) -> &'static str {
        match language {
            Language::Rust => self.rust,
            Language::C => self.c,
        }
    }

    /// Code that converts `value` as [`wrap`](Self::wrap) does.
    pub fn cast(self, value: &str, language: Language) -> String {
        match language {
            _ if self == BOOL => format!("({value} & 1) != 0"),
            Language::Rust => format!("{value} as {}", self.rust),
            Language::C => format!("({}){value}", self.c),
        }
    }
}

pub fn low_bits(value: u64, bits: u32) -> u64 {
    value & u64::MAX >> (64 - bits)
}

pub fn signed(value: u64, bits: u32) -> i64 {
    (value << (64 - bits)) as i64 >> (64 - bits)
}
