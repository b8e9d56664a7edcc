//! Which lowering serves which types, and when.

use std::sync::Arc;

use intrinsics_tablegen::Record;

use super::{Context, Result};
use crate::model::{Language, Lowering, Signature, Type};

/// One type for each type parameter.
pub(super) type Instance = Vec<Arc<Type>>;

/// The instances that some lowering names.
pub(super) fn named_instances(lowerings: &[Lowering]) -> Vec<Instance> {
    let mut instances = Vec::new();
    for lowering in lowerings {
        if !lowering.only.is_empty() && !instances.contains(&lowering.only) {
            instances.push(lowering.only.clone());
        }
    }
    instances
}

/// The instances that the lowerings have to serve. Where none names any, one stands for all.
pub(super) fn instances(
    signature: &Signature,
    lowerings: &[Lowering],
    has_bounds: bool,
) -> Vec<Instance> {
    let named = named_instances(lowerings);
    if named.is_empty() {
        return vec![Vec::new()];
    }
    if has_bounds {
        return named;
    }
    crate::combinations::product(
        signature
            .parameters
            .iter()
            .map(|parameter| parameter.set.types.clone()),
    )
}

impl<'r> Context<'r> {
    /// Records what takes precedence over each lowering, and refuses one that is never used.
    pub(super) fn order_lowerings(
        &self,
        intrinsic: Record<'r>,
        language: Language,
        lowerings: &mut [Lowering],
        instances: &[Instance],
    ) -> Result<()> {
        for index in 0..lowerings.len() {
            let (earlier, [lowering, ..]) = lowerings.split_at_mut(index) else {
                break;
            };
            for condition in earlier.iter().map(|earlier| &earlier.condition) {
                let is_done = |instance: &Instance| {
                    earlier
                        .iter()
                        .any(|it| it.condition == *condition && it.serves(instance))
                };
                if !lowering.unless.contains(condition)
                    && instances
                        .iter()
                        .filter(|it| lowering.serves(it))
                        .all(is_done)
                {
                    lowering.unless.push(condition.clone());
                }
            }
            if lowering
                .unless
                .iter()
                .any(|condition| condition.is_empty() || *condition == lowering.condition)
            {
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
    pub(super) fn check_coverage(
        &self,
        intrinsic: Record<'r>,
        lowerings: &[Lowering],
        instances: &[Instance],
    ) -> Result<()> {
        for lowering in lowerings {
            let in_force = |other: &&Lowering| {
                other.condition.is_empty() || other.condition == lowering.condition
            };
            if let Some(missing) = instances.iter().find(|it| {
                !lowerings
                    .iter()
                    .filter(in_force)
                    .any(|other| other.serves(it))
            }) {
                let types: Vec<_> = missing
                    .iter()
                    .map(|ty| ty.spelling.rust.text.as_str())
                    .collect();
                let message = format!(
                    "no lowering serves `{}` when \"{}\" is in force",
                    types.join(", "),
                    lowering.backend
                );
                return Err(self.fail(intrinsic, "lowerings", message));
            }
        }
        Ok(())
    }
}
