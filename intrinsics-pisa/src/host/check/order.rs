//! The happens-before relation of C++'s memory model, with PISA's scopes.
//!
//! Program order and barriers are decided by comparing two numbers. Releases and acquires form a
//! graph, which is searched backwards only when that is not enough. Vector clocks would need an
//! entry for every work-item of the launch.

use std::collections::BinaryHeap;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::{ACQ_REL, ACQUIRE, RELEASE, SEQ_CST};

/// What a memory order does.
#[derive(Clone, Copy)]
pub(in crate::host) struct Order {
    pub acquires: bool,
    pub releases: bool,
}

impl Order {
    pub const RELAXED: Self = Self {
        acquires: false,
        releases: false,
    };

    #[inline]
    pub fn of(order: i32) -> Self {
        Self {
            acquires: matches!(order, ACQUIRE | ACQ_REL | SEQ_CST),
            releases: matches!(order, RELEASE | ACQ_REL | SEQ_CST),
        }
    }
}

/// How far a fence reaches. The host takes no part in a launch, so `SYSTEM` is `Gpu` too.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::host) enum Scope {
    Subgroup,
    Workgroup,
    Gpu,
}

/// A set of address spaces.
#[derive(Clone, Copy, Default, PartialEq)]
pub(in crate::host) struct Spaces(u8);

impl Spaces {
    pub const GLOBAL: Self = Self(1);
    pub const SHARED: Self = Self(2);
    pub const BOTH: Self = Self(3);
}

/// When a work-item did something. A group's clock ticks at each barrier and release.
#[derive(Clone, Copy)]
pub(super) struct Moment {
    pub group: u64,
    /// It would take hours of barriers in one group to overflow.
    tick: u32,
    pub item: u32,
}

/// A set of past accesses: a node of the graph, or none. Later nodes have greater numbers.
type Past = Option<u32>;

struct Node {
    /// The accesses that it orders.
    spaces: Spaces,
    /// When it was made. It holds nothing later.
    moment: Moment,
    /// For a release: it holds its work-item's accesses, and its group's before this tick.
    barrier: Option<u32>,
    parents: [Past; 2],
}

/// What an acquire of an element's present value brings.
#[derive(Default)]
pub(super) struct Releases {
    /// To any work-item.
    gpu: Past,
    /// To those of `group`.
    workgroup: Past,
    group: u64,
}

#[derive(Clone, Default)]
struct Knowledge {
    acquired: Past,
    /// By scope, what its release fences let its relaxed writes pass on.
    fenced: [Past; 3],
    /// By scope, what its relaxed reads have picked up for an acquire fence.
    pending: [Past; 3],
    /// What its latest atomic read brought, and whether it acquired that.
    latest: (Past, Past, bool),
}

/// A backward search from one node, which later questions continue.
#[derive(Default)]
struct Search {
    from: (Past, Spaces),
    frontier: BinaryHeap<u32>,
    /// The ticks before which the accesses of a group, or of one of its work-items, are covered.
    found: FxHashMap<(u64, Option<u32>), u32>,
}

#[derive(Default)]
pub(in crate::host) struct HappensBefore {
    group: u64,
    tick: u32,
    /// The tick that the latest barrier began.
    barrier: u32,
    items: Vec<Knowledge>,
    nodes: Vec<Node>,
    /// How many nodes global memory may refer to. The rest die with their group.
    lasting: usize,
    /// How many the latest pruning left.
    kept: usize,
    search: Search,
}

impl HappensBefore {
    pub(super) fn begin_group(&mut self, group: u64, items: usize) {
        (self.group, self.tick, self.barrier) = (group, 0, 0);
        self.items.clear();
        self.items.resize(items, Knowledge::default());
        self.nodes.truncate(self.lasting);
        self.search = Search::default();
    }

    /// Whether the graph has grown enough to pay for a pass over this many elements.
    pub(super) fn is_worth_pruning(&self, elements: usize) -> bool {
        self.nodes.len() > 2 * self.kept + elements
    }

    /// Between groups, drops the nodes that can decide nothing any more, so that the graph grows
    /// with the buffers and not with the number of groups. Only accesses by `groups` are still
    /// asked about, and only `roots` still lead into the graph.
    pub(super) fn prune<'a>(
        &mut self,
        groups: &FxHashSet<u64>,
        roots: impl Iterator<Item = &'a mut Releases>,
    ) {
        let mut moved: Vec<Past> = Vec::with_capacity(self.nodes.len());
        for mut node in std::mem::take(&mut self.nodes) {
            node.barrier = node.barrier.filter(|_| groups.contains(&node.moment.group));
            node.parents = node.parents.map(|parent| moved[parent? as usize]);
            let (older, newer) = (
                node.parents[0].min(node.parents[1]),
                node.parents[0].max(node.parents[1]),
            );
            moved.push(if node.spaces == Spaces::SHARED {
                None
            } else if node.barrier.is_none() && self.plainly_holds(newer, older) {
                newer
            } else {
                // From now on it is asked about global memory alone.
                self.nodes.push(Node {
                    spaces: Spaces::BOTH,
                    ..node
                });
                Some(self.nodes.len() as u32 - 1)
            });
        }
        for root in roots {
            *root = Releases {
                gpu: root.gpu.and_then(|node| moved[node as usize]),
                ..Releases::default()
            };
        }
        (self.kept, self.lasting) = (self.nodes.len(), self.nodes.len());
    }

    /// Whether a short search from `newer` finds `older`.
    fn plainly_holds(&self, newer: Past, older: Past) -> bool {
        let mut frontier = vec![newer];
        for _ in 0..64 {
            match frontier.pop() {
                Some(past) if past == older || older.is_none() => return true,
                Some(past @ Some(node)) if past > older => {
                    frontier.extend(self.nodes[node as usize].parents)
                }
                Some(_) => {}
                None => break,
            }
        }
        false
    }

    #[inline]
    pub(super) fn now(&self, item: usize) -> Moment {
        Moment {
            group: self.group,
            tick: self.tick,
            item: item as u32,
        }
    }

    /// Whether an access to `space` at `earlier` happens before what `item` does now.
    #[inline]
    pub(super) fn precedes(&mut self, earlier: Moment, item: usize, space: Spaces) -> bool {
        if earlier.group == self.group
            && (earlier.item as usize == item || earlier.tick < self.barrier)
        {
            return true;
        }
        self.items[item]
            .acquired
            .is_some_and(|past| self.holds(past, earlier, space))
    }

    fn holds(&mut self, past: u32, access: Moment, space: Spaces) -> bool {
        let Search {
            from,
            frontier,
            found,
        } = &mut self.search;
        if *from != (Some(past), space) {
            *from = (Some(past), space);
            frontier.clear();
            frontier.push(past);
            found.clear();
            found.shrink_to(64);
        }
        loop {
            let covers = |item| {
                found
                    .get(&(access.group, item))
                    .is_some_and(|&end| access.tick < end)
            };
            if covers(None) || covers(Some(access.item)) {
                return true;
            }
            let Some(&newest) = frontier.peek() else {
                return false;
            };
            let node = &self.nodes[newest as usize];
            if (node.moment.group, node.moment.tick) <= (access.group, access.tick) {
                return false;
            }
            // Nodes come off newest first, so all copies of one come together.
            while frontier.peek() == Some(&newest) {
                frontier.pop();
            }
            if node.spaces.0 & space.0 != 0 {
                frontier.extend(node.parents.iter().flatten());
                if let Some(barrier) = node.barrier {
                    let Moment { group, tick, item } = node.moment;
                    found.entry((group, None)).or_insert(barrier);
                    found.entry((group, Some(item))).or_insert(tick);
                }
            }
        }
    }

    fn add(
        &mut self,
        item: usize,
        spaces: Spaces,
        barrier: Option<u32>,
        parents: [Past; 2],
    ) -> Past {
        self.nodes.push(Node {
            spaces,
            moment: self.now(item),
            barrier,
            parents,
        });
        Some(self.nodes.len() as u32 - 1)
    }

    fn join(&mut self, a: Past, b: Past) -> Past {
        let has_b = |a: u32| {
            let node = &self.nodes[a as usize];
            Some(a) == b || node.spaces == Spaces::BOTH && node.parents.contains(&b)
        };
        match (a, b) {
            (None, only) | (only, None) => only,
            (Some(first), _) if has_b(first) => a,
            _ => self.add(0, Spaces::BOTH, None, [a, b]),
        }
    }

    /// All that `item` has done or acquired in `spaces`.
    fn release(&mut self, item: usize, spaces: Spaces) -> Past {
        self.tick = self.tick.saturating_add(1);
        self.add(
            item,
            spaces,
            Some(self.barrier),
            [self.items[item].acquired, None],
        )
    }

    fn acquire(&mut self, item: usize, past: Past) {
        self.items[item].acquired = self.join(self.items[item].acquired, past);
    }

    /// Keeps `past` for an acquire fence of `scope` or wider.
    fn hold(&mut self, item: usize, scope: Scope, past: Past) {
        let pending = self.items[item].pending[scope as usize];
        self.items[item].pending[scope as usize] = self.join(pending, past);
    }

    pub(super) fn read_from(&mut self, item: usize, releases: &Releases, order: Order) {
        let nearby = releases.workgroup.filter(|_| releases.group == self.group);
        // A spin loop reads the same thing again and again.
        let read = (nearby, releases.gpu, order.acquires);
        if std::mem::replace(&mut self.items[item].latest, read) == read {
            return;
        }
        for (scope, past) in [(Scope::Workgroup, nearby), (Scope::Gpu, releases.gpu)] {
            match order.acquires {
                true => self.acquire(item, past),
                false => self.hold(item, scope, past),
            }
        }
    }

    pub(super) fn write_to(
        &mut self,
        item: usize,
        releases: &mut Releases,
        order: Order,
        space: Spaces,
    ) {
        let [_, workgroup, gpu] = match order.releases {
            true => [self.release(item, Spaces::BOTH); 3],
            false => self.items[item].fenced,
        };
        let nearby = releases.workgroup.filter(|_| releases.group == self.group);
        (releases.workgroup, releases.group) = (self.join(nearby, workgroup), self.group);
        if space == Spaces::GLOBAL && gpu.is_some() {
            releases.gpu = self.join(releases.gpu, gpu);
            self.lasting = self.nodes.len();
        }
    }

    pub(super) fn fence(&mut self, item: usize, order: Order, scope: Scope, spaces: Spaces) {
        let reached = 0..=scope as usize;
        if order.acquires {
            for scope in reached.clone() {
                let mut past = self.items[item].pending[scope];
                if spaces == Spaces::BOTH {
                    self.items[item].pending[scope] = None;
                } else if past.is_some() {
                    past = self.add(item, spaces, None, [past, None]);
                }
                self.acquire(item, past);
            }
        }
        if order.releases {
            let released = self.release(item, spaces);
            for scope in reached {
                let earlier = self.items[item].fenced[scope].filter(|_| spaces != Spaces::BOTH);
                self.items[item].fenced[scope] = self.join(earlier, released);
            }
        }
    }

    /// Work-items that wait for one another pass on what they fenced, as relaxed atomics would.
    fn meet(&mut self, items: impl Iterator<Item = usize> + Clone, scope: Scope) {
        let mut all = None;
        for item in items.clone() {
            all = self.join(all, self.items[item].fenced[scope as usize]);
        }
        if all.is_some() {
            items.for_each(|item| self.hold(item, scope, all));
        }
    }

    pub fn meet_in_subgroup(&mut self, items: impl Iterator<Item = usize> + Clone) {
        self.meet(items, Scope::Subgroup);
    }

    /// `items` pass a barrier. If it is `fenced`, the rest of the group, which has returned, counts
    /// as having arrived.
    pub fn barrier(&mut self, items: impl Iterator<Item = usize> + Clone, fenced: bool) {
        if !fenced {
            return self.meet(items, Scope::Workgroup);
        }
        self.tick = self.tick.saturating_add(1);
        self.barrier = self.tick;
        let mut all = None;
        for item in 0..self.items.len() {
            all = self.join(all, self.items[item].acquired);
        }
        if all.is_some() {
            self.items.iter_mut().for_each(|item| item.acquired = all);
        }
    }
}
