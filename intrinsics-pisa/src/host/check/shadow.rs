//! What is remembered of the accesses to each element.

use rustc_hash::{FxHashMap, FxHashSet};

use super::order::{HappensBefore, Moment, Order, Releases, Spaces};
use super::{Effect, Target};
use crate::host::Site;

/// The number of elements whose histories are allocated together.
const PAGE: usize = 256;

#[derive(Clone, Copy)]
pub(super) struct Access {
    pub moment: Moment,
    pub site: Site,
}

/// An earlier access that races with the present one.
pub(super) struct Conflict {
    pub access: Access,
    pub effect: Effect,
}

/// Two of the accesses of one kind that are in no order.
///
/// Where barriers are the only order, whatever races with any of them races with one of these.
type Witnesses = [Option<Access>; 2];

#[derive(Default)]
pub(super) struct History {
    write: Option<Access>,
    reads: Witnesses,
    /// What has happened atomically since `write`.
    atomic: Option<Box<AtomicHistory>>,
}

#[derive(Default)]
struct AtomicHistory {
    writes: Witnesses,
    reads: Witnesses,
    releases: Releases,
}

/// Pages by element size and number. During a launch, an address only ever has one type.
type Pages = FxHashMap<(usize, usize), Box<[History]>>;

#[derive(Default)]
pub(super) struct Shadow {
    global: Pages,
    shared: Pages,
}

impl Shadow {
    #[inline]
    pub fn history(&mut self, target: Target) -> &mut History {
        let pages = if target.is_shared {
            &mut self.shared
        } else {
            &mut self.global
        };
        let element = target.address >> target.size.trailing_zeros();
        let new_page = || (0..PAGE).map(|_| History::default()).collect();
        &mut pages
            .entry((target.size, element / PAGE))
            .or_insert_with(new_page)[element % PAGE]
    }

    pub fn global_len(&self) -> usize {
        self.global.len() * PAGE
    }

    /// The groups that made the accesses to global memory that are still remembered.
    pub fn global_groups(&self) -> FxHashSet<u64> {
        let mut groups = FxHashSet::default();
        for history in self.global.values().flatten() {
            let atomic = history
                .atomic
                .iter()
                .flat_map(|it| it.writes.iter().chain(&it.reads));
            let all = atomic.chain(&history.reads).chain([&history.write]);
            groups.extend(all.flatten().map(|access| access.moment.group));
        }
        groups
    }

    pub fn global_releases(&mut self) -> impl Iterator<Item = &mut Releases> {
        let histories = self.global.values_mut().flatten();
        histories.filter_map(|history| Some(&mut history.atomic.as_mut()?.releases))
    }

    pub fn forget_shared(&mut self) {
        self.shared
            .values_mut()
            .for_each(|page| page.fill_with(History::default));
    }
}

impl History {
    #[inline]
    pub fn is_written(&self) -> bool {
        self.write.is_some()
            || self
                .atomic
                .as_ref()
                .is_some_and(|atomic| atomic.writes[0].is_some())
    }

    /// Adds an access, with the ordering that it brings, unless it races with an earlier one.
    #[inline]
    pub fn record(
        &mut self,
        access: Access,
        effect: Effect,
        space: Spaces,
        order: &mut HappensBefore,
    ) -> Result<(), Conflict> {
        let item = access.moment.item as usize;
        if let (Effect::AtomicRead(how) | Effect::AtomicUpdate(how), Some(atomic)) =
            (effect, &self.atomic)
        {
            order.read_from(item, &atomic.releases, how);
        }

        let mut view = View { order, item, space };
        view.follows(&[self.write], Effect::Write)?;
        if !matches!(effect, Effect::Read | Effect::AtomicRead(_)) {
            view.follows(&self.reads, Effect::Read)?;
        }
        if let (Effect::Read | Effect::Write, Some(atomic)) = (effect, &self.atomic) {
            view.follows(&atomic.writes, Effect::AtomicWrite(Order::RELAXED))?;
            if matches!(effect, Effect::Write) {
                view.follows(&atomic.reads, Effect::AtomicRead(Order::RELAXED))?;
            }
        }

        match effect {
            Effect::Read => view.add(&mut self.reads, access),
            Effect::Write => {
                *self = Self {
                    write: Some(access),
                    ..Self::default()
                }
            }
            Effect::AtomicRead(_) => {
                view.add(&mut self.atomic.get_or_insert_default().reads, access)
            }
            Effect::AtomicWrite(how) | Effect::AtomicUpdate(how) => {
                let atomic = self.atomic.get_or_insert_default();
                view.add(&mut atomic.writes, access);
                // As in C++, an update continues a release sequence and a store ends it.
                if matches!(effect, Effect::AtomicWrite(_)) {
                    atomic.releases = Releases::default();
                }
                order.write_to(item, &mut atomic.releases, how, space);
            }
        }
        Ok(())
    }
}

/// The past of one address space, as the running work-item knows it.
struct View<'a> {
    order: &'a mut HappensBefore,
    item: usize,
    space: Spaces,
}

impl View<'_> {
    #[inline]
    fn has_seen(&mut self, access: &Access) -> bool {
        self.order.precedes(access.moment, self.item, self.space)
    }

    #[inline]
    fn follows(&mut self, earlier: &[Option<Access>], effect: Effect) -> Result<(), Conflict> {
        for access in earlier {
            if let Some(access) = access
                && !self.has_seen(access)
            {
                return Err(Conflict {
                    access: *access,
                    effect,
                });
            }
        }
        Ok(())
    }

    /// Replaces the witnesses that `access` follows, or else the newer one.
    #[inline]
    fn add(&mut self, witnesses: &mut Witnesses, access: Access) {
        match *witnesses {
            [Some(first), _] if !self.has_seen(&first) => witnesses[1] = Some(access),
            [_, Some(second)] if !self.has_seen(&second) => {
                *witnesses = [Some(second), Some(access)]
            }
            _ => *witnesses = [Some(access), None],
        }
    }
}
