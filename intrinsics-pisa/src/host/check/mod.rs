//! The checks on memory: data races, uninitialised reads and spin loops that never end.
//!
//! With checks on, one thread runs the whole launch, so it holds the one [`Checker`].

mod order;
mod shadow;
mod spin;

use std::cell::RefCell;
use std::thread;

use self::order::{HappensBefore, Moment};
pub(super) use self::order::{Order, Scope, Spaces};
use self::shadow::{Access, Conflict, Shadow};
use self::spin::Spin;
use super::range::Range;
use super::{Error, ErrorKind, Site, current};
use crate::memory::Place;

thread_local! {
    static CHECKER: RefCell<Option<Checker>> = const { RefCell::new(None) };
}

/// The scalar that an access touches.
#[derive(Clone, Copy)]
pub(super) struct Target {
    pub is_shared: bool,
    pub address: usize,
    pub size: usize,
    pub place: Place,
}

/// What an access does.
#[derive(Clone, Copy)]
pub(super) enum Effect {
    Read,
    Write,
    AtomicRead(Order),
    AtomicWrite(Order),
    AtomicUpdate(Order),
}

pub(super) struct Checker {
    range: Range,
    shadow: Shadow,
    pub order: HappensBefore,
    pub spin: Spin,
}

pub(super) fn begin(range: Range, spin_limit: u64) {
    let (shadow, order) = Default::default();
    CHECKER.set(Some(Checker {
        range,
        shadow,
        order,
        spin: Spin::new(spin_limit),
    }));
}

#[inline]
pub(super) fn if_on<R>(body: impl FnOnce(&mut Checker) -> R) -> Option<R> {
    if !current::with(|current| current.checking.get()) {
        return None;
    }
    CHECKER.with_borrow_mut(|checker| checker.as_mut().map(body))
}

fn running_item() -> usize {
    current::with(|current| current.item.get().index())
}

pub(super) fn fence(order: Order, scope: Scope, spaces: Spaces) {
    if_on(|checker| checker.order.fence(running_item(), order, scope, spaces));
}

/// Checks an access by the running work-item, and ends the launch if it is wrong.
pub(super) fn access(target: Target, effect: Effect, changes: bool, site: Site) {
    // A destructor that runs after a panic must not hide that panic.
    if thread::panicking() {
        return;
    }
    if let Some(Err(error)) = if_on(|checker| checker.access(target, effect, changes, site)) {
        current::with(|current| current.fail(Some(error)));
        current::abandon();
    }
}

impl Checker {
    pub fn begin_group(&mut self, group: u64, items: usize) {
        self.shadow.forget_shared();
        self.order.begin_group(group, items);
        if self.order.is_worth_pruning(self.shadow.global_len()) {
            let groups = self.shadow.global_groups();
            self.order.prune(&groups, self.shadow.global_releases());
        }
        self.spin.begin_group(items);
    }

    pub fn is_stuck(&self) -> bool {
        self.spin.is_stuck()
    }

    #[inline]
    fn access(
        &mut self,
        target: Target,
        effect: Effect,
        changes: bool,
        site: Site,
    ) -> Result<(), Error> {
        let item = running_item();
        let history = self.shadow.history(target);
        let is_write = matches!(effect, Effect::Write | Effect::AtomicWrite(_));
        let moment = self.order.now(item);
        if target.is_shared && !is_write && !history.is_written() {
            return Err(self.uninitialized(target, Access { moment, site }, effect));
        }
        let space = if target.is_shared {
            Spaces::SHARED
        } else {
            Spaces::GLOBAL
        };
        if let Err(conflict) =
            history.record(Access { moment, site }, effect, space, &mut self.order)
        {
            return Err(self.race(target, conflict, Access { moment, site }, effect));
        }
        match effect {
            _ if changes => self.spin.progress(),
            Effect::Write | Effect::AtomicWrite(_) => {}
            Effect::Read => self.spin.plain_read(item, target.address, site),
            _ => self.spin.atomic_read(item, target.address, site),
        }
        Ok(())
    }

    fn party(&self, Access { moment, site }: Access, effect: Effect) -> super::Party {
        let Moment { group, item, .. } = moment;
        let action = match effect {
            Effect::Read => "read it",
            Effect::Write => "wrote it",
            Effect::AtomicRead(_) => "read it atomically",
            Effect::AtomicWrite(_) | Effect::AtomicUpdate(_) => "wrote it atomically",
        };
        self.range.party(group, item as usize, action, Some(site))
    }

    #[cold]
    fn uninitialized(&self, target: Target, access: Access, effect: Effect) -> Error {
        let message = format!(
            "{} of a shared slice was read before its work-group wrote it",
            target.place
        );
        let effect = if let Effect::AtomicUpdate(order) = effect {
            Effect::AtomicRead(order)
        } else {
            effect
        };
        Error::new(
            ErrorKind::UninitializedRead,
            message,
            vec![self.party(access, effect)],
        )
    }

    #[cold]
    fn race(&self, target: Target, earlier: Conflict, access: Access, effect: Effect) -> Error {
        let space = if target.is_shared { "shared" } else { "global" };
        let message = format!("data race on {} of a {space} slice", target.place);
        let parties = vec![
            self.party(earlier.access, earlier.effect),
            self.party(access, effect),
        ];
        Error::new(ErrorKind::DataRace, message, parties)
    }
}
