//! Comparing a program with a reference.

use intrinsics_harness::{Result, ensure};

use crate::{Case, Program};

/// Cases, their frames, and those frames as a reference leaves them.
#[derive(Debug)]
pub struct Oracle<C> {
    /// What to call.
    pub cases: Vec<C>,
    /// The frames of each case, one after another.
    pub before: Vec<Vec<u8>>,
    /// What must become of them.
    pub after: Vec<Vec<u8>>,
}

impl<C: Case> Oracle<C> {
    /// Records what `reference` makes of the `frames` of each case.
    pub fn record(
        reference: &Program,
        cases: Vec<C>,
        frames: impl Fn(&C) -> Vec<u8>,
    ) -> Result<Self> {
        let mut oracle = Self {
            before: cases.iter().map(frames).collect(),
            after: Vec::new(),
            cases,
        };
        oracle.after = oracle.run(reference)?;
        Ok(oracle)
    }

    fn run(&self, program: &Program) -> Result<Vec<Vec<u8>>> {
        let frames = self.before.iter().map(Vec::as_slice);
        let mut all = program.run(&self.cases.iter().zip(frames).collect::<Vec<_>>())?;
        for ((case, before), after) in self.cases.iter().zip(&self.before).zip(&mut all) {
            let size = case.frame_size();
            for (before, after) in before.chunks(size).zip(after.chunks_mut(size)) {
                (case.unspecified(before).into_iter()).for_each(|byte| after[byte] = 0);
            }
        }
        Ok(all)
    }

    /// Each case in which `program` differs from the reference, with its first such call.
    pub fn differences(&self, program: &Program) -> Result<Vec<(&C, String)>> {
        let found = self.run(program)?;
        let difference = |(index, case): (usize, _)| {
            let [before, expected, found] = [&self.before, &self.after, &found]
                .map(|all| all[index].chunks(C::frame_size(case)));
            let (before, (expected, found)) =
                before.zip(expected.zip(found)).find(|(_, (a, b))| a != b)?;
            let [before, expected, found] = [before, expected, found].map(|it| case.describe(it));
            let text = format!("{case} on\n{before}must leave\n{expected}but leaves\n{found}");
            Some((case, text))
        };
        let cases = self.cases.iter().enumerate();
        Ok(cases.filter_map(difference).collect())
    }

    /// Fails if `program` differs from the reference, naming each case and showing the first.
    pub fn check(&self, program: &Program) -> Result<()> {
        let differences = self.differences(program)?;
        let names: Vec<_> = differences.iter().map(|it| it.0.to_string()).collect();
        let first = differences.first().map_or("", |(_, details)| details);
        ensure!(
            names.is_empty(),
            "these differ: {}\n{first}",
            names.join(" ")
        );
        Ok(())
    }
}
