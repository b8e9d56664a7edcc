//! No instruction may be two intrinsics.

mod operand;
mod pattern;
mod progression;
mod search;
mod sieve;
#[cfg(test)]
mod tests;
mod window;

use std::collections::BTreeMap;

use intrinsics_tablegen::Record;

use self::pattern::Pattern;
use super::encoding::Operands;
use super::syntax::Place;
use super::{Context, Result, has_operand_rule};
use crate::model::{Opcode, Signature, SlotId};

/// The intrinsics' opcodes, by directive and width.
#[derive(Default)]
pub(super) struct Opcodes<'r>(BTreeMap<(String, u32), Space<'r>>);

/// Opcodes that must differ, in the order of their definition.
#[derive(Default)]
struct Space<'r> {
    patterns: Vec<Pattern>,
    /// Each one's place among the definitions, and its intrinsic.
    owners: Vec<(usize, Record<'r>)>,
}

/// Each operand is the slot of its index. The result follows them, and then its members.
struct SignatureSlots<'a, 'r>(&'a Context<'r>, &'a Signature);

fn slot_names(signature: &Signature) -> Vec<&str> {
    let operands = signature.operands.iter().map(|it| it.name.as_str());
    let members = signature.result.named_parts().map(|it| it.0);
    operands.chain(["result"]).chain(members).collect()
}

impl<'r> Operands<'r> for SignatureSlots<'_, 'r> {
    fn resolve(&mut self, (record, field): Place<'r, '_>, name: &str) -> Result<SlotId> {
        let known = slot_names(self.1);
        let index = known.iter().position(|&known| known == name);
        index.map(SlotId).ok_or_else(|| {
            self.0.unknown(
                record,
                field,
                format!("`{name}` is no operand"),
                name,
                &known,
            )
        })
    }

    fn significant_bits(&self, id: SlotId) -> (&str, Option<u64>) {
        let operand = self.1.operands.get(id.0);
        let bits = operand
            .and_then(|it| it.immediate())
            .map_or(0, |it| it.values.significant_bits());
        (operand.map_or("result", |it| &it.name), Some(bits))
    }
}

impl<'r> Opcodes<'r> {
    pub fn add(
        &mut self,
        context: &Context<'r>,
        intrinsic: Record<'r>,
        order: usize,
        signature: &Signature,
    ) -> Result<Option<Opcode>> {
        let Some(record) = context.get::<Option<Record>>(intrinsic, "opcode")? else {
            return Ok(None);
        };
        let encoding = context.encoding(record, &mut SignatureSlots(context, signature))?;
        let immediates = signature
            .operands
            .iter()
            .enumerate()
            .filter_map(|(slot, operand)| Some((SlotId(slot), &operand.immediate()?.values)));
        if !has_operand_rule(intrinsic, "SharesOpcode") {
            let pattern = Pattern::new(encoding.fixed, &encoding.fields, immediates);
            let space = self
                .0
                .entry((encoding.directive.clone(), encoding.width))
                .or_default();
            space.patterns.push(pattern);
            space.owners.push((order, intrinsic));
        }
        let names = slot_names(signature)
            .into_iter()
            .map(str::to_owned)
            .collect();
        Ok(Some(Opcode { encoding, names }))
    }

    /// Reports each opcode that meets an earlier one.
    pub fn check(&self, context: &Context<'r>) {
        let mut clashes = BTreeMap::new();
        for space in self.0.values() {
            for (clash, &(order, intrinsic)) in sieve::clashes(&space.patterns)
                .into_iter()
                .zip(&space.owners)
            {
                if let Some(clash) = clash {
                    clashes.insert(order, (space.owners[clash.first].1, intrinsic, clash.word));
                }
            }
        }
        for (first, intrinsic, word) in clashes.into_values() {
            let message = format!(
                "`{}` and `{}` have the same encoding: {word:#x} is both",
                first.name(),
                intrinsic.name()
            );
            context.fail_with(intrinsic, "", message, |it| {
                it.label(first.span(), "the first")
            });
        }
    }
}
