//! What one seed gives for one machine.

use intrinsics_harness::Random;

use crate::caller::{self, Caller, INPUTS};
use crate::compose;
use crate::definition::Definition;
use crate::machine::{Machine, low_bits};

/// A compiler's start-up is spread over this many definitions.
pub const DEFINITIONS: usize = 100;
/// So many of RV32's may have 64-bit operands. Each needs builds of its own.
const TOO_WIDE: usize = 3;
const RUNS: usize = 4;

pub struct Case {
    pub definition: Definition,
    pub caller: Caller,
    /// The caller's inputs, for each time that it runs.
    pub runs: Vec<Vec<u64>>,
}

impl Case {
    pub fn all(seed: u64, machine: Machine) -> Vec<Self> {
        (0..DEFINITIONS)
            .map(|index| Self::compose(seed, machine, index))
            .collect()
    }

    fn compose(seed: u64, machine: Machine, index: usize) -> Self {
        let random = &mut Random::named(&format!("{seed} {machine} {index}"));
        let is_too_wide = machine == Machine::Rv32 && index < TOO_WIDE;
        // With a fixed length, no name is part of another.
        let definition = compose::definition(random, format!("op{index:03}"), machine, is_too_wide);
        let caller = Caller::compose(random, &definition, is_too_wide);
        let mut input = |_| low_bits(caller::word(random), machine.bits());
        let runs = (0..RUNS)
            .map(|_| (0..INPUTS).map(&mut input).collect())
            .collect();
        Self {
            definition,
            caller,
            runs,
        }
    }

    pub fn must_be_refused(&self) -> bool {
        self.caller.must_be_refused(&self.definition)
    }
}
