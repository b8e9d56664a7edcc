//! The cases on edge and random frames, with what plain arithmetic makes of those.

use std::fmt;

use intrinsics_differential::{Input, Oracle, Program, Values, describe, frames};
use intrinsics_harness::{Cmd, Result};

use crate::cases::{self, Case};
use crate::mix::Memory;

/// Each instruction is a fault under QEMU, and a case has dozens.
const CALLS: usize = 16;

const CELL: usize = size_of::<u128>();
const FRAME_SIZE: usize = size_of::<Memory>();

impl fmt::Display for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)
    }
}

impl intrinsics_differential::Case for Case {
    fn symbol(&self) -> String {
        format!("case_{}", self.name)
    }

    fn frame_size(&self) -> usize {
        FRAME_SIZE
    }

    fn describe(&self, frame: &[u8]) -> String {
        let names = Vec::from_iter((0..FRAME_SIZE / CELL).map(|cell| cell.to_string()));
        let places = (0..).map(|cell| cell * CELL..(cell + 1) * CELL);
        describe(names.iter().map(String::as_str).zip(places), frame)
    }
}

/// Fails unless `command`, which runs the cases that a core has, leaves the right frames.
pub fn check(command: Cmd, has_mve: bool) -> Result<()> {
    let runnable = |start: &Memory| {
        let all = cases::starting_from(start).into_iter();
        Vec::from_iter(all.filter(|case| has_mve || !case.needs_mve))
    };
    let input = |start| Input {
        place: start..start + CELL,
        values: Values::Integers,
        kind: String::new(),
    };
    let inputs = Vec::from_iter((0..FRAME_SIZE).step_by(CELL).map(input));
    let before = frames("cde", FRAME_SIZE, &inputs, CALLS, |_, _| {});

    let cases = runnable(&Memory::new(0));
    let mut after = vec![Vec::new(); cases.len()];
    for frame in before.chunks(FRAME_SIZE) {
        let cells = frame.as_chunks().0;
        let start = Memory(std::array::from_fn(|cell| u128::from_le_bytes(cells[cell])));
        for (after, case) in after.iter_mut().zip(runnable(&start)) {
            after.extend(case.expected.0.iter().flat_map(|it| it.to_le_bytes()));
        }
    }
    let symbols = cases.iter().map(intrinsics_differential::Case::symbol);
    let program = Program::new(command, symbols.collect());
    let before = vec![before; cases.len()];
    Oracle {
        cases,
        before,
        after,
    }
    .check(&program)
}
