//! Every public intrinsic of every set, with the address that opens it.

use std::collections::BTreeMap;

use crate::emit::docs::verifications;
use crate::model::{InstructionSet, Intrinsic, Module};

pub(super) struct Entry<'a> {
    pub set: &'a InstructionSet,
    pub module: &'a Module,
    pub topic: &'a str,
    pub intrinsic: &'a Intrinsic,
    /// The name in C that it shares with others.
    pub overload: Option<String>,
    /// Such as `hexagon::v64::Q6_V_vzero`.
    pub path: String,
}

impl Entry<'_> {
    /// Such as `hexagon::v64`.
    pub fn home(&self) -> &str {
        self.path.rsplit_once("::").map_or("", |it| it.0)
    }
}

pub(super) struct Catalogue<'a> {
    pub entries: Vec<Entry<'a>>,
    /// The entries of each name, the one that it most likely means first.
    by_name: BTreeMap<&'a str, Vec<usize>>,
}

/// Whether a lowering that was verified in this way has run.
pub(super) fn is_executed(verified: &str) -> bool {
    verified.starts_with("executed")
}

impl<'a> Catalogue<'a> {
    pub fn new(sets: &[&'a InstructionSet]) -> Self {
        let mut entries = Vec::new();
        for &set in sets {
            let overloads = set.c_functions.iter().flat_map(|it| &it.overloads);
            let overloads =
                overloads.flat_map(|it| it.members.iter().map(|(name, _)| (name, &it.name)));
            let overloads = BTreeMap::from_iter(overloads);
            for (module, topic) in set.topics().filter(|(module, _)| !module.is_private) {
                let home = match module.is_root {
                    true => set.name().to_owned(),
                    false => format!("{}::{}", set.name(), module.name),
                };
                entries.extend(topic.intrinsics.iter().map(|intrinsic| {
                    Entry {
                        set,
                        module,
                        topic: &topic.name,
                        intrinsic,
                        overload: overloads
                            .get(&intrinsic.name)
                            .map(|it| format!("{}{it}", set.c_prefix)),
                        path: format!("{home}::{}", intrinsic.name),
                    }
                }));
            }
        }
        let mut by_name = BTreeMap::<_, Vec<_>>::new();
        for (index, entry) in entries.iter().enumerate() {
            let name = entry.intrinsic.name.as_str();
            by_name.entry(name).or_default().push(index);
        }
        for namesakes in by_name.values_mut() {
            namesakes.sort_by_cached_key(|&index| {
                let (module, intrinsic) = (entries[index].module, entries[index].intrinsic);
                let has_run = verifications(intrinsic).iter().any(|it| is_executed(it.2));
                let size = std::cmp::Reverse(module.intrinsics().count());
                // Definitions tend to go from old to new, and from narrow to wide.
                let place = std::cmp::Reverse(index);
                let lacks = [intrinsic.semantics.is_none(), intrinsic.macros.is_empty()];
                let is_raw = module.immediates_trait.is_some();
                (!module.is_root, !has_run, is_raw, lacks, size, place)
            });
        }
        Self { entries, by_name }
    }

    /// The entries that have the name of `entry`, with that one among them.
    pub fn namesakes(&self, entry: &Entry) -> impl Iterator<Item = &Entry<'a>> {
        let indices = self.by_name.get(entry.intrinsic.name.as_str());
        indices.into_iter().flatten().map(|&it| &self.entries[it])
    }

    /// How many of its namesakes come before `entry`.
    pub fn rank(&self, entry: &Entry) -> usize {
        let before = self.namesakes(entry);
        before.take_while(|it| it.path != entry.path).count()
    }

    /// What follows the `#` in its address.
    pub fn anchor<'e>(&self, entry: &'e Entry) -> &'e str {
        match self.rank(entry) {
            0 => &entry.intrinsic.name,
            _ => &entry.path,
        }
    }

    pub fn count_names(&self, set: &InstructionSet) -> usize {
        let is_in_set = |&index: &usize| self.entries[index].set.name() == set.name();
        let names = self.by_name.values();
        names.filter(|it| it.iter().any(is_in_set)).count()
    }
}
