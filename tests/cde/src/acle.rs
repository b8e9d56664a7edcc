//! The 38 intrinsics as ACLE specifies them, written down apart from the definitions under test.

/// The registers of a result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bank {
    /// One core register.
    Core,
    /// Two core registers, with sources in one each.
    Pair,
    /// An S register.
    Single,
    /// A D register.
    Double,
    /// A Q register.
    Vector,
}

/// The vector types: ACLE's suffix, the type's name, its lane in Rust and in C, and the lane's bytes.
pub const VECTORS: [(&str, &str, &str, &str, usize); 10] = [
    ("u8", "uint8x16_t", "u8", "uint8_t", 1),
    ("s8", "int8x16_t", "i8", "int8_t", 1),
    ("u16", "uint16x8_t", "u16", "uint16_t", 2),
    ("s16", "int16x8_t", "i16", "int16_t", 2),
    ("f16", "float16x8_t", "F16", "float16_t", 2),
    ("u32", "uint32x4_t", "u32", "uint32_t", 4),
    ("s32", "int32x4_t", "i32", "int32_t", 4),
    ("f32", "float32x4_t", "f32", "float32_t", 4),
    ("u64", "uint64x2_t", "u64", "uint64_t", 8),
    ("s64", "int64x2_t", "i64", "int64_t", 8),
];

const NAMES: &str = "
    cx1 cx1a cx1d cx1da cx2 cx2a cx2d cx2da cx3 cx3a cx3d cx3da
    vcx1_u32 vcx1a_u32 vcx2_u32 vcx2a_u32 vcx3_u32 vcx3a_u32
    vcx1d_u64 vcx1da_u64 vcx2d_u64 vcx2da_u64 vcx3d_u64 vcx3da_u64
    vcx1q_u8 vcx1qa vcx1q_m vcx1qa_m
    vcx2q vcx2q_u8 vcx2qa vcx2q_m vcx2qa_m
    vcx3q vcx3q_u8 vcx3qa vcx3q_m vcx3qa_m";

/// An intrinsic, whose name says all about it.
#[derive(Clone, Copy, Debug)]
pub struct Intrinsic(pub &'static str);

impl Intrinsic {
    /// All 38.
    pub fn all() -> impl Iterator<Item = Self> {
        NAMES.split_whitespace().map(Self)
    }

    /// The name without its suffix, which is that of the model's method.
    pub fn stem(self) -> &'static str {
        self.0.split_once('_').map_or(self.0, |(stem, _)| stem)
    }

    /// The registers of its result.
    pub fn bank(self) -> Bank {
        match (self.0.starts_with('v'), self.0.contains('d')) {
            _ if self.0.contains('q') => Bank::Vector,
            (false, false) => Bank::Core,
            (false, true) => Bank::Pair,
            (true, false) => Bank::Single,
            (true, true) => Bank::Double,
        }
    }

    /// How many sources it has, beside any accumulator.
    pub fn sources(self) -> usize {
        usize::from(self.stem().contains('2')) + 2 * usize::from(self.stem().contains('3'))
    }

    /// Whether its destination is an input.
    pub fn accumulates(self) -> bool {
        self.stem().ends_with('a')
    }

    /// Whether it takes a predicate.
    pub fn is_predicated(self) -> bool {
        self.0.ends_with("_m")
    }

    /// Whether its first operand is what the destination holds beforehand.
    pub fn takes_destination(self) -> bool {
        self.accumulates() || self.is_predicated()
    }

    /// Whether its result has the type of its first operand, which may be any vector.
    pub fn is_generic(self) -> bool {
        self.bank() == Bank::Vector && !self.0.ends_with("_u8")
    }

    /// The width of its immediate.
    pub fn imm_bits(self) -> u32 {
        let widths = match self.bank() {
            Bank::Core | Bank::Pair => [13, 9, 6],
            Bank::Single | Bank::Double => [11, 6, 3],
            Bank::Vector => [12, 7, 4],
        };
        widths[self.sources()]
    }

    /// Its instruction.
    pub fn mnemonic(self) -> String {
        match self.bank() {
            Bank::Core | Bank::Pair => self.0.to_owned(),
            _ => self.stem().replace(['d', 'q'], "") + if self.is_predicated() { "t" } else { "" },
        }
    }

    /// A call in Rust. `immediates` stand first between the angle brackets.
    pub fn rust_call(
        self,
        module: &str,
        immediates: &str,
        operands: &[String],
        pred: &str,
    ) -> String {
        let inferred = if self.is_generic() { ", _" } else { "" };
        let pred = self.is_predicated().then(|| pred.to_owned());
        let arguments: Vec<_> = operands.iter().cloned().chain(pred).collect();
        format!(
            "{module}{}::<{immediates}{inferred}>({})",
            self.0,
            arguments.join(", ")
        )
    }

    /// A call in C.
    pub fn c_call(self, cp: &str, operands: &[String], imm: &str, pred: &str) -> String {
        let mut arguments = vec![cp];
        arguments.extend(operands.iter().map(String::as_str));
        arguments.push(imm);
        arguments.extend(self.is_predicated().then_some(pred));
        format!("__arm_{}({})", self.0, arguments.join(", "))
    }
}
