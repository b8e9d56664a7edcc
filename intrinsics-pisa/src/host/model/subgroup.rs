//! Barriers and sub-group operations: what a lane asks for, and what a set of lanes gets.

use std::panic::Location;

use super::scalar::{self, Extreme};
use crate::host::current::{self, Request};
use crate::host::reconverge::lanes;
use crate::host::{LANES, Site};
use crate::types::bits::{Bits, FloatLanes, IntegerLanes};
use crate::types::format::Format;
use crate::{Bf16, F16};
use crate::{FRED_ABSMAX, FRED_MIN, SHFL_DOWN, SHFL_UP, SHFL_XOR};
use crate::{IRED_AND, IRED_OR, IRED_SMAX, IRED_SMIN, IRED_SUM, IRED_UMAX, IRED_UMIN, IRED_XOR};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::host) enum Operation {
    ActiveMask,
    FirstLane,
    Shuffle {
        mode: u8,
        segmented: bool,
    },
    IntegerReduction {
        op: u8,
        width: u8,
    },
    FloatReduction {
        op: u8,
        nanp: bool,
        fraction_width: u8,
    },
    /// The start of a `converge` block. The answer is the depth outside it.
    Enter,
    /// Its end. The value is that depth.
    Leave,
}

/// One lane's part in an operation.
#[derive(Clone, Copy)]
pub(in crate::host) struct Call {
    pub site: Site,
    pub operation: Operation,
    pub value: u32,
    pub control: u32,
    pub mask: u32,
    /// The answer if the lane is not in the mask.
    pub old: u32,
}

impl Call {
    /// The lanes whose presence decides the answer that `lane` gets.
    pub fn depends_on(&self, lane: usize) -> u32 {
        match self.operation {
            Operation::FirstLane => self.mask,
            _ if self.mask >> lane & 1 == 0 => 0,
            _ => self.mask,
        }
    }
}

#[inline(always)]
#[track_caller]
fn call<T: Bits>(name: &str, operation: Operation, value: T, control: u32, mask: u32, old: T) -> T {
    let (value, old) = (T::to_word(value) as u32, T::to_word(old) as u32);
    let call = Call {
        site: Location::caller(),
        operation,
        value,
        control,
        mask,
        old,
    };
    current::with(|current| current.call.set(Some(call)));
    T::from_word(current::suspend(name, Request::Subgroup).into())
}

#[inline(always)]
#[track_caller]
pub(crate) fn barrier(fenced: bool) {
    let site = Location::caller();
    current::with(|current| current.barrier.set(site));
    current::suspend("`workgroup_barrier`", Request::Barrier { fenced });
}

#[inline(always)]
#[track_caller]
pub(crate) fn converge<R>(body: impl FnOnce() -> R) -> R {
    let depth = call("`converge`", Operation::Enter, 0_u32, 0, u32::MAX, 0);
    let result = body();
    call("`converge`", Operation::Leave, depth, 0, u32::MAX, 0);
    result
}

#[inline(always)]
#[track_caller]
pub(crate) fn activemask() -> u32 {
    call("`activemask`", Operation::ActiveMask, 0, 0, u32::MAX, 0)
}

#[inline(always)]
#[track_caller]
pub(crate) fn redfirstidx(mask: u32) -> u32 {
    call("`redfirstidx`", Operation::FirstLane, 0, 0, mask, 0)
}

#[inline(always)]
#[track_caller]
pub(crate) fn shfl<T: Bits>(
    mode: i32,
    value: T,
    control: u32,
    mask: u32,
    old: T,
    segmented: bool,
) -> T {
    call(
        "`shfl`",
        Operation::Shuffle {
            mode: mode as u8,
            segmented,
        },
        value,
        control,
        mask,
        old,
    )
}

#[inline(always)]
#[track_caller]
pub(crate) fn ired<T: IntegerLanes>(op: i32, value: T, mask: u32, old: T) -> T {
    let operation = Operation::IntegerReduction {
        op: op as u8,
        width: T::WIDTH as u8,
    };
    call("`ired`", operation, value, 0, mask, old)
}

#[inline(always)]
#[track_caller]
pub(crate) fn fred<T: FloatLanes>(op: i32, value: T, mask: u32, old: T, nanp: bool) -> T {
    let fraction_width = T::Lane::FRACTION_WIDTH as u8;
    call(
        "`fred`",
        Operation::FloatReduction {
            op: op as u8,
            nanp,
            fraction_width,
        },
        value,
        0,
        mask,
        old,
    )
}

/// Gives each of the `active` lanes, which all wait at one operation, its answer.
pub(in crate::host) fn execute(calls: &[Call], active: u32, mut answer: impl FnMut(usize, u32)) {
    // The lanes nearly always have one mask, and so one reduction.
    let mut reduced = (0, 0);
    for lane in lanes(active) {
        let call = &calls[lane];
        let taking_part = call.mask & active;
        let mut once = |reduce: &dyn Fn(&mut dyn Iterator<Item = u32>) -> u32| {
            if reduced.0 != taking_part {
                reduced = (
                    taking_part,
                    reduce(&mut lanes(taking_part).map(|lane| calls[lane].value)),
                );
            }
            reduced.1
        };
        let word = match call.operation {
            Operation::ActiveMask | Operation::Enter | Operation::Leave => active,
            Operation::FirstLane => taking_part.trailing_zeros(),
            _ if taking_part >> lane & 1 == 0 => call.old,
            Operation::Shuffle { mode, segmented } => {
                let source = source_lane(mode.into(), segmented, lane as i32, call.control);
                calls[source
                    .filter(|source| taking_part >> source & 1 != 0)
                    .unwrap_or(lane)]
                .value
            }
            Operation::IntegerReduction { op, width } => {
                once(&|values| reduce_integers(op.into(), width, values))
            }
            Operation::FloatReduction {
                op,
                nanp,
                fraction_width,
            } => once(&|values| match u32::from(fraction_width) {
                F16::FRACTION_WIDTH => reduce_floats::<F16>(op.into(), nanp, values),
                Bf16::FRACTION_WIDTH => reduce_floats::<Bf16>(op.into(), nanp, values),
                _ => reduce_floats::<f32>(op.into(), nanp, values),
            }),
        };
        answer(lane, word);
    }
}

/// The lane that `lane` reads in a shuffle, unless that is past the clamp.
fn source_lane(mode: i32, segmented: bool, lane: i32, control: u32) -> Option<usize> {
    const LAST: i32 = LANES as i32 - 1;
    let field = |shift: u32| (control >> shift) as i32 & LAST;
    let (clamp, segment_bits) = match (segmented, mode) {
        (true, _) => (field(8), field(16)),
        (false, SHFL_UP) => (0, 0),
        (false, _) => (LAST, 0),
    };
    let in_segment = |position: i32| lane & segment_bits | position & !segment_bits;
    let source = match mode {
        SHFL_UP => lane - field(0),
        SHFL_DOWN => lane + field(0),
        SHFL_XOR => lane ^ field(0),
        _ => in_segment(field(0)),
    };
    let limit = in_segment(clamp);
    (if mode == SHFL_UP {
        source >= limit
    } else {
        source <= limit
    })
    .then_some(source as usize)
}

fn reduce_integers(op: i32, width: u8, values: impl Iterator<Item = u32>) -> u32 {
    // At the top of a word, 16-bit numbers add and compare as 32-bit ones do.
    let spare = 32 - width;
    let values = values.map(|value| value << spare);
    let result = match op {
        IRED_SUM => values.reduce(u32::wrapping_add),
        IRED_SMIN => values.min_by_key(|value| value.cast_signed()),
        IRED_SMAX => values.max_by_key(|value| value.cast_signed()),
        IRED_UMIN => values.min(),
        IRED_UMAX => values.max(),
        IRED_AND => values.reduce(|a, b| a & b),
        IRED_OR => values.reduce(|a, b| a | b),
        IRED_XOR => values.reduce(|a, b| a ^ b),
        _ => values.map(|value| value.cast_signed().unsigned_abs()).max(),
    };
    result.unwrap_or(0) >> spare
}

/// Reduces each `T` of a word. For a 16-bit scalar, the upper one is zero and is dropped later.
fn reduce_floats<T: Format>(op: i32, nanp: bool, values: impl Iterator<Item = u32>) -> u32 {
    let which = if op == FRED_MIN {
        Extreme::Least
    } else {
        Extreme::Greatest
    };
    let combine = |a: u32, b: u32| {
        (0..32).step_by(T::WIDTH as usize).fold(0, |word, shift| {
            let [a, b] = [a, b].map(|word| T::from_word((word >> shift).into()));
            let [a, b] = if op == FRED_ABSMAX {
                [a, b].map(scalar::abs)
            } else {
                [a, b]
            };
            word | (T::to_word(scalar::extreme(which, a, b, nanp)) as u32) << shift
        })
    };
    // Combining the first with itself gives even a lone lane its absolute value and a quiet NaN.
    values
        .fold(None, |so_far, value| {
            Some(combine(so_far.unwrap_or(value), value))
        })
        .unwrap_or(0)
}
