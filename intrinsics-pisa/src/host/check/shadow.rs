//! What is remembered of the accesses to each element. Here that is a scalar, be it a part of a struct.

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

/// One fact about each element of a page. It takes no room until some element has it.
struct Column<T>(Vec<Option<T>>);

impl<T> Default for Column<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> Column<T> {
    #[inline]
    fn get(&self, index: usize) -> Option<&T> {
        self.0.get(index)?.as_ref()
    }

    #[inline]
    fn slot(&mut self, index: usize) -> &mut Option<T> {
        if self.0.is_empty() {
            self.0.resize_with(PAGE, || None);
        }
        &mut self.0[index]
    }

    #[inline]
    fn set(&mut self, index: usize, value: Option<T>) {
        if value.is_some() || !self.0.is_empty() {
            *self.slot(index) = value;
        }
    }
}

#[derive(Default)]
struct Page {
    write: Column<Access>,
    /// The [`Witnesses`] of reads.
    reads: [Column<Access>; 2],
    /// What has happened atomically since `write`.
    atomic: Column<Box<AtomicHistory>>,
}

/// One element's accesses.
pub(super) struct History<'a> {
    page: &'a mut Page,
    index: usize,
}

#[derive(Default)]
struct AtomicHistory {
    writes: Witnesses,
    reads: Witnesses,
    releases: Releases,
}

/// Pages by element size and number. During a launch, an address only ever has one type.
type Pages = FxHashMap<(usize, usize), Page>;

#[derive(Default)]
pub(super) struct Shadow {
    global: Pages,
    shared: Pages,
}

impl Shadow {
    #[inline]
    pub fn history(&mut self, target: Target) -> History<'_> {
        let pages = if target.is_shared {
            &mut self.shared
        } else {
            &mut self.global
        };
        let element = target.address >> target.size.trailing_zeros();
        History {
            page: pages.entry((target.size, element / PAGE)).or_default(),
            index: element % PAGE,
        }
    }

    pub fn global_len(&self) -> usize {
        self.global.len() * PAGE
    }

    /// The groups that made the accesses to global memory that are still remembered.
    pub fn global_groups(&self) -> FxHashSet<u64> {
        let mut groups = FxHashSet::default();
        for page in self.global.values() {
            let plain = page.reads.iter().chain([&page.write]).flat_map(|it| &it.0);
            let atomic = page.atomic.0.iter().flatten();
            let all = plain.chain(atomic.flat_map(|it| it.writes.iter().chain(&it.reads)));
            groups.extend(all.flatten().map(|access| access.moment.group));
        }
        groups
    }

    pub fn global_releases(&mut self) -> impl Iterator<Item = &mut Releases> {
        let histories = self.global.values_mut().flat_map(|page| &mut page.atomic.0);
        histories.flatten().map(|history| &mut history.releases)
    }

    pub fn forget_shared(&mut self) {
        for page in self.shared.values_mut() {
            page.write.0.clear();
            page.reads.iter_mut().for_each(|column| column.0.clear());
            page.atomic.0.clear();
        }
    }
}

impl History<'_> {
    #[inline]
    pub fn is_written(&self) -> bool {
        let atomic = self.page.atomic.get(self.index);
        self.page.write.get(self.index).is_some() || atomic.is_some_and(|it| it.writes[0].is_some())
    }

    /// Adds an access, with the ordering that it brings, unless it races with an earlier one.
    #[inline]
    pub fn record(
        self,
        access: Access,
        effect: Effect,
        space: Spaces,
        order: &mut HappensBefore,
    ) -> Result<(), Conflict> {
        let Self { page, index } = self;
        let item = access.moment.item as usize;
        let atomic = page.atomic.get(index);
        if let (Effect::AtomicRead(how) | Effect::AtomicUpdate(how), Some(atomic)) =
            (effect, atomic)
        {
            order.read_from(item, &atomic.releases, how);
        }

        let mut view = View { order, item, space };
        let mut reads = [0, 1].map(|witness| page.reads[witness].get(index).copied());
        view.follows(&[page.write.get(index).copied()], Effect::Write)?;
        if !matches!(effect, Effect::Read | Effect::AtomicRead(_)) {
            view.follows(&reads, Effect::Read)?;
        }
        if let (Effect::Read | Effect::Write, Some(atomic)) = (effect, atomic) {
            view.follows(&atomic.writes, Effect::AtomicWrite(Order::RELAXED))?;
            if matches!(effect, Effect::Write) {
                view.follows(&atomic.reads, Effect::AtomicRead(Order::RELAXED))?;
            }
        }

        match effect {
            Effect::Read => view.add(&mut reads, access),
            Effect::Write => {
                page.write.set(index, Some(access));
                page.atomic.set(index, None);
                reads = [None; 2];
            }
            Effect::AtomicRead(_) => view.add(
                &mut page.atomic.slot(index).get_or_insert_default().reads,
                access,
            ),
            Effect::AtomicWrite(how) | Effect::AtomicUpdate(how) => {
                let atomic = page.atomic.slot(index).get_or_insert_default();
                view.add(&mut atomic.writes, access);
                // As in C++, an update continues a release sequence and a store ends it.
                if matches!(effect, Effect::AtomicWrite(_)) {
                    atomic.releases = Releases::default();
                }
                order.write_to(item, &mut atomic.releases, how, space);
            }
        }
        page.reads[0].set(index, reads[0]);
        page.reads[1].set(index, reads[1]);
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
