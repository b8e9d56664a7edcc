//! Operands that a reader can follow, and that show what an instruction does.

use super::shapes::WORD;
use super::view::{Notation, View, encode};
use crate::model::{Intrinsic, Lane, Values};
use crate::semantics::IntegerType;
use crate::verify::random::Random;
use crate::verify::variants;

/// What the lanes of an operand are like.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Flavour {
    Mixed,
    /// The same, with the ends of the range among them.
    Extreme,
    Large,
    /// Like shifts and indices.
    Small,
    /// Each lane's distance in bytes from the first, shuffled.
    Offsets,
    /// The same, from this address.
    Addresses(u64),
}

/// One attempt at an example.
pub(super) struct Recipe {
    /// One for each operand that is numbers.
    pub flavours: Vec<Flavour>,
    pub seed: u64,
}

/// For `count` operands that are numbers, the likeliest to show something first.
///
/// With `places`, one of them may say where in memory to go, in that flavour.
pub(super) fn recipes(count: usize, places: Option<Flavour>) -> Vec<Recipe> {
    use Flavour::*;
    let with_one = |index: usize, flavour| {
        let flavours = (0..count).map(|it| if it == index { flavour } else { Mixed });
        (flavours.collect(), 0)
    };
    let mut all = Vec::new();
    if let Some(flavour) = places {
        all.extend((0..count).map(|index| with_one(index, flavour)));
    } else if count > 1 {
        all.push(with_one(count - 1, Small));
    }
    let alike = [
        (Mixed, 0),
        (Large, 0),
        (Extreme, 0),
        (Large, 1),
        (Small, 1),
        (Offsets, 1),
    ];
    all.extend(alike.map(|(flavour, seed)| (vec![flavour; count], seed)));
    let recipes = all.into_iter();
    Vec::from_iter(recipes.map(|(flavours, seed)| Recipe { flavours, seed }))
}

/// A value for each immediate, as near to the liked ones as the rules allow.
pub(super) fn immediates(intrinsic: &Intrinsic) -> Option<Vec<i64>> {
    let all = intrinsic.signature.immediates().enumerate();
    let liked = Vec::from_iter(all.map(|(before, (_, it))| liked(&it.values, before)));
    if intrinsic.allows(&liked, WORD) {
        return Some(liked);
    }
    let tried = variants::of(intrinsic, 0).into_iter();
    let tried = tried.map(|it| Vec::from_iter(it.iter().map(|setting| setting.wide)));
    let distance =
        |values: &Vec<i64>| -> u64 { values.iter().zip(&liked).map(|(a, &b)| a.abs_diff(b)).sum() };
    tried
        .filter(|it| intrinsic.allows(it, WORD))
        .min_by_key(distance)
}

/// A small legal value that does something. `before` immediates come before it.
fn liked(values: &Values, before: usize) -> i64 {
    const LIKED: [[i64; 6]; 2] = [[3, 2, 1, 4, 8, 16], [4, 2, 1, 3, 8, 16]];
    let liked = LIKED[before % 2]
        .into_iter()
        .find(|&it| values.contains(it));
    match values {
        Values::Flag { .. } => 1,
        Values::Enumeration { choices, .. } if !choices.is_empty() => choices[0].value.into(),
        _ => liked.unwrap_or(values.ends().1),
    }
}

/// The bytes of the operand at `position`.
pub(super) fn bytes(view: &View, flavour: Flavour, seed: u64, position: usize) -> Vec<u8> {
    const FLOATS: [f64; 13] = [
        1.5, 2.25, -0.75, 10.0, 0.1, -3.5, 100.0, 0.5, 7.0, -12.5, 2.5, 0.3, 42.0,
    ];
    let (mut own, mut shared) = (
        Random::new(seed, &position.to_string()),
        Random::new(seed, ""),
    );
    let (count, size) = (view.count(), view.lane_bytes());
    let mut bytes = Vec::with_capacity(view.bytes);
    for index in 0..count {
        // Some lanes are the same in every operand, for comparisons to find.
        let is_shared = index % 8 == 3;
        let random = if is_shared { &mut shared } else { &mut own };
        let bits = match (view.notation, view.lane) {
            // Whole words are on or off, so that lanes of any usual width are.
            (Notation::Mask, _) if (index * size / 4 + position) % 3 == 1 => 0,
            (Notation::Mask, _) => u128::MAX,
            (Notation::Binary, _) if seed == 0 => u128::MAX / 0xffff * 0xf0ff,
            (Notation::Binary, _) => u128::MAX / 0xff * 0x0f,
            (Notation::Truth, _) => (index as u128 + u128::from(seed) + 1) % 2,
            (Notation::Address, _) | (_, Lane::Bool) => 0,
            (_, Lane::Float(format)) => {
                let first = if is_shared {
                    0
                } else {
                    position + 3 * seed as usize
                };
                let step = if is_shared { 1 } else { 1 + position % 5 };
                encode(FLOATS[(first + index * step) % FLOATS.len()], format).into()
            }
            _ if flavour == Flavour::Offsets => offset(index, count, size),
            _ if let Flavour::Addresses(first) = flavour => {
                u128::from(first) + offset(index, count, size)
            }
            (_, Lane::Integer(ty)) => {
                // With the first seed, the first two lanes are positive.
                let may_be_negative = flavour != Flavour::Small && (index > 1 || seed > 0);
                let is_negative = ty.signed && may_be_negative && random.below(2) == 0;
                match (flavour, index % 8) {
                    (Flavour::Extreme, 0) if ty.signed => 1 << (ty.bits - 1),
                    (Flavour::Extreme, 0 | 1) => greatest(ty),
                    _ if is_negative => magnitude(ty, flavour, index, random).wrapping_neg(),
                    _ => magnitude(ty, flavour, index, random),
                }
            }
        };
        bytes.extend_from_slice(&bits.to_le_bytes()[..size]);
    }
    bytes
}

/// Of one of `count` lanes that have `size` bytes.
fn offset(index: usize, count: usize, size: usize) -> u128 {
    const ALONE: u128 = 16;
    match count {
        1 => ALONE,
        _ => ((5 * index + 3) % count * size) as u128,
    }
}

fn greatest(ty: IntegerType) -> u128 {
    u128::MAX >> (u128::BITS - ty.bits + u32::from(ty.signed))
}

/// It has at most two digits that are not zero, unless it is short.
fn magnitude(ty: IntegerType, flavour: Flavour, index: usize, random: &mut Random) -> u128 {
    let percent = u128::from(55 + random.below(41));
    let share = |whole: u128| whole / 100 * percent + whole % 100 * percent / 100;
    let value = match (flavour, index % 4) {
        (Flavour::Large, _) => share(greatest(ty)),
        (Flavour::Small, _) | (_, 2) => 2 + u128::from(random.below(6)),
        (_, 1) => share(greatest(ty)),
        _ => share(2 << (ty.bits / 2)),
    };
    let unit = 10_u128.pow(value.ilog10().saturating_sub(1));
    if value < 1000 {
        value
    } else {
        value / unit * unit
    }
}
