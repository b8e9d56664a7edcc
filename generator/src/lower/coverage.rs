//! Which lowering serves which types. The combinations of types are counted, and never listed.

use std::sync::Arc;

use intrinsics_tablegen::Record;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Context, Result};
use crate::model::{Language, Lowering, Signature, Type};

/// One type for each type parameter, by the names of their records.
type Instance<'a> = Vec<&'a str>;

fn instance(types: &[Arc<Type>]) -> Instance<'_> {
    types.iter().map(|ty| ty.id.as_str()).collect()
}

/// Each list of types that some lowering names, with the lowerings that serve it.
pub(super) fn named_instances(lowerings: &[Lowering]) -> Vec<(&[Arc<Type>], Vec<usize>)> {
    let (mut instances, mut general) = (Vec::<(_, Vec<_>)>::new(), Vec::new());
    let mut places = FxHashMap::default();
    for (index, lowering) in lowerings.iter().enumerate() {
        if lowering.only.is_empty() {
            general.push(index);
            instances.iter_mut().for_each(|(_, it)| it.push(index));
            continue;
        }
        let place = *places.entry(instance(&lowering.only)).or_insert_with(|| {
            instances.push((&lowering.only[..], general.clone()));
            instances.len() - 1
        });
        instances[place].1.push(index);
    }
    instances
}

/// The lowerings of one language, by their condition.
pub(super) struct Coverage<'a> {
    signature: &'a Signature,
    groups: Vec<Group<'a>>,
    /// The instances that the lowerings name, if they need serve no others.
    limited_to: Option<Vec<&'a [Arc<Type>]>>,
    /// For each lowering, earlier ones under whose conditions all that it does is done.
    pub unless: Vec<Vec<usize>>,
}

struct Group<'a> {
    first: usize,
    condition: &'a str,
    serves_all: bool,
    instances: FxHashSet<Instance<'a>>,
}

impl<'a> Coverage<'a> {
    /// With `is_limited`, no instance matters that no lowering names.
    pub fn new(signature: &'a Signature, lowerings: &'a [Lowering], is_limited: bool) -> Self {
        let named = || {
            named_instances(lowerings)
                .into_iter()
                .map(|(types, _)| types)
        };
        let mut this = Self {
            signature,
            groups: Vec::new(),
            limited_to: is_limited
                .then(|| Vec::from_iter(named()))
                .filter(|it| !it.is_empty()),
            unless: Vec::new(),
        };
        let count = this.count();
        for (index, lowering) in lowerings.iter().enumerate() {
            let own = instance(&lowering.only);
            let done =
                (this.groups.iter()).filter(|it| it.serves_all || it.instances.contains(&own));
            this.unless.push(done.map(|group| group.first).collect());

            let condition = lowering.condition.text.as_str();
            let place = this.groups.iter().position(|it| it.condition == condition);
            let place = place.unwrap_or_else(|| {
                this.groups.push(Group {
                    first: index,
                    condition,
                    serves_all: false,
                    instances: FxHashSet::default(),
                });
                this.groups.len() - 1
            });
            let group = &mut this.groups[place];
            group.serves_all |=
                own.is_empty() || (group.instances.insert(own) && group.instances.len() == count);
        }
        this
    }

    fn count(&self) -> usize {
        let sizes = self
            .signature
            .parameters
            .iter()
            .map(|it| it.set.types.len());
        (self.limited_to.as_ref()).map_or_else(|| sizes.fold(1, usize::saturating_mul), Vec::len)
    }

    /// The last parameter varies fastest.
    fn nth(&self, mut index: usize) -> Vec<Arc<Type>> {
        if let Some(named) = &self.limited_to {
            return named[index].to_vec();
        }
        let sets = self
            .signature
            .parameters
            .iter()
            .rev()
            .map(|it| &it.set.types);
        let mut types = Vec::from_iter(sets.map(|set| {
            let ty = set[index % set.len()].clone();
            index /= set.len();
            ty
        }));
        types.reverse();
        types
    }

    /// An instance that neither `group` nor an unconditional lowering serves.
    fn missing(&self, group: &Group) -> Option<Vec<Arc<Type>>> {
        let always = self.groups.iter().find(|it| it.condition.is_empty());
        let in_force = || always.into_iter().chain([group]);
        if in_force().any(|it| it.serves_all) {
            return None;
        }
        let mut instances = (0..self.count()).map(|index| self.nth(index));
        instances.find(|types| !in_force().any(|it| it.instances.contains(&instance(types))))
    }
}

impl<'r> Context<'r> {
    pub(super) fn check_each_is_used(
        &self,
        intrinsic: Record<'r>,
        language: Language,
        lowerings: &[Lowering],
        coverage: &Coverage,
    ) -> Result<()> {
        for (lowering, unless) in lowerings.iter().zip(&coverage.unless) {
            let mut earlier = unless.iter().map(|&index| &lowerings[index].condition.text);
            if earlier.any(|it| it.is_empty() || *it == lowering.condition.text) {
                let message = format!(
                    "the {} lowering for \"{}\" is never used: an earlier one takes precedence",
                    language.name(),
                    lowering.backend
                );
                return Err(self.fail(intrinsic, "lowerings", message));
            }
        }
        Ok(())
    }

    /// A Rust function takes every instance wherever it exists, so each back end must serve them all.
    pub(super) fn check_all_are_served(
        &self,
        intrinsic: Record<'r>,
        lowerings: &[Lowering],
        coverage: &Coverage,
    ) -> Result<()> {
        for group in &coverage.groups {
            if let Some(missing) = coverage.missing(group) {
                let types = Vec::from_iter(missing.iter().map(|ty| ty.spelling.rust.text.as_str()));
                let message = format!(
                    "no lowering serves `{}` when \"{}\" is in force",
                    types.join(", "),
                    lowerings[group.first].backend
                );
                return Err(self.fail(intrinsic, "lowerings", message));
            }
        }
        Ok(())
    }
}
