//! Calls the Rust runtime by number. `programs/evaluate.c` has the same numbers.

use crate::float::{BF16, Encoding, F16, F32, F64, Format};

macro_rules! numbered {
    ($name:ident: $($variant:ident)*) => {
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub enum $name {
            $($variant),*
        }

        impl $name {
            pub const ALL: &[Self] = &[$(Self::$variant),*];
        }
    };
}

numbered!(Kind: Half Brain Single Double);
numbered!(Operation:
    Add Sub Mul Div Min Max Eq Lt Le Fma
    Sqrt Floor Ceil Trunc Round RoundTiesEven IsNan
    ToHalf ToBrain ToSingle ToDouble ToI64 ToU64 OfI64 OfU64
);

pub fn evaluate(kind: Kind, operation: Operation, operands: [u64; 3]) -> u64 {
    match kind {
        Kind::Half => in_format(F16, operation, operands),
        Kind::Brain => in_format(BF16, operation, operands),
        Kind::Single => in_format(F32, operation, operands),
        Kind::Double => in_format(F64, operation, operands),
    }
}

#[inline(always)]
fn in_format<Bits: Encoding>(format: Format<Bits>, operation: Operation, words: [u64; 3]) -> u64 {
    let [a, b, c] = words.map(Bits::of_word);
    match operation {
        Operation::Add => format.add(a, b).into(),
        Operation::Sub => format.sub(a, b).into(),
        Operation::Mul => format.mul(a, b).into(),
        Operation::Div => format.div(a, b).into(),
        Operation::Min => format.min(a, b).into(),
        Operation::Max => format.max(a, b).into(),
        Operation::Eq => format.eq(a, b).into(),
        Operation::Lt => format.lt(a, b).into(),
        Operation::Le => format.le(a, b).into(),
        Operation::Fma => format.fma(a, b, c).into(),
        Operation::Sqrt => format.sqrt(a).into(),
        Operation::Floor => format.floor(a).into(),
        Operation::Ceil => format.ceil(a).into(),
        Operation::Trunc => format.trunc(a).into(),
        Operation::Round => format.round(a).into(),
        Operation::RoundTiesEven => format.round_ties_even(a).into(),
        Operation::IsNan => format.is_nan(a).into(),
        Operation::ToHalf => F16.convert(format, a).into(),
        Operation::ToBrain => BF16.convert(format, a).into(),
        Operation::ToSingle => F32.convert(format, a).into(),
        Operation::ToDouble => F64.convert(format, a),
        Operation::ToI64 => format.to_i64(a) as u64,
        Operation::ToU64 => format.to_u64(a),
        Operation::OfI64 => format.of_i64(words[0] as i64).into(),
        Operation::OfU64 => format.of_u64(words[0]).into(),
    }
}
