//! An intrinsic with values for its immediates, and the layout of its frame.

use std::fmt;
use std::ops;

use intrinsics_harness::Random;

use crate::{Intrinsic, Kind, Operand};

/// The bytes at a frame's start that an intrinsic with a pointer may touch.
pub const MEMORY_SIZE: usize = 1024;

/// Bit-reversed addressing mirrors the low 16 bits of a pointer, so those of a frame are zero.
pub const FRAME_ALIGNMENT: usize = intrinsics_differential::FRAME_ALIGNMENT;

/// An intrinsic with values for its immediates.
#[derive(Clone, Debug)]
pub struct Case {
    /// What it calls.
    pub intrinsic: &'static Intrinsic,
    /// A value for each immediate.
    pub immediates: Vec<i64>,
}

/// Where a frame holds the result or an operand.
#[derive(Clone, Debug)]
pub struct Field {
    /// What it holds.
    pub operand: &'static Operand,
    /// Its bytes.
    pub place: ops::Range<usize>,
}

impl Case {
    /// Every combination of the immediates' ends, with and without an extender, and values between.
    pub fn all(intrinsic: &'static Intrinsic) -> Vec<Self> {
        let mut random = Random::named(&intrinsic.name);
        let mut lists = vec![Vec::new()];
        let mut between = Vec::new();
        for (legal, short) in intrinsic.immediates() {
            // LLVM's own limit for an unsigned immediate is the largest `i32`.
            let mut ends = vec![
                legal.min,
                short.min,
                short.max,
                legal.max.min(i32::MAX.into()),
                legal.max,
            ];
            ends.dedup();
            lists = (lists.iter())
                .flat_map(|list| ends.iter().map(|&end| [&list[..], &[end]].concat()))
                .collect();
            let steps = (legal.max - legal.min) / legal.step;
            between.push(legal.min + legal.step * random.range(1..=(steps - 1).max(1)));
        }
        if !lists.contains(&between) {
            lists.push(between);
        }
        let case = |immediates| Self {
            intrinsic,
            immediates,
        };
        lists.into_iter().map(case).collect()
    }

    /// The name of its function.
    pub fn symbol(&self) -> String {
        let values: String = self.immediates.iter().map(|it| format!("_{it}")).collect();
        let Intrinsic { name, .. } = self.intrinsic;
        format!(
            "{}_{name}{}",
            self.intrinsic.module(),
            values.replace('-', "m")
        )
    }

    /// Whether it has an unsigned immediate of 2^31 or more, for which LLVM can select no instruction.
    pub fn crashes_clang(&self) -> bool {
        self.immediates.iter().any(|&value| value > i32::MAX.into())
    }

    /// Whether its frame starts with [`MEMORY_SIZE`] bytes of memory.
    pub fn has_memory(&self) -> bool {
        let mut operands = self.intrinsic.operands.iter();
        operands.any(|operand| matches!(operand.kind, Kind::Address | Kind::Cursor))
    }

    /// The result, then the operands that are not immediates. Each is aligned to its size.
    pub fn fields(&self) -> Vec<Field> {
        let Intrinsic {
            bytes,
            result,
            operands,
            ..
        } = self.intrinsic;
        let mut end = if self.has_memory() { MEMORY_SIZE } else { 0 };
        let field = |operand: &'static Operand| {
            let size = match operand.kind {
                Kind::Integer(size) | Kind::Float(size) | Kind::Destination(size) => size,
                Kind::Vector | Kind::Predicate | Kind::Carry => *bytes,
                Kind::VectorPair => 2 * bytes,
                Kind::Address | Kind::Cursor => 4,
                Kind::Immediate(..) => return None,
            };
            let start = end.next_multiple_of(size);
            end = start + size;
            let place = start..end;
            Some(Field { operand, place })
        };
        result.iter().chain(operands).filter_map(field).collect()
    }

    /// The size of a frame, without padding at its end.
    pub fn frame_size(&self) -> usize {
        self.fields().last().map_or(0, |field| field.place.end)
    }

    /// One frame in hexadecimal, a field a line. A vector's highest byte comes first.
    pub fn describe(&self, frame: &[u8]) -> String {
        let memory = self.has_memory().then_some(("memory", 0..MEMORY_SIZE));
        let fields = self.fields().into_iter();
        let fields = fields.map(|field| (field.operand.name.as_str(), field.place));
        intrinsics_differential::describe(fields.chain(memory), frame)
    }
}

impl intrinsics_differential::Case for Case {
    fn symbol(&self) -> String {
        self.symbol()
    }

    fn frame_size(&self) -> usize {
        self.frame_size()
    }

    fn describe(&self, frame: &[u8]) -> String {
        self.describe(frame)
    }
}

impl fmt::Display for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}::{}", self.intrinsic.module(), self.intrinsic.name)?;
        if !self.immediates.is_empty() {
            let values: Vec<_> = self.immediates.iter().map(i64::to_string).collect();
            write!(f, "::<{}>", values.join(", "))?;
        }
        Ok(())
    }
}
