//! Which lanes of a sub-group run an operation together.
//!
//! A closure's branches are invisible, so this goes by where the lanes wait. `CHOICES.md` states
//! the rule.

use std::cmp::Reverse;
use std::{iter, ptr};

use super::current::Current;
use super::model::subgroup::{self, Call, Operation};
use super::{Error, ErrorKind, LANES, Site, check};

/// The lanes of a mask, from the lowest.
pub(super) fn lanes(mut mask: u32) -> impl Iterator<Item = usize> + Clone {
    iter::from_fn(move || {
        let lane = mask.trailing_zeros() as usize;
        mask &= mask.checked_sub(1)?;
        Some(lane)
    })
}

fn first(mask: u32) -> usize {
    mask.trailing_zeros() as usize
}

#[derive(Default)]
pub(super) struct Subgroup {
    /// The lanes that are on their way to wherever they will wait.
    pub paused: u32,
    /// The lanes that wait at a sub-group operation.
    pub waiting: u32,
    /// The latest call of each lane. Empty until there is one.
    calls: Vec<Call>,
    /// The `converge` blocks that each lane is in.
    blocks: Vec<Vec<Site>>,
    /// Whether any lane has entered one.
    has_blocks: bool,
    guesses: Vec<Guess>,
}

/// An operation that went first only because it comes first in the source.
struct Guess {
    call: Call,
    blocks: Vec<Site>,
    ran: u32,
    /// The lanes that it asked for, which were waiting elsewhere and have not met `ran` since.
    left_behind: u32,
}

impl Subgroup {
    pub fn reset(&mut self) {
        if std::mem::take(&mut self.has_blocks) {
            self.blocks.iter_mut().for_each(Vec::clear);
        }
        self.forget_divergence();
    }

    pub fn forget_divergence(&mut self) {
        self.guesses.clear();
    }

    pub fn site(&self, lane: usize) -> Site {
        self.calls[lane].site
    }

    #[inline]
    pub fn arrive(&mut self, lane: usize, call: Call) {
        if self.calls.is_empty() {
            self.calls.resize(LANES, call);
            self.blocks.resize(LANES, Vec::new());
        }
        if call.operation == Operation::Leave {
            self.blocks[lane].truncate(call.value as usize);
        }
        self.calls[lane] = call;
        self.waiting |= 1 << lane;
    }

    /// Once no lane is running, runs one operation and adds its lanes to `ready`.
    #[inline]
    pub fn step(
        &mut self,
        current: &Current,
        base: usize,
        ready: &mut Vec<(usize, u32)>,
    ) -> Result<(), Error> {
        if self.waiting == 0 || self.paused != 0 {
            return Ok(());
        }
        let active = self.choose();
        if current.checking.get() {
            self.check_masks(current, base, active)?;
            self.check_guesses(current, base, active)?;
            check::if_on(|checker| {
                checker
                    .order
                    .meet_in_subgroup(lanes(active).map(|lane| base + lane))
            });
        }
        self.waiting &= !active;
        let Call {
            operation, site, ..
        } = self.calls[first(active)];
        if operation == Operation::Enter {
            self.has_blocks = true;
            for lane in lanes(active) {
                ready.push((base + lane, self.blocks[lane].len() as u32));
                self.blocks[lane].push(site);
            }
        } else {
            subgroup::execute(&self.calls, active, |lane, answer| {
                ready.push((base + lane, answer))
            });
        }
        Ok(())
    }

    fn is_at(&self, lane: usize, call: &Call, blocks: &[Site]) -> bool {
        let own = &self.calls[lane];
        own.operation == call.operation
            && (ptr::eq(own.site, call.site) || own.site == call.site)
            && (!self.has_blocks || self.blocks[lane] == blocks)
    }

    /// The waiting lanes, in sets that wait at one place.
    fn sets(&self) -> impl Iterator<Item = u32> {
        let mut rest = self.waiting;
        iter::from_fn(move || {
            let leader = lanes(rest).next()?;
            let (call, blocks) = (&self.calls[leader], &self.blocks[leader]);
            let together = lanes(rest).filter(|&lane| self.is_at(lane, call, blocks));
            let set = together.fold(0, |set, lane| set | 1 << lane);
            rest &= !set;
            Some(set)
        })
    }

    /// The lanes that wait elsewhere and would change the result of `set` by joining it.
    fn missing(&self, set: u32) -> u32 {
        let wanted = lanes(set).fold(0, |wanted, lane| wanted | self.calls[lane].depends_on(lane));
        wanted & self.waiting & !set
    }

    fn choose(&self) -> u32 {
        let mut sets = self.sets().peekable();
        if sets.peek() == Some(&self.waiting) {
            return self.waiting;
        }
        let rank = |&set: &u32| {
            let (blocks, call) = (&self.blocks[first(set)], &self.calls[first(set)]);
            (
                self.missing(set) != 0,
                Reverse(blocks.len()),
                blocks,
                call.site,
            )
        };
        sets.min_by_key(rank).unwrap_or(self.waiting)
    }

    fn check_masks(&self, current: &Current, base: usize, active: u32) -> Result<(), Error> {
        let Call {
            operation,
            mask,
            site,
            ..
        } = self.calls[first(active)];
        let party = |lane| current.party(base + lane, "passed its mask", Some(site));
        let (message, parties) = match lanes(active).find(|&lane| self.calls[lane].mask != mask) {
            Some(other) => (
                format!(
                    "the lanes of a sub-group operation need one mask, but have {mask:#010x} and {:#010x}",
                    self.calls[other].mask
                ),
                vec![party(first(active)), party(other)],
            ),
            None if operation == Operation::FirstLane && mask & active == 0 => (
                format!(
                    "`redfirstidx` never ends: its mask {mask:#010x} has none of the active lanes, {active:#010x}"
                ),
                vec![party(first(active))],
            ),
            None => return Ok(()),
        };
        Err(Error::new(ErrorKind::InvalidMask, message, parties))
    }

    /// A guess was in doubt if the lanes that it left behind turn up at the same operation.
    fn check_guesses(&mut self, current: &Current, base: usize, active: u32) -> Result<(), Error> {
        self.guesses.retain_mut(|guess| {
            if guess.ran & active != 0 {
                guess.left_behind &= !active;
            }
            guess.left_behind != 0
        });
        let leader = first(active);
        let call = self.calls[leader];
        let is_here = |guess: &&Guess| self.is_at(leader, &guess.call, &guess.blocks);
        if let Some(guess) = self
            .guesses
            .iter()
            .filter(is_here)
            .find(|guess| guess.left_behind & active != 0)
        {
            let party = |mask, action| current.party(base + first(mask), action, Some(call.site));
            return Err(Error::new(
                ErrorKind::AmbiguousReconvergence,
                "lanes reached a sub-group operation that others had run without them: put the \
                 branch or loop where they parted in `converge(|| ..)`, or pass exact masks",
                vec![
                    party(guess.ran, "ran it"),
                    party(guess.left_behind & active, "came later"),
                ],
            ));
        }

        let blocks = &self.blocks[leader];
        let rivals =
            lanes(self.missing(active)).filter(|&lane| self.blocks[lane].len() == blocks.len());
        let left_behind = rivals.fold(0, |set, lane| set | 1 << lane);
        let is_known = |guess: &Guess| (guess.ran, guess.left_behind) == (active, left_behind);
        if left_behind != 0 && !self.guesses.iter().filter(is_here).any(is_known) {
            self.guesses.push(Guess {
                call,
                blocks: blocks.clone(),
                ran: active,
                left_behind,
            });
        }
        Ok(())
    }
}
