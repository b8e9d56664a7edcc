//! No instruction may be two intrinsics.

use std::collections::BTreeMap;
use std::sync::Arc;

use intrinsics_tablegen::Record;
use rustc_hash::FxHashMap;

use super::encoding::Operands;
use super::syntax::Place;
use super::{Context, Result};
use crate::model::{
    Encoding, Immediate, MOST_BOUND_VALUES, OperandKind, Signature, SlotId, low_bits,
};

/// The intrinsics' opcodes, by directive and width, and then by the bits that they fix.
#[derive(Default)]
pub(super) struct Opcodes<'r>(BTreeMap<(String, u32), BTreeMap<u64, Vec<Opcode<'r>>>>);

struct Opcode<'r> {
    intrinsic: Record<'r>,
    /// Its place among the definitions.
    order: usize,
    encoding: Encoding,
    /// By slot. What is no immediate can have any value.
    immediates: Vec<Option<Arc<Immediate>>>,
}

/// Each operand is the slot of its index, and the result the one after them.
struct SignatureSlots<'a, 'r>(&'a Context<'r>, &'a Signature);

impl<'r> Operands<'r> for SignatureSlots<'_, 'r> {
    fn resolve(&mut self, (record, field): Place<'r, '_>, name: &str) -> Result<SlotId> {
        let known: Vec<_> = self
            .1
            .operands
            .iter()
            .map(|operand| operand.name.as_str())
            .chain(["result"])
            .collect();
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
    ) -> Result<()> {
        let Some(record) = context.get::<Option<Record>>(intrinsic, "opcode")? else {
            return Ok(());
        };
        let encoding = context.encoding(record, &mut SignatureSlots(context, signature))?;
        let immediates = signature
            .operands
            .iter()
            .map(|operand| match &operand.kind {
                OperandKind::Immediate(immediate) => Some(immediate.clone()),
                OperandKind::Value(_) => None,
            });
        let mask = encoding
            .fields
            .iter()
            .fold(u64::MAX, |mask, field| mask & !field.place(-1));
        let space = self
            .0
            .entry((encoding.directive.clone(), encoding.width))
            .or_default();
        space.entry(mask).or_default().push(Opcode {
            intrinsic,
            order,
            encoding,
            immediates: immediates.chain([None]).collect(),
        });
        Ok(())
    }

    /// Reports each opcode that meets an earlier one.
    pub fn check(&self, context: &Context<'r>) {
        let mut clashes = BTreeMap::new();
        let pairs = self.0.values().flat_map(|space| {
            space
                .iter()
                .flat_map(move |one| space.iter().map(move |other| (one, other)))
        });
        for ((mask, earlier), (other_mask, later)) in pairs {
            let key = |opcode: &Opcode| opcode.encoding.fixed & mask & other_mask;
            let mut candidates: FxHashMap<u64, Vec<&Opcode>> = FxHashMap::default();
            earlier
                .iter()
                .for_each(|opcode| candidates.entry(key(opcode)).or_default().push(opcode));
            for opcode in later {
                let candidates = candidates
                    .get(&key(opcode))
                    .into_iter()
                    .flatten()
                    .take_while(|it| it.order < opcode.order);
                if let Some(clash) = candidates
                    .filter_map(|first| Some((first.intrinsic, first.shared_word(opcode)?)))
                    .next()
                {
                    clashes
                        .entry(opcode.order)
                        .or_insert((opcode.intrinsic, clash));
                }
            }
        }
        for (intrinsic, (first, word)) in clashes.into_values() {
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

impl Opcode<'_> {
    /// Each part of the word that is constrained: its bits, and the values that they can have.
    fn constraints(&self) -> Vec<(u64, Vec<u64>)> {
        let encoding = &self.encoding;
        let mask = encoding
            .fields
            .iter()
            .fold(low_bits(encoding.width), |mask, field| {
                mask & !field.place(-1)
            });
        let mut constraints = vec![(mask, vec![encoding.fixed])];
        for (slot, immediate) in self.immediates.iter().enumerate() {
            let Some(immediate) = immediate
                .as_ref()
                .filter(|it| it.values.count() <= MOST_BOUND_VALUES)
            else {
                continue;
            };
            let place = |value| {
                encoding
                    .fields
                    .iter()
                    .filter(|it| it.slot.0 == slot)
                    .fold(0, |word, it| word | it.place(value))
            };
            // One that fills its fields constrains nothing.
            if immediate.values.count().ilog2() < place(-1).count_ones() {
                constraints.push((place(-1), immediate.values.iter().map(place).collect()));
            }
        }
        constraints
    }

    /// An instruction that both can be.
    fn shared_word(&self, other: &Self) -> Option<u64> {
        let mut constraints = self.constraints();
        constraints.extend(other.constraints());
        constraints.sort_by_key(|(_, values)| values.len());
        let (mut known, mut words) = (0, vec![0]);
        while !constraints.is_empty() {
            // Taking what overlaps first keeps the partial words few.
            let (mask, values) = constraints.remove(
                constraints
                    .iter()
                    .position(|(mask, _)| mask & known != 0)
                    .unwrap_or(0),
            );
            let open = constraints.iter().fold(0, |open, (mask, _)| open | mask);
            let agreeing = words.iter().flat_map(|word| {
                values
                    .iter()
                    .filter(move |value| (*value ^ word) & mask & known == 0)
                    .map(move |value| word | value)
            });
            // Words that differ only in bits that nothing else constrains are as good as one.
            words = agreeing
                .map(|word| (word & open, word))
                .rev()
                .collect::<BTreeMap<_, _>>()
                .into_values()
                .collect();
            known |= mask;
        }
        words.first().copied()
    }
}
