//! Operands on which arithmetic tends to go wrong.

use intrinsics_harness::Random;

use crate::case::Type;

/// `count` lists of operands. They come near `landmarks`, the numbers that the text mentions.
pub fn operands(
    types: &[Type],
    landmarks: &[i128],
    count: usize,
    random: &mut Random,
) -> Vec<Vec<u128>> {
    let list = |round: usize| {
        let mut list: Vec<u128> = Vec::new();
        for (position, &of) in types.iter().enumerate() {
            // A pointer's edges are those of either machine.
            let bits = of.bits(*random.pick(&[32, 64]));
            let value = if round < 25 && position < 2 && matches!(of, Type::Int(_)) {
                edges(bits)[round / [1, 5][position] % 5]
            } else if position > 0 && random.one_in(6) {
                near(*random.pick(&list), random)
            } else if random.one_in(3) && !matches!(of, Type::Int(_)) || random.one_in(8) {
                packed(landmarks, random)
            } else {
                number(bits, landmarks, random)
            };
            list.push(if of == Type::Bool { value & 1 } else { value });
        }
        list
    };
    (0..count).map(list).collect()
}

fn edges(bits: u32) -> [u128; 5] {
    let sign = 1 << (bits - 1);
    [0, 1, u128::MAX, sign, sign - 1]
}

fn near(value: u128, random: &mut Random) -> u128 {
    value.wrapping_add_signed(random.range(-1..=1).into())
}

fn number(bits: u32, landmarks: &[i128], random: &mut Random) -> u128 {
    let any = u128::from(random.u64()) << 64 | u128::from(random.u64());
    match random.below(8) {
        0 => *random.pick(&edges(bits)),
        1 => near(1 << random.below(bits as usize), random),
        2 => near(u128::MAX << random.below(bits as usize), random),
        3 => i128::from(random.range(-8..=70)).cast_unsigned(),
        4 | 5 if !landmarks.is_empty() => near(random.pick(landmarks).cast_unsigned(), random),
        _ => any,
    }
}

/// Lanes of one width, each such a number.
fn packed(landmarks: &[i128], random: &mut Random) -> u128 {
    let bits = *random.pick(&[8, 16, 32, 64]);
    (0..128 / bits).fold(0, |lanes, _| {
        lanes << bits | number(bits, landmarks, random) & u128::MAX >> (128 - bits)
    })
}
