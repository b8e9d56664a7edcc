//! What the random expressions lack: floats, and some corners. Rust's own arithmetic is the oracle.

use half::{bf16, f16};
use intrinsics_harness::{Random, Result, ensure};
use intrinsics_own_tests::generate;

use crate::case::{self, Call, Case, Run, Signature, Type};
use crate::expression::Int;
use crate::{inputs, toolchain};

const U8: Type = Type::Int(Int::unsigned(8));
const U16: Type = Type::Int(Int::unsigned(16));
const U32: Type = Type::Int(Int::unsigned(32));
const U64: Type = Type::Int(Int::unsigned(64));
const I16: Type = Type::Int(Int::signed(16));
const I32: Type = Type::Int(Int::signed(32));
const I64: Type = Type::Int(Int::signed(64));
const F32: Type = Type::Float(32);
const F64: Type = Type::Float(64);

const FLOATS: [f64; 14] = [
    0.0,
    -0.0,
    0.5,
    -0.5,
    1.0,
    1.5,
    2.5,
    -3.5,
    65520.0,
    2147483648.0,
    -9.3e18,
    f64::INFINITY,
    f64::NEG_INFINITY,
    f64::NAN,
];

pub fn agree() -> Result<()> {
    let mut cases = Cases(Vec::new());
    cases.floats();
    cases.conversions();
    cases.halves();
    cases.corners();
    cases.idioms();
    let folder = generate("semantics-fixed", &case::file(&cases.0))?;
    let faults = toolchain::check(&folder, &cases.0)?;
    ensure!(faults.is_empty(), "{}", faults.join("\n\n"));
    Ok(())
}

fn single(bits: u128) -> f32 {
    f32::from_bits(bits as u32)
}

fn double(bits: u128) -> f64 {
    f64::from_bits(bits as u64)
}

fn half(bits: u128) -> f32 {
    f16::from_bits(bits as u16).to_f32()
}

/// The bits of an operation's result: there is one NaN.
fn of_single(value: f32) -> u128 {
    if value.is_nan() {
        0x7fc0_0000
    } else {
        value.to_bits().into()
    }
}

fn of_double(value: f64) -> u128 {
    if value.is_nan() {
        0x7ff8 << 48
    } else {
        value.to_bits().into()
    }
}

/// An `f32` has bits enough that rounding twice gives what rounding once does.
fn of_half(value: f32) -> u128 {
    if value.is_nan() {
        0x7e00
    } else {
        f16::from_f32(value).to_bits().into()
    }
}

struct Cases(Vec<Case>);

impl Cases {
    fn add<const N: usize>(
        &mut self,
        operands: [Type; N],
        result: Type,
        text: &str,
        oracle: impl Fn([u128; N]) -> u128,
    ) {
        self.add_tuple(operands, [result], text, |operands| [oracle(operands)]);
    }

    fn add_tuple<const N: usize, const M: usize>(
        &mut self,
        operands: [Type; N],
        results: [Type; M],
        text: &str,
        oracle: impl Fn([u128; N]) -> [u128; M],
    ) {
        let spellings = |value: f64| -> [i128; 3] {
            [
                value.to_bits().into(),
                (value as f32).to_bits().into(),
                f16::from_f64(value).to_bits().into(),
            ]
        };
        let (random, landmarks) = (&mut Random::named(text), FLOATS.map(spellings));
        let mut lists = inputs::operands(&operands, landmarks.as_flattened(), 300, random);
        for (x, y) in landmarks
            .iter()
            .flat_map(|x| landmarks.iter().map(move |y| (x, y)))
        {
            let column = |of| [F64, F32].iter().position(|it| *it == of).unwrap_or(2);
            let list = operands
                .iter()
                .zip([x, y, x])
                .map(|(&of, value)| value[column(of)].cast_unsigned());
            lists.push(list.collect());
        }
        let low_bits = |of: Type, value: u128| value & u128::MAX >> (128 - of.bits(64));
        let run = |list: Vec<u128>| {
            let list = std::array::from_fn(|index| low_bits(operands[index], list[index]));
            let expected = Vec::from_iter(
                results
                    .into_iter()
                    .zip(oracle(list))
                    .map(|(of, it)| low_bits(of, it)),
            );
            Run {
                operands: list.into(),
                expected: [expected.clone(), expected],
            }
        };
        self.0.push(Case {
            name: format!("case{}", self.0.len()),
            signature: Signature {
                operands: ["a", "b", "c"].into_iter().zip(operands).collect(),
                immediates: Vec::new(),
                results: results.into(),
            },
            text: text.to_owned(),
            names: Vec::new(),
            functions: String::new(),
            calls: vec![Call {
                immediates: Vec::new(),
                runs: lists.into_iter().map(run).collect(),
            }],
        });
    }

    fn floats(&mut self) {
        self.add([F32; 3], F32, "a * b + c", |[a, b, c]| {
            of_single(single(a) * single(b) + single(c))
        });
        self.add([F64; 2], F64, "(a - 0.1) / b", |[a, b]| {
            of_double((double(a) - 0.1) / double(b))
        });
        self.add([F32; 3], F32, "fma(a, b, -c)", |[a, b, c]| {
            of_single(single(a).mul_add(single(b), -single(c)))
        });
        self.add([F64], F64, "a.sqrt()", |[a]| of_double(double(a).sqrt()));
        self.add_tuple([F32], [F32; 2], "(-a, abs(a))", |[a]| {
            [a ^ 1 << 31, a & !(1 << 31)]
        });
        self.add_tuple([F32; 2], [F32; 2], "(min(a, b), max(a, b))", |operands| {
            let numbers = operands.map(single).into_iter().filter(|it| !it.is_nan());
            [
                numbers.clone().min_by(f32::total_cmp),
                numbers.max_by(f32::total_cmp),
            ]
            .map(|it| of_single(it.unwrap_or(f32::NAN)))
        });
        let roundings = [
            ("floor", f64::floor as fn(f64) -> f64),
            ("ceil", f64::ceil),
            ("trunc", f64::trunc),
            ("round", f64::round),
            ("round_ties_even", f64::round_ties_even),
        ];
        for (name, round) in roundings {
            self.add([F64], F64, &format!("{name}(a)"), |[a]| {
                of_double(round(double(a)))
            });
        }
        let text = "lanes::<bool>(|i| match i { 0 => a == b, 1 => a != b, 2 => a < b, 3 => a <= b, \
                    4 => a > b, 5 => a >= b, 6 => !(a < b), _ => is_nan(a) })";
        self.add([F32; 2], U8, text, |operands| {
            let [a, b] = operands.map(single);
            let is_less = a < b;
            let bits = [
                a == b,
                a != b,
                is_less,
                a <= b,
                a > b,
                a >= b,
                !is_less,
                a.is_nan(),
            ];
            (bits.iter().rev()).fold(0, |mask, &bit| mask << 1 | u128::from(bit))
        });
        let text = "fold::<f32>(0..4, 0.0, |total, i| total + lane::<f32>(a, i))";
        self.add([Type::Bytes], F32, text, |[a]| {
            of_single((0..4).fold(0.0, |total, lane| total + single(a >> (32 * lane))))
        });
        let text = "if to_bits(a) & 0x7f80_0000 == 0 { from_bits::<f32>(to_bits(a) & 0x8000_0000) } else { a }";
        self.add([F32], F32, text, |[a]| {
            if single(a).is_subnormal() {
                a & 1 << 31
            } else {
                a
            }
        });
    }

    fn conversions(&mut self) {
        self.add([F64], F32, "a as f32", |[a]| of_single(double(a) as f32));
        self.add([F32], F64, "a as f64", |[a]| of_double(single(a).into()));
        self.add([I64], F32, "a as f32", |[a]| of_single(a as i64 as f32));
        self.add([U64], F64, "a as f64", |[a]| of_double(a as u64 as f64));
        self.add([I16; 2], F32, "(a * b) as f32", |[a, b]| {
            of_single((i32::from(a as i16) * i32::from(b as i16)) as f32)
        });
        self.add_tuple([F32], [I32, U8], "(a as i32, sat::<u8>(a))", |[a]| {
            [single(a) as i32 as u128, (single(a) as u8).into()]
        });
        self.add_tuple([F64], [I64, U64], "(sat::<i64>(a), a as u64)", |[a]| {
            [double(a) as i64 as u128, (double(a) as u64).into()]
        });
        self.add([F32], I16, "a as i12", |[a]| {
            (single(a) as i32).clamp(-2048, 2047) as u128
        });
    }

    fn halves(&mut self) {
        let text = "lanes::<f16>(|i| lane::<f16>(a, i) * lane::<f16>(b, i))";
        self.add([Type::Halves; 2], Type::Halves, text, |[a, b]| {
            let lane = |shift| of_half(half(a >> shift) * half(b >> shift)) << shift;
            [0, 16, 32, 48].map(lane).iter().sum()
        });
        self.add([U16], F32, "from_bits::<f16>(a) as f32", |[a]| {
            of_single(half(a))
        });
        self.add([F32], U16, "to_bits(a as f16)", |[a]| of_half(single(a)));
        self.add([F32], U16, "to_bits(a as bf16)", |[a]| match single(a) {
            a if a.is_nan() => 0x7fc0,
            a => bf16::from_f32(a).to_bits().into(),
        });
    }

    /// What manuals write, and a plain look at the ranges would refuse.
    fn idioms(&mut self) {
        let text = "if a < 3 { [-7, 300, i32::MIN][a] } else { PRIMES[a & 3] }";
        self.add([U8], I32, text, |[a]| {
            let value = [-7, 300, i32::MIN].get(a as usize).copied();
            value.unwrap_or([2, 3, 5, 7][a as usize & 3]) as u128
        });
        let text = "lanes::<u16>(|i| if i % 2 == 0 { lane::<u16>(a, i + 1) } else { lane::<u16>(a, i - 1) })";
        self.add([U64], U64, text, |[a]| {
            const EVEN: u128 = 0x0000_ffff_0000_ffff;
            (a & EVEN) << 16 | a >> 16 & EVEN
        });
        self.add([U8], U8, "match a % 3 { 1 => 5, 0 => 6, 2 => 7 }", |[a]| {
            [6, 5, 7][a as usize % 3]
        });
        self.add([I64, U8], I64, "sat::<i64>(a << b)", |[a, b]| {
            let doubled = |value: i64, _| value.saturating_mul(2);
            (0..b).fold(a as i64, doubled) as u128
        });
        for (name, bits) in [
            ("NAN", of_single(f32::NAN)),
            ("INFINITY", of_single(f32::INFINITY)),
            ("MAX", of_single(f32::MAX)),
            ("MIN_POSITIVE", of_single(f32::MIN_POSITIVE)),
        ] {
            let text = format!("if a == 0 {{ f32::from_bits(1) }} else {{ f32::{name} }}");
            self.add([U8], F32, &text, |[a]| if a == 0 { 1 } else { bits });
        }
    }

    fn corners(&mut self) {
        let text = "fold::<u12>(0..1, a & 4095, |total, i| total >> 8)";
        self.add([U16], U16, text, |[a]| (a & 4095) >> 8);
        self.add_tuple(
            [U32; 2],
            [U32, Type::Bool],
            "((a + b) as u32, a + b > u32::MAX)",
            |[a, b]| {
                let (sum, carry) = (a as u32).overflowing_add(b as u32);
                [sum.into(), carry.into()]
            },
        );
        self.add(
            [U32; 2],
            U32,
            "if a > b { a - b } else { b - a }",
            |[a, b]| a.abs_diff(b),
        );
        self.add([U32; 2], U32, "(a << b) as u32", |[a, b]| {
            (a as u32).unbounded_shl(b as u32).into()
        });
        self.add([I64, U64], I64, "a >> b", |[a, b]| {
            (a as i64 >> b.min(63)) as u128
        });
        self.add_tuple(
            [I64; 2],
            [I64; 2],
            "((a / b) as i64, a % b)",
            |[a, b]| match (a as i64, b as i64) {
                (a, 0) => [0, a as u128],
                (a, b) => [a.wrapping_div(b) as u128, a.wrapping_rem(b) as u128],
            },
        );
        self.add_tuple(
            [U64; 2],
            [U64; 2],
            "((a * b) as u64, a * b >> 64)",
            |[a, b]| [a * b, (a * b) >> 64],
        );
        self.add([U64; 3], U64, "(a * b % c) as u64", |[a, b, c]| {
            (a * b).checked_rem(c).unwrap_or(a * b)
        });
        self.add(
            [Type::Triple],
            Type::Triple,
            "lanes::<u32>(|i| lane::<u32>(a, (i + 1) % 3))",
            |[a]| a >> 32 | a << 64,
        );
        let text = "let wide = lanes::<u8, 4096>(|i| (i * a) as u8); sum(0..2048, |i| lane::<u16>(wide, i))";
        self.add([U8], U32, text, |[a]| {
            (0..4096).map(|i| (i * a % 256) << (i % 2 * 8)).sum()
        });
    }
}
