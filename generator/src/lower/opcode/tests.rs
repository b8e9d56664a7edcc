//! The check against brute force, which lists every instruction of every opcode.

use std::collections::BTreeSet;
use std::sync::Arc;

use proptest::prelude::*;
use proptest::test_runner::{RngSeed, TestRng};

use super::pattern::Pattern;
use super::search::shared_word;
use super::sieve::clashes;
use crate::model::{Choice, Field, Range, SlotId, Values, low_bits};

#[derive(Debug)]
struct Opcode {
    fixed: u64,
    fields: Vec<Field>,
    /// By slot. The slot after them is a register.
    immediates: Vec<Values>,
}

impl Opcode {
    fn pattern(&self) -> Pattern {
        Pattern::new(
            self.fixed,
            &self.fields,
            (0..).map(SlotId).zip(&self.immediates),
        )
    }

    fn words(&self) -> BTreeSet<u64> {
        let mut words = BTreeSet::from([self.fixed]);
        for slot in 0..=self.immediates.len() {
            let fields = || self.fields.iter().filter(|field| field.slot.0 == slot);
            let values: Vec<i64> = match self.immediates.get(slot) {
                Some(values) => values.iter().collect(),
                None => (0..1 << fields().count()).collect(),
            };
            let placed = values
                .iter()
                .map(|&value| fields().fold(0, |word, it| word | it.place(value)));
            words = placed
                .flat_map(|part| words.iter().map(move |word| word | part))
                .collect();
        }
        words
    }
}

fn range(min: i64, step: i64, count: i64) -> Values {
    Values::Range(Range {
        min,
        max: min + step * (count - 1),
        step: if count == 1 { 1 } else { step },
        signed: min < 0,
    })
}

fn field(slot: usize, low: u32, width: u32, from: u32) -> Field {
    Field {
        slot: SlotId(slot),
        low,
        width,
        from,
    }
}

/// Values that `width` bits can hold, but for a scale or an offset.
fn random_values(rng: &mut TestRng, width: u32, steps: &[i64]) -> Values {
    let size = 1_i64 << width;
    let lowest = [0, 0, -size / 2, -size, size][rng.random_range(0..5)];
    let scale = [1, 1, 1, 4][rng.random_range(0..4)];
    if rng.random_ratio(1, 4) {
        let choices = (0..rng.random_range(1..6)).map(|_| Choice {
            name: String::new(),
            value: ((lowest + rng.random_range(0..size)) * scale) as i32,
            summary: String::new(),
            text: String::new(),
        });
        return Values::Enumeration {
            numbers: None,
            name: String::new(),
            choices: choices.map(Arc::new).collect(),
        };
    }
    let (start, step) = (
        rng.random_range(0..size),
        steps[rng.random_range(0..steps.len())],
    );
    let most = (size - 1 - start) / step + 1;
    let count = rng
        .random_range(1..=most)
        .min([3, 12, most][rng.random_range(0..3)]);
    range((lowest + start) * scale, step * scale, count)
}

/// Its immediates have these `widths`, in fields that are scattered, repeated and out of order if it `is_wild`.
fn random_opcode(
    rng: &mut TestRng,
    width: u32,
    widths: &[u32],
    steps: &[i64],
    is_wild: bool,
) -> Opcode {
    let mut free: Vec<u32> = (0..width).rev().collect();
    let mut take = |rng: &mut TestRng| {
        let last = free.len().checked_sub(1)?;
        Some(free.remove(if is_wild {
            rng.random_range(0..=last)
        } else {
            last
        }))
    };
    let immediates: Vec<_> = widths
        .iter()
        .map(|&width| random_values(rng, width, steps))
        .collect();
    let mut fields = Vec::new();
    for (slot, (values, &width)) in immediates.iter().zip(widths).enumerate() {
        let needed = values.significant_bits();
        let whole = low_bits(width) << (u64::BITS - needed.leading_zeros()).saturating_sub(width);
        let bits = if is_wild { needed } else { whole };
        assert_eq!(needed & !bits, 0, "{values:?}");
        for from in (0..32).filter(|from| bits >> from & 1 == 1) {
            fields.extend(take(rng).map(|low| field(slot, low, 1, from)));
        }
    }
    let (mut fixed, mut register_bits) = (0, 0);
    while let Some(low) = take(rng) {
        match rng.random_range(0..8) {
            0 if is_wild => fields.push(field(
                rng.random_range(0..widths.len()),
                low,
                1,
                rng.random_range(0..12),
            )),
            1 => {
                fields.push(field(widths.len(), low, 1, register_bits));
                register_bits += 1;
            }
            2 | 3 => fixed |= 1 << low,
            _ => {}
        }
    }
    Opcode {
        fixed,
        fields,
        immediates,
    }
}

fn assert_as_brute_force(opcodes: &[Opcode]) {
    let words: Vec<_> = opcodes.iter().map(Opcode::words).collect();
    let patterns: Vec<_> = opcodes.iter().map(Opcode::pattern).collect();
    for (later, clash) in clashes(&patterns).into_iter().enumerate() {
        let first = (0..later).find(|&first| !words[first].is_disjoint(&words[later]));
        assert_eq!(clash.map(|it| it.first), first, "{:?}", opcodes[later]);
        if let Some(clash) = clash {
            assert!(words[clash.first].contains(&clash.word) && words[later].contains(&clash.word));
        }
    }
}

fn rngs() -> impl Strategy<Value = TestRng> {
    Just(()).prop_perturb(|(), rng| rng)
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 64,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn pairs_meet_as_brute_force_says(mut rng in rngs()) {
        let layouts: [&[u32]; 5] = [&[9], &[7], &[4, 5], &[5, 3], &[3, 3, 3]];
        for _ in 0..200 {
            let pair = [(); 2].map(|()| {
                let (widths, is_wild) = (layouts[rng.random_range(0..layouts.len())], rng.random());
                random_opcode(&mut rng, 10, widths, &[1, 1, 2, 3, 5, 6, 7], is_wild)
            });
            assert_as_brute_force(&pair);
        }
    }

    #[test]
    fn sets_clash_as_brute_force_says(mut rng in rngs()) {
        let layouts: [&[u32]; 4] = [&[12], &[11], &[6, 6], &[4, 8]];
        let steps: [&[i64]; 4] = [&[1], &[101], &[1, 45, 90, 135], &[7, 97, 211, 307, 401]];
        let steps = steps[rng.random_range(0..steps.len())];
        let usual = rng.random_range(0..layouts.len());
        let (width, oddness) = (rng.random_range(12..15), rng.random_range(0..4));
        let opcodes: Vec<_> = (0..200).map(|_| {
            let is_odd = rng.random_ratio(oddness, 8);
            let widths = layouts[if is_odd { rng.random_range(0..layouts.len()) } else { usual }];
            let is_wild = is_odd && rng.random();
            random_opcode(&mut rng, width, widths, steps, is_wild)
        }).collect();
        assert_as_brute_force(&opcodes);
    }
}

#[test]
fn ranges_too_large_to_list_are_exact() {
    let pattern = |fields, values| {
        Opcode {
            fixed: 0,
            fields,
            immediates: vec![values],
        }
        .pattern()
    };
    let straight = |values| pattern(vec![field(0, 0, 32, 0)], values);
    let swapped = |values| pattern(vec![field(0, 16, 16, 0), field(0, 0, 16, 16)], values);
    let many = 1 << 30;

    let low = straight(range(0, 1, many + 5));
    assert_eq!(shared_word(&low, &straight(range(many + 5, 1, many))), None);
    assert_eq!(
        shared_word(&low, &straight(range(many + 4, 1, many))),
        Some(many as u64 + 4)
    );
    assert_eq!(shared_word(&low, &straight(range(-many, 1, many))), None);

    // Swapping halves keeps the remainder by 3, since 65,536 leaves 1.
    let thirds = straight(range(1, 3, many));
    assert_eq!(shared_word(&thirds, &swapped(range(2, 3, many))), None);
    assert_eq!(shared_word(&thirds, &swapped(range(1, 3, many))), Some(1));

    let sparse = straight(range(65_521, 65_521, 65_519));
    assert_eq!(
        shared_word(&sparse, &straight(range(65_519, 65_519, 65_520))),
        None
    );
    assert_eq!(
        shared_word(&sparse, &straight(range(65_519, 65_519, 65_521))),
        Some(65_519 * 65_521)
    );
}
