//! Every float operation of the host model, against MPFR and the CPU's own rounding modes.

mod formats;
mod oracle;

use std::ops::{Add, Div, Mul, Sub};

use formats::{Format, runs, singles, triples};
use intrinsics_harness::{Random, Result, Suite, ensure};
use intrinsics_pisa::*;
use oracle::{MODES, Questions, same};

type Unary<T> = fn(T) -> T;
type Binary<T> = fn(T, T) -> T;

/// A function in each mode, in the order of [`MODES`].
macro_rules! in_modes {
    ($function:ident $(, $rest:tt)*) => {
        [
            $function::<RZ $(, $rest)*>,
            $function::<RE $(, $rest)*>,
            $function::<RU $(, $rest)*>,
            $function::<RD $(, $rest)*>,
            $function::<RNA $(, $rest)*>,
        ]
    };
}

fn arithmetic<T: Format>() -> Result<()> {
    let operands = triples::<T>();
    let questions = Questions::floats(&operands);
    let binary: [(&str, [Binary<T>; 5]); 4] = [
        ("add", in_modes!(fadd, false, T)),
        ("sub", in_modes!(fsub, false, T)),
        ("mul", in_modes!(fmul, false, T)),
        ("div", in_modes!(fdiv_rnd, T)),
    ];
    for (name, modes) in binary {
        questions.compare(name, |index, mode| {
            modes[mode](operands[index][0], operands[index][1])
        })?;
    }
    questions.compare("fma", |index, mode| {
        let [a, b, c] = operands[index];
        in_modes!(fma, false, T)[mode](a, b, c)
    })?;
    // The least of its bounds is half a ULP.
    within(&questions, "div", &["re"], |index| {
        fdiv_fast(operands[index][0], operands[index][1])
    })
}

fn operators<T>() -> Result<()>
where
    T: Format + Add<Output = T> + Sub<Output = T> + Mul<Output = T> + Div<Output = T>,
{
    let operands = triples::<T>();
    let questions = Questions::floats(&operands);
    let operators: [(&str, Binary<T>); 4] = [
        ("add", T::add),
        ("sub", T::sub),
        ("mul", T::mul),
        ("div", T::div),
    ];
    for (name, operator) in operators {
        within(&questions, name, &["re"], |index| {
            operator(operands[index][0], operands[index][1])
        })?;
    }
    Ok(())
}

fn full_product<T: Format + Half>() -> Result<()> {
    let operands = triples::<T>();
    let ours = |index: usize, mode: usize| {
        in_modes!(fmul_full, false, T)[mode](operands[index][0], operands[index][1])
    };
    Questions::floats(&operands).compare::<f32>("mul", ours)
}

/// Fails unless each result is the true value rounded in one of `modes`.
fn within<T: Format>(
    questions: &Questions,
    operation: &str,
    modes: &[&str],
    ours: impl Fn(usize) -> T,
) -> Result<()> {
    let allowed = modes
        .iter()
        .map(|mode| questions.ask::<T>("mpfr", operation, mode));
    let allowed = allowed.collect::<Result<Vec<_>>>()?;
    for index in 0..allowed[0].len() {
        let got = ours(index).exact();
        let is_allowed = allowed.iter().any(|answers| same(answers[index], got));
        ensure!(
            is_allowed,
            "{operation} of {} gives {got:e}",
            questions.show(index)
        );
    }
    Ok(())
}

/// An error under 1 ULP, which is within the bound of each approximate instruction.
const FAITHFUL: &[&str] = &["rd", "ru"];

fn unary<T: Format>() -> Result<()> {
    let operands = singles::<T>();
    let (questions, at) = (Questions::floats(&operands), |index: usize| {
        operands[index][0]
    });
    questions.compare("sqrt", |index, mode| {
        in_modes!(fsqrt_rnd, T)[mode](at(index))
    })?;
    questions.compare("rcp", |index, mode| in_modes!(frcp_rnd, T)[mode](at(index)))?;
    questions.compare("whole", |index, mode| {
        in_modes!(frnd_rnd, T)[mode](at(index))
    })?;
    within(&questions, "rsqrt", FAITHFUL, |index| frsqrt(at(index)))?;
    within(&questions, "sqrt", FAITHFUL, |index| fsqrt_fast(at(index)))?;
    for [a, ..] in operands {
        ensure!(same(fabs(a).exact(), a.exact().abs()) && same(fneg(a).exact(), -a.exact()));
    }
    Ok(())
}

fn transcendental<T: Format + ShortFloat>() -> Result<()> {
    let operands = singles::<T>();
    let questions = Questions::floats(&operands);
    let functions: [(&str, Unary<T>); 6] = [
        ("rcp", frcp),
        ("sin", sin_rnd::<RE, T>),
        ("cos", cos_rnd::<RE, T>),
        ("tanh", tanh_rnd::<RE, T>),
        ("exp2", exp2_rnd::<RE, T>),
        ("log2", log2_rnd::<RE, T>),
    ];
    for (name, function) in functions {
        within(&questions, name, FAITHFUL, |index| {
            function(operands[index][0])
        })?;
    }
    Ok(())
}

/// The functions that the back end expands are those steps, each rounded to nearest.
fn expanded<T: Format + ShortFloat>() -> Result<()> {
    use std::f64::consts::{LN_2, LOG2_E, LOG10_2};

    let step = |operation, a: &[f64], b: f64| {
        let operands: Vec<_> = a.iter().map(|&a| [a, b, 0.0]).collect();
        Questions::floats(&operands).ask::<T>("mpfr", operation, "re")
    };
    let constants = step("narrow", &[LOG2_E, LN_2, LOG10_2], 0.0)?;
    let operands: Vec<_> = singles::<T>().into_iter().map(|[a, ..]| a).collect();
    let exact: Vec<_> = operands.iter().map(|a| a.exact()).collect();
    let logarithms = step("log2", &exact, 0.0)?;
    let functions: [(&str, Unary<T>, _); 4] = [
        (
            "exp",
            exp_rnd::<RE, T>,
            step("exp2", &step("mul", &exact, constants[0])?, 0.0)?,
        ),
        (
            "log",
            log_rnd::<RE, T>,
            step("mul", &logarithms, constants[1])?,
        ),
        (
            "log10",
            log10_rnd::<RE, T>,
            step("mul", &logarithms, constants[2])?,
        ),
        (
            "cube",
            |a| pow_rnd::<RE, T>(a, uitofp::<RE, false, u8, T>(3)),
            step("exp2", &step("mul", &logarithms, 3.0)?, 0.0)?,
        ),
    ];
    for (name, function, expected) in functions {
        for (&a, expected) in operands.iter().zip(expected) {
            ensure!(
                same(function(a).exact(), expected),
                "{name} of {:e} is not {expected:e}",
                a.exact()
            );
        }
    }
    Ok(())
}

fn fraction() -> Result<()> {
    let operands = singles::<f32>();
    let expected = Questions::floats(&operands).ask::<f32>("mpfr", "frc", "rd")?;
    for ([a, ..], expected) in operands.into_iter().zip(expected) {
        ensure!(
            same(frc(a).into(), expected.abs()),
            "frc of {a:e} is not {expected:e}"
        );
    }
    Ok(())
}

fn to_integers<T: Format>() -> Result<()> {
    let operands = singles::<T>();
    let questions = Questions::floats(&operands);
    for (number, mode) in MODES.into_iter().enumerate() {
        for (&[a, ..], whole) in operands
            .iter()
            .zip(questions.ask::<T>("mpfr", "whole", mode)?)
        {
            // Rust's cast has the specification's rule for limits and NaNs.
            macro_rules! check {
                ($function:ident: $($type:ident)*) => {$(
                    let got = in_modes!($function, T, $type)[number](a);
                    ensure!(got == whole as $type, "{:e} in {mode} gives {got}{}", a.exact(), stringify!($type));
                )*};
            }
            check!(fptosi_rnd: i8 i16 i32 i64);
            check!(fptoui_rnd: u8 u16 u32 u64);
        }
    }
    Ok(())
}

fn from_integers<T: Format>() -> Result<()> {
    let random = &mut Random::named("integers");
    let wide: Vec<_> = (0..10_000)
        .map(|_| runs(random) >> (random.below(4) * random.below(20)))
        .collect();
    macro_rules! check {
        ($function:ident, $operation:literal: $($type:ident)*) => {$(
            let values: Vec<_> = match <$type>::BITS {
                bits @ ..=16 => (0..1_u32 << bits).map(|bits| bits as $type).collect(),
                _ => wide.iter().map(|&bits| bits as $type).collect(),
            };
            let questions = Questions::integers(values.iter().map(|&value| i128::from(value) as u64));
            questions.compare($operation, |index, mode| in_modes!($function, false, $type, T)[mode](values[index]))?;
        )*};
    }
    check!(sitofp, "signed": i8 i16 i32 i64);
    check!(uitofp, "unsigned": u8 u16 u32 u64);
    Ok(())
}

fn narrowing<Wide, Narrow>() -> Result<()>
where
    Wide: Format + WideFloat + WiderThan<Narrow>,
    Narrow: Format + ShortFloat,
{
    let operands = singles::<Wide>();
    let ours = |index: usize, mode: usize| {
        in_modes!(ftrunc, false, Wide, Narrow)[mode](operands[index][0])
    };
    // The specification's table makes a subnormal source a zero of its sign.
    let least_normal = Wide::with_bits(1 << (Wide::PRECISION - 1)).exact();
    let flush = |a: Wide| match a.exact().abs() < least_normal {
        true => Wide::with_bits(u64::from(a.exact().is_sign_negative()) << (Wide::BITS - 1)),
        false => a,
    };
    let flushed: Vec<_> = operands.iter().map(|it| it.map(flush)).collect();
    Questions::floats(&flushed).compare("narrow", ours)?;
    for [a, ..] in singles::<Narrow>() {
        ensure!(
            same(fext::<Narrow, Wide>(a).exact(), a.exact()),
            "{:e} changes",
            a.exact()
        );
    }
    Ok(())
}

/// The conversions that the types have themselves, on every value and on both sides of every tie.
fn constructors<T: Format>(from_f32: fn(f32) -> T, to_f32: fn(T) -> f32) -> Result<()> {
    let mut operands = Vec::new();
    for bits in 0..65_535 {
        let (value, next) = (T::with_bits(bits), T::with_bits(bits + 1));
        ensure!(same(to_f32(value).into(), value.exact()));
        let tie = f64::midpoint(value.exact(), next.exact()) as f32;
        operands.extend([tie.next_down(), tie, tie.next_up()].map(|a| [a; 3]));
    }
    within(&Questions::floats(&operands), "narrow", &["re"], |index| {
        from_f32(operands[index][0])
    })
}

fn main() {
    let mut suite = Suite::new();
    macro_rules! each {
        ($($test:ident: $($type:ty),*;)*) => {$($(
            suite.test(format!("{} {}", stringify!($test), <$type>::NAME), $test::<$type>);
        )*)*};
    }
    each! {
        arithmetic: F16, Bf16, f32, f64;
        operators: F16, Bf16;
        full_product: F16, Bf16;
        unary: F16, Bf16, f32, f64;
        transcendental: F16, Bf16, f32;
        expanded: F16, Bf16;
        to_integers: F16, Bf16, f32, f64;
        from_integers: F16, Bf16, f32, f64;
    }
    suite.test("fraction f32", fraction);
    suite.test("narrowing f32 to F16", narrowing::<f32, F16>);
    suite.test("narrowing f32 to Bf16", narrowing::<f32, Bf16>);
    suite.test("narrowing f64 to F16", narrowing::<f64, F16>);
    suite.test("narrowing f64 to Bf16", narrowing::<f64, Bf16>);
    suite.test("narrowing f64 to f32", narrowing::<f64, f32>);
    suite.test("constructors F16", || {
        constructors(F16::from_f32, F16::to_f32)
    });
    suite.test("constructors Bf16", || {
        constructors(Bf16::from_f32, Bf16::to_f32)
    });
    suite.run();
}
