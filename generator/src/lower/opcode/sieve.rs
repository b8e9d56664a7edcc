//! Finds the opcodes that clash without comparing every pair.
//!
//! A bit, a range's ends, a remainder or a field's values split the opcodes into groups that cannot meet, and
//! so on within each group. Only what nothing splits is compared in pairs.

use std::cmp::Reverse;
use std::ops::RangeInclusive;

use rustc_hash::{FxHashMap, FxHashSet};

use super::pattern::Pattern;
use super::progression::{Progression, gcd};
use super::search::shared_word;
use super::window::{Window, bits_of};

/// Looking for a split costs about as much as comparing each opcode with this many others.
const SPLIT_COST: usize = 2;
/// The windows that are tried for one split.
const MOST_WINDOWS: usize = 4;
/// The values of one opcode that are looked up one by one.
const MOST_SETTINGS: usize = 1024;

#[derive(Clone, Copy)]
pub struct Clash {
    /// The earliest pattern that it meets.
    pub first: usize,
    pub word: u64,
}

/// For each pattern, its clash with an earlier one.
pub fn clashes(patterns: &[Pattern]) -> Vec<Option<Clash>> {
    let mut clashes = vec![None; patterns.len()];
    let all: Vec<usize> = (0..patterns.len()).collect();
    let mut pending = vec![Pairs {
        patterns,
        sides: [all.clone(), all],
    }];
    while let Some(pairs) = pending.pop() {
        match pairs.split() {
            Some(parts) => pending.extend(parts),
            None => pairs.compare(&mut clashes),
        }
    }
    clashes
}

/// Each pattern of the first side, with each later one of the second.
struct Pairs<'a> {
    patterns: &'a [Pattern],
    /// Ascending indices.
    sides: [Vec<usize>; 2],
}

/// Something about each pattern of each side.
type Each<T> = [Vec<T>; 2];

/// Patterns cannot meet if the span of one lies below `at` and that of the other does not reach below it.
#[derive(Default)]
struct Cut {
    spans: Each<RangeInclusive<u64>>,
    at: u64,
    /// The number of such pairs.
    parted: usize,
}

impl Pairs<'_> {
    fn compare(&self, clashes: &mut [Option<Clash>]) {
        for &later in &self.sides[1] {
            let end = clashes[later].map_or(later, |clash| clash.first);
            let mut earlier = self.sides[0].iter().take_while(|&&first| first < end);
            let clash = earlier.find_map(|&first| {
                let word = shared_word(&self.patterns[first], &self.patterns[later])?;
                Some(Clash { first, word })
            });
            clashes[later] = clash.or(clashes[later]);
        }
    }

    fn each<T>(&self, measure: impl Fn(&Pattern) -> T) -> Each<T> {
        self.sides.each_ref().map(|side| {
            side.iter()
                .map(|&index| measure(&self.patterns[index]))
                .collect()
        })
    }

    /// The pairs of those patterns whose measure passes their side's test.
    fn select<T>(&self, measures: &Each<T>, tests: [&dyn Fn(&T) -> bool; 2]) -> Self {
        let sides = [0, 1].map(|side| {
            let measured = self.sides[side].iter().zip(&measures[side]);
            measured
                .filter(|(_, measure)| tests[side](measure))
                .map(|(&index, _)| index)
                .collect()
        });
        Self { sides, ..*self }
    }

    fn count(&self) -> usize {
        self.sides[0].len().saturating_mul(self.sides[1].len())
    }

    /// Fewer pairs, among which are all that clash.
    fn split(&self) -> Option<Vec<Self>> {
        let cost = SPLIT_COST * (self.sides[0].len() + self.sides[1].len());
        if self.count() <= 2 * cost {
            return None;
        }
        let mut best = self.cut_at_bit();
        // An even split parts half of the pairs.
        if best.parted < self.count() / 4 {
            let windows = self.windows();
            let cuts = windows.iter().flat_map(|window| self.cuts_in(window));
            best = cuts.chain([best]).max_by_key(|cut| cut.parted)?;
            if best.parted < self.count() / 8
                && let Some(parts) = windows
                    .iter()
                    .find_map(|window| self.split_by_setting(window.mask))
            {
                return Some(parts);
            }
        }
        let is_below = |span: &RangeInclusive<u64>| *span.end() < best.at;
        let is_above = |span: &RangeInclusive<u64>| *span.start() >= best.at;
        (best.parted >= cost).then(|| {
            vec![
                self.select(&best.spans, [&is_below, &|span| !is_above(span)]),
                self.select(&best.spans, [&is_above, &|span| !is_below(span)]),
                self.select(
                    &best.spans,
                    [&|span| !is_below(span) && !is_above(span), &|_| true],
                ),
            ]
        })
    }

    fn cut_at_bit(&self) -> Cut {
        let settings = self.each(|it| [it.known & !it.fixed, it.fixed]);
        let anywhere = |value: usize| settings.iter().flatten().fold(0, |all, it| all | it[value]);
        let disputed = anywhere(0) & anywhere(1);
        let mut counts = [[[0_usize; 2]; 2]; 64];
        for (side, settings) in settings.iter().enumerate() {
            for (value, bits) in settings.iter().flat_map(|it| it.iter().enumerate()) {
                bits_of(bits & disputed).for_each(|bit| counts[bit][side][value] += 1);
            }
        }
        let parted = |bit: usize| crossed(counts[bit]);
        bits_of(disputed)
            .max_by_key(|&bit| parted(bit))
            .map_or_else(Cut::default, |bit| Cut {
                spans: self.each(|it| it.fixed >> bit & 1..=(it.fixed | !it.known) >> bit & 1),
                at: 1,
                parted: parted(bit),
            })
    }

    /// Those of the operands that differ most from pattern to pattern.
    fn windows(&self) -> Vec<&Window> {
        let mut hulls: FxHashMap<&Window, FxHashSet<_>> = FxHashMap::default();
        for pattern in self
            .sides
            .iter()
            .flatten()
            .map(|&index| &self.patterns[index])
        {
            for operand in &pattern.operands {
                hulls
                    .entry(&operand.window)
                    .or_default()
                    .insert((operand.hull, &operand.listed));
            }
        }
        let mut ranked: Vec<_> = hulls
            .into_iter()
            .map(|(window, hulls)| (Reverse(hulls.len()), window))
            .collect();
        ranked.sort_unstable();
        ranked
            .into_iter()
            .take(MOST_WINDOWS)
            .map(|(_, window)| window)
            .collect()
    }

    /// The best cut between ranges' ends, and between their remainders by the likeliest divisors.
    fn cuts_in(&self, window: &Window) -> Vec<Cut> {
        let hulls = self.each(|pattern| pattern.hull(window));
        let cut_by = |span: &dyn Fn(&Progression) -> RangeInclusive<u64>| {
            Cut::best(hulls.each_ref().map(|side| side.iter().map(span).collect()))
        };
        let mut steps: Vec<u64> = hulls
            .iter()
            .flatten()
            .map(|hull| hull.step)
            .filter(|&step| step > 1)
            .collect();
        steps.sort_unstable();
        let mut divisors = vec![steps.iter().fold(0, |all, &step| gcd(step, all))];
        divisors.extend(steps.get(steps.len() / 2));
        divisors.dedup();
        let by_remainder = divisors
            .into_iter()
            .filter(|&divisor| divisor > 1)
            .map(|divisor| {
                cut_by(&|hull| match hull.step % divisor {
                    0 => hull.min % divisor..=hull.min % divisor,
                    _ => 0..=divisor,
                })
            });
        by_remainder
            .chain([cut_by(&|hull| hull.min..=hull.max)])
            .collect()
    }

    /// A group for each setting of the bits under `mask`, for values that follow no rule.
    fn split_by_setting(&self, mask: u64) -> Option<Vec<Self>> {
        let most = MOST_SETTINGS.min(self.sides[0].len().min(self.sides[1].len()) / 4);
        let settings = self.each(|pattern| pattern.settings(mask, most));
        let mut entries = Vec::new();
        for (side, settings) in settings.iter().enumerate() {
            for (&index, settings) in self.sides[side].iter().zip(settings) {
                entries.extend(
                    settings
                        .iter()
                        .flatten()
                        .map(|&setting| (setting, side, index)),
                );
            }
        }
        entries.sort_unstable();
        let groups = entries.chunk_by(|a, b| a.0 == b.0).filter_map(|group| {
            let (earlier, later) = group.split_at(group.partition_point(|&(_, side, _)| side == 0));
            let indices =
                |entries: &[(u64, usize, usize)]| entries.iter().map(|entry| entry.2).collect();
            (earlier.first()?.2 < later.last()?.2).then(|| Self {
                sides: [earlier, later].map(indices),
                ..*self
            })
        });
        let unlisted = [
            self.select(&settings, [&Option::is_none, &|_| true]),
            self.select(&settings, [&Option::is_some, &Option::is_none]),
        ];
        let parts: Vec<Self> = groups.chain(unlisted).collect();
        let left = parts
            .iter()
            .map(Self::count)
            .fold(entries.len(), usize::saturating_add);
        (left < self.count() / 8 * 7).then_some(parts)
    }
}

impl Cut {
    fn best(spans: Each<RangeInclusive<u64>>) -> Self {
        const BELOW: usize = 0;
        const ABOVE: usize = 1;
        // As the cut rises, each span stops being above it and then comes to be below it.
        let mut changes = Vec::new();
        for (side, spans) in spans.iter().enumerate() {
            changes.extend(
                spans
                    .iter()
                    .flat_map(|it| [(it.start() + 1, side, ABOVE), (it.end() + 1, side, BELOW)]),
            );
        }
        changes.sort_unstable_by_key(|change| change.0);
        let mut counts = spans.each_ref().map(|side| [0, side.len()]);
        let mut best = Self {
            spans,
            ..Self::default()
        };
        for changes in changes.chunk_by(|a, b| a.0 == b.0) {
            for &(_, side, place) in changes {
                match place {
                    BELOW => counts[side][BELOW] += 1,
                    _ => counts[side][ABOVE] -= 1,
                }
            }
            if crossed(counts) > best.parted {
                (best.at, best.parted) = (changes[0].0, crossed(counts));
            }
        }
        best
    }
}

/// The pairs across a cut, from the number of each side's patterns below and above it.
fn crossed([one, other]: [[usize; 2]; 2]) -> usize {
    one[0]
        .saturating_mul(other[1])
        .saturating_add(one[1].saturating_mul(other[0]))
}
