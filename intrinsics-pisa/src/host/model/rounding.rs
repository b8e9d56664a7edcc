//! Conversion between the formats, in each of the rounding modes.

use crate::types::format::Format;
use crate::{RD, RE, RNA, RU};

/// Bit patterns and exponents that follow from a format's widths.
pub(super) trait Layout: Format {
    const SIGN: u64 = 1 << (Self::WIDTH - 1);
    const FRACTION: u64 = (1 << Self::FRACTION_WIDTH) - 1;
    const INFINITE: u64 = Self::SIGN - 1 - Self::FRACTION;
    /// The positive quiet NaN without a payload.
    const QUIET_NAN: u64 = Self::INFINITE | 1 << (Self::FRACTION_WIDTH - 1);
    const BIAS: i32 = (Self::INFINITE >> (Self::FRACTION_WIDTH + 1)) as i32;
    /// The smallest positive value is two to this power.
    const LEAST_EXPONENT: i32 = 1 - Self::BIAS - Self::FRACTION_WIDTH as i32;
}

impl<T: Format> Layout for T {}

/// `value` in another format. A NaN becomes quiet, and keeps its sign and the top of its payload.
#[inline]
pub(super) const fn convert<From: Format, To: Format>(value: u64, round: i32) -> u64 {
    let negative = value & From::SIGN != 0;
    let fraction = value & From::FRACTION;
    let biased = ((value & From::INFINITE) >> From::FRACTION_WIDTH) as i32;
    if value & From::INFINITE == From::INFINITE {
        let sign = if negative { To::SIGN } else { 0 };
        let payload = fraction << (64 - From::FRACTION_WIDTH) >> (64 - To::FRACTION_WIDTH);
        sign | payload
            | if fraction == 0 {
                To::INFINITE
            } else {
                To::QUIET_NAN
            }
    } else if biased == 0 {
        encode::<To>(negative, fraction, From::LEAST_EXPONENT, round)
    } else {
        let significand = fraction | 1 << From::FRACTION_WIDTH;
        encode::<To>(
            negative,
            significand,
            From::LEAST_EXPONENT + biased - 1,
            round,
        )
    }
}

/// The pattern of `significand` times two to the `exponent`, rounded once.
#[inline]
pub(super) const fn encode<T: Format>(
    negative: bool,
    significand: u64,
    exponent: i32,
    round: i32,
) -> u64 {
    let sign = if negative { T::SIGN } else { 0 };
    if significand == 0 {
        return sign;
    }
    let top = exponent + significand.ilog2() as i32;
    if top > T::BIAS {
        let infinite = round == RE || round == RNA || rounds_outward(round, negative);
        return sign | (T::INFINITE - !infinite as u64);
    }

    // The weight of the result's last bit.
    let unit = match top - T::FRACTION_WIDTH as i32 {
        unit if unit < T::LEAST_EXPONENT => T::LEAST_EXPONENT,
        unit => unit,
    };
    // The bits that stay, and the rest as a fraction of 2^64.
    let (kept, rest) = match unit - exponent {
        dropped @ ..=0 => (significand << -dropped, 0),
        dropped @ 1..64 => (significand >> dropped, significand << (64 - dropped)),
        64 => (0, significand),
        _ => (0, 1),
    };
    const HALF: u64 = 1 << 63;
    let outward = match round {
        RE => rest > HALF - (kept & 1),
        RNA => rest >= HALF,
        _ => (rest != 0) & rounds_outward(round, negative),
    };
    // The leading bit, and a carry out of the fraction, both add to the exponent field.
    let field = ((unit - T::LEAST_EXPONENT) as u64) << T::FRACTION_WIDTH;
    sign | (field + kept + outward as u64)
}

/// Whether a directed mode takes an inexact value of this sign away from zero.
#[inline(always)]
pub(super) const fn rounds_outward(round: i32, negative: bool) -> bool {
    (round == RU) & !negative | (round == RD) & negative
}
