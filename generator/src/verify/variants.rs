//! The values of the immediates for which a lowering is compiled. A variant has one for each.

use std::collections::BTreeSet;

use super::random::Random;
use crate::combinations::product;
use crate::model::{Intrinsic, Range, Values, WORDS};

/// An immediate with no more values than this takes them all.
const SMALL: i64 = 256;
/// Up to so many, every combination is compiled.
const MOST_COMBINATIONS: usize = 1024;
const RANDOM_VALUES: usize = 8;

/// An immediate's value, which a rule may make depend on the width of `usize`.
#[derive(Clone, Copy)]
pub(crate) struct Setting {
    pub narrow: i64,
    pub wide: i64,
}

impl Setting {
    /// A constant of C, in which `spell` writes each number.
    pub fn in_c(self, spell: impl Fn(i64) -> String) -> String {
        match self.narrow == self.wide {
            true => spell(self.wide),
            false => format!(
                "(sizeof(void *) == 8 ? {} : {})",
                spell(self.wide),
                spell(self.narrow)
            ),
        }
    }
}

/// Whether the rules allow any that is tried. If so, every seed has some.
pub(super) fn exist(intrinsic: &Intrinsic) -> bool {
    !allowed(intrinsic, 0).is_empty()
}

/// With no immediates, there is one variant.
pub(crate) fn of(intrinsic: &Intrinsic, seed: u64) -> Vec<Vec<Setting>> {
    let own = Some(allowed(intrinsic, seed)).filter(|it| !it.is_empty());
    own.unwrap_or_else(|| allowed(intrinsic, 0))
}

fn allowed(intrinsic: &Intrinsic, seed: u64) -> Vec<Vec<Setting>> {
    let all = whatever_the_rules(intrinsic, seed);
    let [narrow, wide] =
        WORDS.map(|word| Vec::from_iter(all.iter().filter(|it| intrinsic.allows(it, word))));
    let (narrow, wide) = (
        if narrow.is_empty() { &wide } else { &narrow },
        if wide.is_empty() { &narrow } else { &wide },
    );
    // The shorter list repeats.
    let pairs = narrow.iter().cycle().zip(wide.iter().cycle());
    let variants = pairs
        .take(narrow.len().max(wide.len()))
        .map(|(narrow, wide)| {
            Vec::from_iter(
                narrow
                    .iter()
                    .zip(*wide)
                    .map(|(&narrow, &wide)| Setting { narrow, wide }),
            )
        });
    variants.collect()
}

fn whatever_the_rules(intrinsic: &Intrinsic, seed: u64) -> Vec<Vec<i64>> {
    let mut random = Random::new(seed, &intrinsic.name);
    let constants = intrinsic
        .semantics
        .iter()
        .flat_map(|it| &it.mentions.constants);
    let constants = Vec::from_iter(constants.filter_map(|&it| i64::try_from(it).ok()));
    let immediates = || intrinsic.signature.immediates().map(|(_, it)| &it.values);
    let lists = Vec::from_iter(immediates().map(|values| match values {
        Values::Range(range) if range.count() > SMALL => {
            let candidates = candidates(*range, &constants, &mut random);
            Vec::from_iter(BTreeSet::from_iter(
                candidates.filter(|&it| values.contains(it)),
            ))
        }
        _ => values.iter().collect(),
    }));
    if let Some(all) = combinations(&lists) {
        return all;
    }

    let narrowed = |keep: &dyn Fn(&[i64], i64) -> bool| {
        let narrow =
            |list: &Vec<i64>| Vec::from_iter(list.iter().copied().filter(|&it| keep(list, it)));
        combinations(&Vec::from_iter(lists.iter().map(narrow)))
    };
    let is_end = |list: &[i64], value| [list.first(), list.last()].contains(&Some(&value));
    let notable = narrowed(&|list, it| is_end(list, it) || constants.contains(&it));
    let mut variants =
        BTreeSet::from_iter(notable.or_else(|| narrowed(&is_end)).unwrap_or_default());
    // Each value of each, with the others at their lowest, at their highest and at random.
    for (index, list) in lists.iter().enumerate() {
        for &value in list {
            for place in [Some(0), Some(usize::MAX), None] {
                let mut variant = Vec::from_iter(lists.iter().map(|list| {
                    let place = place.unwrap_or_else(|| random.below(list.len() as u64) as usize);
                    list[place.min(list.len() - 1)]
                }));
                variant[index] = value;
                variants.insert(variant);
            }
        }
    }
    Vec::from_iter(variants)
}

fn combinations(lists: &[Vec<i64>]) -> Option<Vec<Vec<i64>>> {
    let count = lists.iter().map(Vec::len).fold(1, usize::saturating_mul);
    (count <= MOST_COMBINATIONS).then(|| product(lists.iter().cloned()))
}

/// Some may be illegal. Each bit is set alone, so that a misplaced field of an encoding shows.
fn candidates(range: Range, constants: &[i64], random: &mut Random) -> impl Iterator<Item = i64> {
    let Range { min, max, step, .. } = range;
    let centres = [min, max, 0]
        .into_iter()
        .chain(constants.iter().flat_map(|&it| [it, it.saturating_neg()]));
    let around =
        centres.flat_map(move |it| [-step, -1, 0, 1, step].map(|by| it.saturating_add(by)));
    let origin = if min % step == 0 && (min..=max).contains(&0) {
        0
    } else {
        min
    };
    let bits = (0..32).flat_map(move |bit| {
        [
            1 << bit,
            origin.saturating_add(step.saturating_mul(1 << bit)),
        ]
    });
    let drawn =
        (0..RANDOM_VALUES).map(move |_| min + step * random.below(range.count() as u64) as i64);
    around.chain(bits).chain(drawn)
}
