//! Tells a spin loop that never ends from a loop that is getting somewhere.

use rustc_hash::FxHashSet;

use crate::host::Site;

/// Counts a group's repeated reads since it last changed memory or read something new.
pub(in crate::host) struct Spin {
    limit: u64,
    /// Goes up with each sign of progress, which so resets every work-item's count.
    era: u64,
    repeats: u64,
    most_by_one: u64,
    /// What has been read atomically since memory last changed.
    polled: FxHashSet<usize>,
    readers: Vec<Reader>,
}

#[derive(Clone, Default)]
struct Reader {
    /// The addresses of its latest plain reads. Going round more than these is work, not waiting.
    recent: [usize; 2],
    era: u64,
    repeats: u64,
    site: Option<Site>,
}

impl Spin {
    pub fn new(limit: u64) -> Self {
        Self {
            limit,
            era: 0,
            repeats: 0,
            most_by_one: 0,
            polled: FxHashSet::default(),
            readers: Vec::new(),
        }
    }

    pub fn begin_group(&mut self, items: usize) {
        self.readers.clear();
        self.readers.resize(items, Reader::default());
        self.progress();
    }

    /// Notes that memory has changed.
    #[inline]
    pub fn progress(&mut self) {
        self.restart();
        if !self.polled.is_empty() {
            self.polled.clear();
            self.polled.shrink_to(16);
        }
    }

    #[inline]
    fn restart(&mut self) {
        self.era += 1;
        (self.repeats, self.most_by_one) = (0, 0);
    }

    #[inline]
    pub fn plain_read(&mut self, item: usize, address: usize, site: Site) {
        let recent = &mut self.readers[item].recent;
        if recent[0] == address || recent[1] == address {
            self.repeat(item, site);
        } else {
            *recent = [address, recent[0]];
            self.restart();
        }
    }

    pub fn atomic_read(&mut self, item: usize, address: usize, site: Site) {
        if self.polled.insert(address) {
            self.restart();
        } else {
            self.repeat(item, site);
        }
    }

    fn repeat(&mut self, item: usize, site: Site) {
        let reader = &mut self.readers[item];
        reader.repeats = if reader.era == self.era {
            reader.repeats + 1
        } else {
            1
        };
        (reader.era, reader.site) = (self.era, Some(site));
        self.repeats += 1;
        self.most_by_one = self.most_by_one.max(reader.repeats);
    }

    /// Turns are fair, so by the time that one work-item has spun for long, all have had a chance.
    pub fn is_stuck(&self) -> bool {
        self.repeats > self.limit && self.most_by_one > self.limit / 64
    }

    /// Where the work-item is spinning, if it is.
    pub fn site(&self, item: usize) -> Option<Site> {
        self.readers
            .get(item)
            .filter(|reader| reader.era == self.era)?
            .site
    }
}
