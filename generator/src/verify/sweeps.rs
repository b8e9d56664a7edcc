//! Which combinations of values a check tries before its random inputs.

use std::collections::BTreeSet;

use super::interface::{Input, Interface};
use super::values::{Tier, View};

/// Operands that have no more combinations than this take them all.
const MOST_EXHAUSTIVE: u64 = 1 << 16;
/// The most inputs of a sweep over operands. One that refines it gets a quarter.
const BUDGET: u64 = 1 << 15;
/// Past this width an input is slow, and the budget is a quarter.
const WIDE_BITS: u32 = 256;
/// More dials than this are not paired, and more lanes get no dial each.
pub(super) const MOST_PAIRED: usize = 8;

/// Values of a lane.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct List {
    pub view: View,
    /// `None` is all that the lane can hold.
    pub values: Option<BTreeSet<u128>>,
}

impl List {
    pub fn new(view: View, tier: Tier, constants: &BTreeSet<i128>) -> Self {
        let values = Some(view.values(tier, constants));
        Self { view, values }
    }

    /// For each view of `input`, each value in all its lanes.
    fn repeated(input: &Input, tier: Tier, constants: &BTreeSet<i128>) -> Self {
        let whole = View::integer(input.views.iter().map(|it| it.bits).max().unwrap_or(1));
        let values = input.views.iter().flat_map(|view| {
            let ones = whole.mask() / view.mask();
            view.values(tier, constants)
                .into_iter()
                .map(move |it| it * ones)
        });
        Self {
            view: whole,
            values: Some(values.collect()),
        }
    }

    pub fn count(&self) -> u64 {
        (self.values.as_ref()).map_or_else(|| 1 << self.view.bits, |it| it.len() as u64)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Place {
    /// All lanes have one value.
    Every,
    /// Each lane is further along the list than the last, and still meets every combination.
    Staggered,
    /// The lane that starts at this bit.
    At(u32),
}

/// It turns lanes of one input through a list.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct Dial {
    pub input: usize,
    pub place: Place,
    pub list: List,
}

/// Every combination of some dials. An input that has no dial is random.
#[derive(PartialEq, Eq)]
pub(super) struct Sweep {
    pub dials: Vec<Dial>,
    /// Otherwise each combination gets a random variant.
    pub takes_every_variant: bool,
}

struct Planner {
    sweeps: Vec<Sweep>,
    variants: u64,
}

pub(super) fn of(interface: &Interface, variants: usize) -> Vec<Sweep> {
    let constants = &interface.semantics.mentions.constants;
    let inputs = || (interface.inputs.iter().enumerate()).filter(|(_, it)| it.pointer.is_none());
    let dial = |input, place, list| Dial { input, place, list };
    let mut planner = Planner {
        sweeps: Vec::new(),
        variants: variants as u64,
    };

    if inputs().all(|(_, it)| it.bits <= 16 && it.bits.is_power_of_two()) {
        let all = |bits| List {
            view: View::integer(bits),
            values: None,
        };
        let dials = inputs().map(|(index, it)| dial(index, Place::Every, all(it.bits)));
        if planner.add(dials.collect(), true, MOST_EXHAUSTIVE) {
            return planner.sweeps;
        }
    }

    let budget = if interface.widest() > WIDE_BITS {
        BUDGET / 4
    } else {
        BUDGET
    };
    let whole = |tier| {
        let dials = inputs()
            .map(|(index, it)| dial(index, Place::Every, List::repeated(it, tier, constants)));
        Vec::from_iter(dials)
    };
    planner.cover(whole, budget);
    // However many the variants are, each runs.
    planner.add(Vec::new(), true, u64::MAX);
    for single in whole(Tier::Patterns)
        .into_iter()
        .chain(whole(Tier::Shifted))
    {
        let _ = planner.add(vec![single.clone()], true, budget / 4)
            || planner.add(vec![single], false, u64::MAX);
    }

    for view in BTreeSet::from_iter(inputs().flat_map(|(_, it)| it.views.iter().copied())) {
        let cut =
            || inputs().filter(move |(_, it)| it.views.contains(&view) && it.bits > view.bits);
        if cut().next().is_none() {
            continue;
        }
        let list = |tier| List::new(view, tier, constants);
        let staggered = |tier| {
            Vec::from_iter(cut().map(|(index, _)| dial(index, Place::Staggered, list(tier))))
        };
        planner.cover(staggered, budget / 4);

        // The lanes of all operands in combination if they are few, and else those of each.
        let lanes_of = |(index, it): (usize, &Input)| {
            Vec::from_iter((0..it.bits / view.bits).map(|lane| (index, lane * view.bits)))
        };
        let mut combine = |lanes: &[(usize, u32)], budget| {
            let apart = |tier| {
                Vec::from_iter(
                    lanes
                        .iter()
                        .map(|&(index, at)| dial(index, Place::At(at), list(tier))),
                )
            };
            lanes.len() <= MOST_PAIRED && {
                planner.add(apart(Tier::Constants), false, budget / 2);
                planner.add_largest(&apart, false, budget).is_some()
            }
        };
        if !combine(&Vec::from_iter(cut().flat_map(lanes_of)), budget / 2) {
            cut().for_each(|input| _ = combine(&lanes_of(input), budget / 4));
        }
    }
    planner.sweeps
}

impl Planner {
    /// Says whether the sweep has at most `budget` inputs. If so, it is among the sweeps.
    fn add(&mut self, mut dials: Vec<Dial>, takes_every_variant: bool, budget: u64) -> bool {
        dials.retain(|dial| dial.list.count() > 0);
        let takes_every_variant = takes_every_variant || self.variants == 1;
        let turns = if takes_every_variant {
            self.variants
        } else {
            1
        };
        let count = dials
            .iter()
            .map(|it| it.list.count())
            .fold(turns, u64::saturating_mul);
        let covers =
            |it: &Sweep| it.dials == dials && it.takes_every_variant >= takes_every_variant;
        if count <= budget && !self.sweeps.iter().any(covers) {
            self.sweeps.push(Sweep {
                dials,
                takes_every_variant,
            });
        }
        count <= budget
    }

    /// Adds the sweep of the largest tier that fits.
    fn add_largest(
        &mut self,
        dials: &impl Fn(Tier) -> Vec<Dial>,
        takes_every_variant: bool,
        budget: u64,
    ) -> Option<Tier> {
        let mut tiers = [Tier::Full, Tier::Edges, Tier::Core].into_iter();
        tiers.find(|&tier| self.add(dials(tier), takes_every_variant, budget))
    }

    /// Every combination if that fits. Otherwise those of fewer values, and of any two dials.
    fn cover(&mut self, dials: impl Fn(Tier) -> Vec<Dial>, budget: u64) {
        if self.add_largest(&dials, true, budget) == Some(Tier::Full) {
            return;
        }
        let is_whole = self.add_largest(&dials, false, budget) == Some(Tier::Full);
        let _ = self.add(dials(Tier::Constants), true, budget)
            || self.add(dials(Tier::Constants), false, budget);
        let (full, core) = (dials(Tier::Full), dials(Tier::Core));
        for (index, dial) in full.iter().enumerate() {
            let _ = self.add(vec![dial.clone()], true, budget)
                || self.add(vec![dial.clone()], false, u64::MAX);
            for other in (0..index).filter(|_| !is_whole && full.len() <= MOST_PAIRED) {
                let mut pair =
                    |a: &Dial, b: &Dial| self.add(vec![a.clone(), b.clone()], false, budget);
                if !pair(dial, &full[other]) {
                    pair(dial, &core[other]);
                    pair(&core[index], &full[other]);
                }
            }
        }
    }
}
