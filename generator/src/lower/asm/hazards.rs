//! What the compilers would get wrong if they trusted the slots, and what is probably a slip.

use super::listing::Listing;
use crate::lower::scope::Scope;
use crate::model::{Asm, Language, RegisterWidth, Shape, Slot, SlotId};

fn ids(asm: &Asm) -> impl Iterator<Item = SlotId> + use<> {
    (0..asm.slots.len()).map(SlotId)
}

fn has_input(slot: &Slot) -> bool {
    slot.register().is_some_and(|it| it.input.is_some())
}

fn is_general(slot: &Slot) -> bool {
    let width = slot.register().map(|it| &it.class.width);
    width.is_some_and(|it| it.rust == RegisterWidth::General || it.c == RegisterWidth::General)
}

/// Whether two slots are pinned to one register. Other than general ones overlap in many ways.
fn may_be_one(one: &Slot, other: &Slot) -> bool {
    one.pinned().zip(other.pinned()).is_some_and(|(a, b)| {
        a.name == b.name
            || (is_general(one) == is_general(other) && (a.number == b.number || !is_general(one)))
    })
}

fn make_scratch(slot: &mut Slot) {
    if let Some(register) = slot.register_mut() {
        register.is_scratch = register.output.is_none();
    }
}

/// Gives an input that the text overwrites a register that the compiler expects to lose.
pub(super) fn protect_inputs(asm: &mut Asm, listing: &Listing) {
    let has_text = listing.statements.iter().any(|it| !it.starts_with("."));
    for id in ids(asm) {
        let (slot, mut uses) = (&asm.slots[id.0], listing.uses_of(id));
        let clobber = slot
            .pinned()
            .map(|it| it.name.clone())
            .filter(|it| asm.clobbers.contains(it));
        // An instruction may change a pinned register without naming it, or under another name.
        let is_out_of_sight = slot.pinned().is_some()
            && (listing.writes_unlisted || (has_text && uses.clone().next().is_none()));
        let is_written = clobber.is_some() || is_out_of_sight || uses.any(|it| it.is_written);
        let mut outputs = asm.slots.iter().filter(|it| it.output().is_some());
        if is_written && !outputs.any(|it| may_be_one(slot, it)) {
            make_scratch(&mut asm.slots[id.0]);
        }
        // No compiler lets an operand's register be a clobber too.
        asm.clobbers.retain(|it| Some(it) != clobber.as_ref());
    }
}

/// Keeps an output out of the registers of the inputs that are read after it is written.
pub(super) fn protect_outputs(asm: &mut Asm, listing: &Listing) {
    for id in ids(asm) {
        let slot = &asm.slots[id.0];
        if slot.output().is_none_or(|it| it.early) {
            continue;
        }
        let first = listing.uses_of(id).next().map_or(0, |it| it.statement);
        // An exclusive store writes its status while it still needs its operands.
        let is_exclusive = listing
            .statements
            .get(first)
            .is_some_and(|it| it.starts_with("strex stlex stx stlx"));
        let end = first + usize::from(!is_exclusive);
        let later = (listing.uses.iter()).filter(|it| it.statement >= end || listing.has_label);
        let mut inputs = Vec::from_iter(later.map(|it| it.slot.0));
        inputs.retain(|&it| it != id.0 && has_input(&asm.slots[it]));
        let mut others = ids(asm).filter(|&it| it != id).map(|it| &asm.slots[it.0]);
        if others.any(|it| has_input(it) && may_be_one(slot, it)) {
            // It cannot be early, and the compiler may use that register for an input of equal value.
            let may_get_it =
                |it: &Slot| it.pinned().is_none() && is_general(it) == is_general(slot);
            inputs.retain(|&it| may_get_it(&asm.slots[it]));
            inputs
                .into_iter()
                .for_each(|it| make_scratch(&mut asm.slots[it]));
        } else if let Some(output) = asm.slots[id.0]
            .register_mut()
            .and_then(|it| it.output.as_mut())
        {
            output.early = !inputs.is_empty();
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
                    !input.expression.text.ends_with(".len()")
                        && mentions.any(|before| !before.trim_end().ends_with('*'))
                })
        };
        let slot = ids(asm).find(|id| reaches_memory(id) || is_pointer(id));
        let spelt_out = || {
            let pinned = asm.slots.iter().filter_map(|it| Some(&it.pinned()?.name));
            let accesses = || {
                listing
                    .statements
                    .iter()
                    .filter(|it| !it.starts_with("lea"))
            };
            let mut names = pinned.chain(&asm.clobbers);
            names
                .find(|name| accesses().any(|it| it.addresses_with(name)))
                .cloned()
        };
        if let Some(name) = slot
            .map(|id| format!("${}", asm.slots[id.0].name))
            .or_else(spelt_out)
        {
            self.warn(
                "text",
                format!("`{name}` is an address, and no `effects` are stated"),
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

    /// On x86, one text serves both languages only if they read it in one syntax.
    pub(super) fn check_syntax(&self, listing: &Listing) {
        let backend = self.backend;
        if self.language == Language::C
            && backend.architecture.is_some_and(|it| it.c_names_by_size)
            && backend.has_destination_last == Some(false)
            && listing
                .statements
                .iter()
                .any(|it| it.operands.len() > 1 && !it.starts_with("."))
        {
            let message =
                "Rust reads this back end's assembly in Intel's order, and C in AT&T's".to_owned();
            let help = "add \"att_syntax\" to `asm_options`, or build C with `-masm=intel`";
            self.context
                .warn(backend.record, "asm_options", message, help);
        }
    }

    /// Finds operands in the order of another syntax.
    pub(super) fn check_order(&self, asm: &Asm, listing: &Listing) {
        let backend = self.backend;
        let is_order_known =
            backend.architecture.is_some() && backend.has_destination_last.is_some();
        for id in ids(asm).filter(|id| !has_input(&asm.slots[id.0])) {
            let slot = &asm.slots[id.0];
            let is_only_read =
                slot.output().is_some() && listing.uses_of(id).all(|it| !it.is_written);
            let mut others = listing
                .uses_of(id)
                .flat_map(|it| listing.uses_in(it.statement));
            let overwritten = others.find(|it| {
                it.is_written && !it.in_address && asm.slots[it.slot.0].output().is_none()
            });
            if let Some(input) = overwritten.filter(|_| is_only_read && is_order_known) {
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
