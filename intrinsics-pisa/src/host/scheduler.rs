//! Runs the work-items of one group on one thread.
//!
//! A coroutine runs one work-item after another until one has to wait, and then belongs to that
//! one. When that returns, the coroutine rests until a later group needs it, which is cheaper than
//! making another. The schedule goes in rounds, in each of which every work-item that can run does
//! so once.

use std::mem;
use std::panic::{AssertUnwindSafe, catch_unwind};

use corosensei::{Coroutine, CoroutineResult};

use super::current::{self, Current, Request};
use super::range::volume;
use super::reconverge::{Subgroup, lanes};
use super::stacks::{Stack, Stacks};
use super::{Error, ErrorKind, LANES, Site, check};

/// It is boxed because it changes hands for every work-item.
type Fiber = Box<Coroutine<u32, Request, (), Stack>>;
type Outcome = CoroutineResult<Request, ()>;

/// For how many rounds a group goes on after another has failed. It may be about to fail too, and
/// be the one to report, or it may be waiting for the other for ever.
const GRACE: u32 = 1 << 12;

pub(super) struct Scheduler<'k> {
    run_unstarted: &'k dyn Fn(),
    stacks: Stacks,
    /// The coroutine of each work-item that is suspended.
    fibers: Vec<Option<Fiber>>,
    /// Coroutines without a work-item. Only after a failure may one have ended.
    idle: Vec<Fiber>,
    subgroups: Vec<Subgroup>,
    /// The work-items of the next round, each with its answer.
    ready: Vec<(usize, u32)>,
    round: Vec<(usize, u32)>,
    at_barrier: Vec<(usize, Site)>,
    /// Whether everyone at the barrier asked for it to order memory.
    fenced: bool,
}

impl<'k> Scheduler<'k> {
    pub fn new(run_unstarted: &'k dyn Fn(), stack_size: usize) -> Self {
        Self {
            run_unstarted,
            stacks: Stacks::new(stack_size),
            fibers: Vec::new(),
            idle: Vec::new(),
            subgroups: Vec::new(),
            ready: Vec::new(),
            round: Vec::new(),
            at_barrier: Vec::new(),
            fenced: true,
        }
    }

    /// Whether the group ran to its end. If not, the scheduler is spent.
    pub fn run_group(&mut self, group: u64, others_failed: &dyn Fn() -> bool) -> bool {
        current::with(|current| {
            current.begin_group(group);
            let items = volume(current.group.get().size);
            if self.fibers.len() < items {
                self.fibers.resize_with(items, || None);
                self.subgroups
                    .resize_with(items.div_ceil(LANES), Subgroup::default);
            }
            self.subgroups.iter_mut().for_each(Subgroup::reset);
            check::if_on(|checker| checker.begin_group(group, items));

            if let Err(error) = self.run_items(current, others_failed) {
                current.fail(Some(error));
            }
            if current.failed.get() {
                // Each sees the failure, and unwinds.
                for mut fiber in self.fibers.drain(..).flatten() {
                    fiber.resume(0);
                }
            }
            !current.failed.get()
        })
    }

    fn run_items(
        &mut self,
        current: &Current,
        others_failed: &dyn Fn() -> bool,
    ) -> Result<(), Error> {
        self.start_all(current)?;
        let mut overtime = 0;
        while !current.failed.get() {
            overtime += u32::from(others_failed());
            if overtime > GRACE {
                current.fail(None);
                break;
            }
            for (index, subgroup) in self.subgroups.iter_mut().enumerate() {
                subgroup.step(current, index * LANES, &mut self.ready)?;
            }
            if !self.ready.is_empty() {
                self.run_ready(current);
            } else if !self.at_barrier.is_empty() {
                self.check_barrier(current)?;
                self.pass_barrier(current);
            } else {
                break;
            }
            if check::if_on(|checker| checker.is_stuck()) == Some(true) {
                return Err(self.deadlock(current));
            }
        }
        Ok(())
    }

    #[cold]
    fn new_fiber(&mut self) -> Result<Fiber, Error> {
        let run_unstarted = self.run_unstarted;
        let body = move |yielder: &_, _| {
            current::with(|current| {
                current.in_coroutine(yielder, || {
                    // After a panic the launch fails, so the caller knows not to trust its state.
                    if let Err(payload) = catch_unwind(AssertUnwindSafe(run_unstarted)) {
                        let party = current.this_party("panicked", None);
                        current.fail(Some(Error::panic(payload, party)));
                    }
                });
            });
        };
        // SAFETY: the closure borrows for `'k`, and this scheduler, which is never leaked, finishes
        // or unwinds the coroutine before that ends.
        let coroutine = unsafe { Coroutine::with_stack_unchecked(self.stacks.take()?, body) };
        Ok(Box::new(coroutine))
    }

    // A switch of stacks spills every register, so each loop that resumes is a small function.

    #[inline(never)]
    fn start_all(&mut self, current: &Current) -> Result<(), Error> {
        while current.has_unstarted() {
            let mut fiber = match self.idle.pop() {
                Some(fiber) => fiber,
                None => self.new_fiber()?,
            };
            let outcome = fiber.resume(1);
            let item = current.item.get().index();
            // An idle coroutine's last work-item has returned, so that slot is free too.
            self.fibers[item] = Some(fiber);
            self.note(current, item, outcome);
        }
        Ok(())
    }

    #[inline(never)]
    fn run_ready(&mut self, current: &Current) {
        let mut round = mem::replace(&mut self.ready, mem::take(&mut self.round));
        for &(item, answer) in &round {
            self.subgroups[item / LANES].paused &= !(1 << (item % LANES));
            if let Some(outcome) = self.resume(current, item, answer) {
                self.note(current, item, outcome);
            }
        }
        round.clear();
        self.round = round;
    }

    /// Most work-items go on to another barrier, so they keep their place in the list.
    #[inline(never)]
    fn pass_barrier(&mut self, current: &Current) {
        let (mut waiting, mut all_fenced) = (mem::take(&mut self.at_barrier), true);
        waiting.retain_mut(
            #[inline(always)]
            |(item, site)| match self.resume(current, *item, 0) {
                Some(CoroutineResult::Yield(Request::Barrier { fenced })) => {
                    *site = current.barrier.get();
                    all_fenced &= fenced;
                    true
                }
                other => {
                    self.note_other(current, *item, other);
                    false
                }
            },
        );
        (self.at_barrier, self.fenced) = (waiting, all_fenced);
    }

    /// After a failure, it leaves the work-item to be unwound.
    #[inline(always)]
    fn resume(&mut self, current: &Current, item: usize, answer: u32) -> Option<Outcome> {
        let fiber = self.fibers[item].as_mut().filter(|_| !current.failed.get());
        Some(fiber?.resume(answer))
    }

    #[inline(never)]
    fn note_other(&mut self, current: &Current, item: usize, outcome: Option<Outcome>) {
        if let Some(outcome) = outcome {
            self.note(current, item, outcome);
        }
    }

    #[inline(always)]
    fn note(&mut self, current: &Current, item: usize, outcome: Outcome) {
        match outcome.as_yield() {
            Some(Request::Barrier { fenced }) => {
                self.at_barrier.push((item, current.barrier.get()));
                self.fenced &= fenced;
            }
            Some(Request::Pause) => {
                self.subgroups[item / LANES].paused |= 1 << (item % LANES);
                self.ready.push((item, 0));
            }
            Some(Request::Subgroup) => {
                let call = current.call.get().expect("a lane sets its call first");
                self.subgroups[item / LANES].arrive(item % LANES, call);
            }
            Some(Request::Idle) | None => self.idle.extend(self.fibers[item].take()),
        }
    }

    fn check_barrier(&mut self, current: &Current) -> Result<(), Error> {
        if current.checking.get() {
            self.at_barrier.sort_unstable_by_key(|&(item, _)| item);
            let (_, first) = self.at_barrier[0];
            if self
                .at_barrier
                .iter()
                .any(|&(_, site)| !std::ptr::eq(site, first) && site != first)
            {
                let waiting = |&(item, site)| current.party(item, "waited", Some(site));
                return Err(Error::new(
                    ErrorKind::DivergentBarrier,
                    "the work-items of a group reached different barriers",
                    self.at_barrier.iter().map(waiting).collect(),
                ));
            }
            let items = self.at_barrier.iter().map(|&(item, _)| item);
            check::if_on(|checker| checker.order.barrier(items, self.fenced));
            self.subgroups
                .iter_mut()
                .for_each(Subgroup::forget_divergence);
        }
        Ok(())
    }

    /// Says what each work-item that is left is waiting for.
    fn deadlock(&self, current: &Current) -> Error {
        let mut waits = vec![None; self.fibers.len()];
        for &(item, site) in &self.at_barrier {
            waits[item] = Some(("waited at a barrier", site));
        }
        for (index, subgroup) in self.subgroups.iter().enumerate() {
            for lane in lanes(subgroup.waiting) {
                waits[index * LANES + lane] = Some(("waited for other lanes", subgroup.site(lane)));
            }
        }
        let mut parties = Vec::new();
        for item in (0..self.fibers.len()).filter(|&item| self.fibers[item].is_some()) {
            let spinning = check::if_on(|checker| checker.spin.site(item)).flatten();
            let spinning = spinning.map(|site| ("kept reading unchanged memory", site));
            if let Some((action, site)) = waits[item].or(spinning) {
                parties.push(current.party(item, action, Some(site)));
            }
        }
        let message = "deadlock: no work-item of the group changes what it waits for, and later \
                       groups need not start before it ends (if the loop does end by itself, raise \
                       `Launch::spin_limit`)";
        Error::new(ErrorKind::Deadlock, message, parties)
    }
}

impl Drop for Scheduler<'_> {
    fn drop(&mut self) {
        for mut fiber in self.idle.drain(..) {
            if !fiber.done() {
                fiber.resume(0);
            }
            self.stacks.give_back(fiber.into_stack());
        }
    }
}
