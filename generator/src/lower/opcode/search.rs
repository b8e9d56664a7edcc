//! Whether two opcodes have an instruction in common.

use rustc_hash::FxHashSet;

use super::operand::Operand;
use super::pattern::Pattern;
use super::window::bits_of;

/// Bounds the memory of a search. Dead ends past these are found again.
const MOST_DEAD_ENDS: usize = 1 << 20;

/// An instruction that both can be.
pub fn shared_word(one: &Pattern, other: &Pattern) -> Option<u64> {
    if (one.fixed ^ other.fixed) & one.known & other.known != 0 {
        return None;
    }
    let operands = one.operands.iter().chain(&other.operands);
    if !operands
        .clone()
        .all(|it| one.hull(&it.window).meets(other.hull(&it.window)))
    {
        return None;
    }
    let mut waiting: Vec<&Operand> = operands.collect();
    waiting.sort_by_key(|operand| operand.count());
    let known = one.known | other.known;
    let mut word = one.fixed | other.fixed;
    while !waiting.is_empty() {
        word = Search::among_linked(&mut waiting, known).complete(known, word)?;
    }
    Some(word)
}

/// Chooses the open bits of some operands one at a time.
struct Search<'a> {
    operands: Vec<&'a Operand>,
    /// Each operand's highest bits come first, where a range rules out most.
    order: Vec<u64>,
    /// The bits chosen, and what that left to each operand.
    dead_ends: FxHashSet<(u64, Vec<Rest>)>,
}

/// All that the chosen bits mean for the open ones. Few differ, even in a large range.
#[derive(Default, PartialEq, Eq, Hash)]
struct Rest {
    /// The chosen bits that still count one by one.
    bits: u64,
    remainder: u64,
    /// For each end of a range, the open bits that can still decide the comparison, and whether the
    /// number is outside if they tie.
    ends: [(u64, bool); 2],
}

impl<'a> Search<'a> {
    /// Takes the first of `waiting`, and all that open bits link to it.
    fn among_linked(waiting: &mut Vec<&'a Operand>, known: u64) -> Self {
        let (mut operands, mut order, mut taken) = (Vec::new(), Vec::new(), known);
        let mut next = Some(0);
        while let Some(index) = next {
            let operand = waiting.remove(index);
            for wire in operand.wires.iter().rev() {
                order.extend(bits_of(wire & !taken).map(|bit| 1 << bit));
            }
            taken |= operand.mask;
            operands.push(operand);
            next = waiting.iter().position(|it| it.mask & taken & !known != 0);
        }
        Self {
            operands,
            order,
            dead_ends: FxHashSet::default(),
        }
    }

    /// `word`, whose `chosen` bits stand, with the others set so that every operand is legal.
    fn complete(&mut self, chosen: u64, word: u64) -> Option<u64> {
        let rests = self
            .operands
            .iter()
            .map(|operand| rest(operand, chosen, word));
        let state = (chosen, rests.collect::<Option<_>>()?);
        let Some(&bit) = self.order.iter().find(|&bit| bit & chosen == 0) else {
            return Some(word);
        };
        if self.dead_ends.contains(&state) {
            return None;
        }
        let found = self
            .complete(chosen | bit, word)
            .or_else(|| self.complete(chosen | bit, word | bit));
        if found.is_none() && self.dead_ends.len() < MOST_DEAD_ENDS {
            self.dead_ends.insert(state);
        }
        found
    }
}

/// `None` if the `chosen` bits of `word` already make `operand` illegal.
fn rest(operand: &Operand, chosen: u64, word: u64) -> Option<Rest> {
    let hull = operand.hull;
    let (mut number, mut open, mut partly_copied) = (hull.min & !operand.varying, 0, 0);
    for bit in bits_of(operand.varying) {
        let wire = operand.wires[bit];
        let ones = (word ^ operand.inverted) & wire & chosen;
        if ones != 0 && ones != wire & chosen {
            return None;
        }
        number |= u64::from(ones != 0) << bit;
        open |= u64::from(wire & chosen == 0) << bit;
        partly_copied |= u64::from(wire & !chosen != 0) << bit;
    }
    let is_possible = match &operand.listed {
        Some(numbers) => numbers[numbers.partition_point(|&it| it < number)..]
            .iter()
            .take_while(|&&it| it <= number | open)
            .any(|it| it & !open == number),
        None => hull.has_any_within(number, number | open),
    };
    let compare = |end: u64, outside: u64| match ((number ^ end) & !open).checked_ilog2() {
        Some(highest) => (open >> highest << highest, number >> highest & 1 == outside),
        None => (open, false),
    };
    is_possible.then(|| match operand.listed {
        _ if open == 0 => Rest {
            bits: number & partly_copied,
            ..Rest::default()
        },
        Some(_) => Rest {
            bits: number,
            ..Rest::default()
        },
        None => Rest {
            bits: number & partly_copied,
            remainder: number % hull.step,
            ends: [compare(hull.min, 0), compare(hull.max, 1)],
        },
    })
}
