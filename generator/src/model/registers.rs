//! Register classes, with their widths and numbers.

use std::sync::Arc;

use super::Both;

#[derive(Debug)]
pub struct RegisterClass {
    pub constraint: Both<String>,
    pub modifier: Both<String>,
    pub width: Both<RegisterWidth>,
    /// A C expression for the most bytes that an operand may have, in place of the width.
    pub c_size: Option<String>,
    pub numbering: Option<Arc<Numbering>>,
    pub pinned: Option<Pinned>,
    /// If the generator chooses, what it has: each is one pinned register, or a pair.
    pub choices: Vec<Vec<Arc<RegisterClass>>>,
    /// The bits that each register of a pair holds.
    pub half_width: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RegisterWidth {
    /// The target's integer registers.
    General,
    /// Integer registers of this many bits.
    Integer(u32),
    /// Floating-point or vector registers of this many bits.
    Other(u32),
    Unknown,
}

impl RegisterClass {
    pub fn numbers(&self) -> impl Iterator<Item = i64> {
        let names = self.numbering.iter().flat_map(|it| &it.names);
        let chosen = names.flat_map(|names| {
            let more = names.indices.map_or(0, |(first, last)| last - first);
            names.number..=names.number + more
        });
        chosen.chain(self.pinned.as_ref().map(|pinned| pinned.number))
    }
}

/// The names of a class's registers, with their numbers. Classes that list the same share one.
#[derive(Debug)]
pub struct Numbering {
    /// In snake case. No other of the instruction set has it.
    pub name: String,
    /// Of `names`, so that it is the same in every crate and header.
    pub checksum: u32,
    /// Not empty.
    pub names: Vec<Registers>,
}

#[derive(Debug)]
pub struct Pinned {
    pub name: String,
    /// What stands for it in Rust's templates.
    pub text: String,
    pub number: i64,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Registers {
    pub prefix: String,
    /// The first and last number after the prefix, unless that is the whole name.
    pub indices: Option<(i64, i64)>,
    pub number: i64,
}

impl Registers {
    /// Each name, with its number.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (String, i64)> {
        let (first, last) = self.indices.unwrap_or_default();
        (first..=last).map(move |index| match self.indices {
            Some(_) => (
                format!("{}{index}", self.prefix),
                self.number + index - first,
            ),
            None => (self.prefix.clone(), self.number),
        })
    }
}
