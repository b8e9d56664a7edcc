//! What the compilers would get wrong if they trusted the slots, and what is probably a slip.

use super::listing::Listing;
use crate::lower::scope::Scope;
use crate::model::{Asm, Shape, Slot, SlotId};

fn ids(asm: &Asm) -> impl Iterator<Item = SlotId> + use<> {
    (0..asm.slots.len()).map(SlotId)
}

fn has_input(slot: &Slot) -> bool {
    slot.register().is_some_and(|it| it.input.is_some())
}

/// Gives an input that the text overwrites a register that the compiler expects to lose.
pub(super) fn protect_inputs(asm: &mut Asm, listing: &Listing) {
    for id in ids(asm) {
        let is_given_up = asm.slots[id.0].pinned().is_some_and(|pinned| {
            let mut outputs = asm.slots.iter().filter(|it| it.output().is_some());
            asm.clobbers.contains(&pinned.name)
                || outputs.any(|it| it.pinned().is_some_and(|it| it.number == pinned.number))
        });
        if let Some(register) = asm.slots[id.0].register_mut() {
            register.is_scratch = register.output.is_none()
                && !is_given_up
                && listing.uses_of(id).any(|it| it.is_written);
        }
    }
}

/// Keeps an output out of the registers of the inputs that are read after it is written.
pub(super) fn protect_outputs(asm: &mut Asm, listing: &Listing) {
    let has_pinned_input = asm
        .slots
        .iter()
        .any(|it| has_input(it) && it.pinned().is_some());
    for id in ids(asm) {
        let first = listing.uses_of(id).next().map_or(0, |it| it.statement);
        let mut later =
            (listing.uses.iter()).filter(|it| it.statement > first || listing.has_label);
        let is_early = later.any(|it| it.slot != id && has_input(&asm.slots[it.slot.0]));
        // Pinning two slots to one register says that they share it.
        let may_share = has_pinned_input && asm.slots[id.0].pinned().is_some();
        if let Some(output) = asm.slots[id.0]
            .register_mut()
            .and_then(|it| it.output.as_mut())
        {
            output.early |= is_early && !may_share;
        }
    }
}

impl Scope<'_, '_> {
    /// Assembly that has an address and states no effects may do anything to memory.
    pub(super) fn assume_effects(&self, asm: &mut Asm, listing: &Listing) {
        let reaches_memory = |id: &SlotId| {
            let mut addresses = listing.uses_of(*id).filter(|it| it.in_address);
            addresses.any(|it| !listing.statements[it.statement].starts_with("lea"))
                && asm.slots[id.0].register().is_some()
        };
        let is_pointer = |id: &SlotId| {
            let Some(input) = asm.slots[id.0].register().and_then(|it| it.input.as_ref()) else {
                return false;
            };
            let mut addresses = self
                .signature
                .values()
                .filter(|(_, ty)| self.actual(ty).is_address());
            matches!(input.shape, Shape::Pointer(_))
                || addresses.any(|(operand, _)| {
                    let mut mentions = input.expression.contexts(&operand.name);
                    mentions.any(|before| !before.trim_end().ends_with('*'))
                })
        };
        if let Some(id) = ids(asm).find(|id| reaches_memory(id) || is_pointer(id)) {
            let name = &asm.slots[id.0].name;
            self.warn(
                "text",
                format!("`${name}` is an address, and no `effects` are stated"),
                "it is taken to read and write memory: set `effects` to `ReadsMemory`, \
                 `WritesMemory`, or `Effects<>` if it only computes with the address",
            );
            asm.effects = asm.effects.with_memory();
        }
    }

    /// A comment may name an operand on purpose, to keep it alive.
    pub(super) fn check_comments(&self, asm: &Asm, listing: &Listing) {
        let is_missed = |id: &SlotId| {
            let slot = &asm.slots[id.0];
            let is_undefined = slot.output().is_some() && !has_input(slot);
            (is_undefined || !listing.statements.is_empty())
                && slot.pinned().is_none()
                && listing.uses_of(*id).next().is_none()
        };
        let slots = ids(asm).filter(is_missed).map(|id| &asm.slots[id.0].name);
        let spelt = asm
            .spelt_operands()
            .into_iter()
            .filter(|it| !listing.spelt.contains(it));
        for name in slots.chain(spelt.map(|index| &self.signature.operands[index].name)) {
            self.warn(
                "text",
                format!("`${name}` stands only in a comment of the assembly text"),
                "no instruction gets it there",
            );
        }
    }

    /// Finds operands in the order of another syntax.
    pub(super) fn check_order(&self, asm: &Asm, listing: &Listing) {
        for id in ids(asm).filter(|id| !has_input(&asm.slots[id.0])) {
            let slot = &asm.slots[id.0];
            let is_only_read =
                slot.output().is_some() && listing.uses_of(id).all(|it| !it.is_written);
            let beside = |statement| {
                listing
                    .uses
                    .iter()
                    .filter(move |it| it.statement == statement)
            };
            let mut others = listing.uses_of(id).flat_map(|it| beside(it.statement));
            let overwritten = others.find(|it| {
                it.is_written && !it.in_address && asm.slots[it.slot.0].output().is_none()
            });
            if let Some(input) =
                overwritten.filter(|_| is_only_read && self.backend.architecture.is_some())
            {
                let (output, input) = (&slot.name, &asm.slots[input.slot.0].name);
                self.warn(
                    "text",
                    format!("this seems to read `${output}` and to overwrite the input `${input}`"),
                    "if the instruction has its destination elsewhere, give that slot as an `InOut`",
                );
            }
        }
    }
}
