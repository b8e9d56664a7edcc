//! On x86, C names a register by its operand's size, so extending one changes the instruction.
//!
//! An operand keeps its size wherever the text assembles with it, and so has a meaning of its own.

use super::listing::{Listing, Statement, Use};
use crate::model::{Asm, RegisterWidth, SlotId};

/// Their operands differ in size by design.
const MIXED: &str =
    "movz movsb movsw movsl movsx movd set crc32 in out cvt vcvt pinsr pextr vpinsr vpextr";
const SHIFTS: &str = "shl shr sal sar rol ror rcl rcr";
const NOT_FOR_BYTES: &str = "imul popcnt lzcnt tzcnt bsf bsr bswap bt lea cmov andn pdep pext";

/// Whether the text needs the whole register of a slot whose operand is narrower.
pub(super) fn needs_whole(asm: &Asm, listing: &Listing, id: SlotId) -> bool {
    let is_general = |it: &&Use| {
        let register = asm.slots[it.slot.0].register();
        register.is_some_and(|it| it.class.width.c == RegisterWidth::General)
    };
    let bits = |it: &Use| {
        let shapes = asm.slots[it.slot.0]
            .register()
            .into_iter()
            .flat_map(|it| it.shapes());
        Vec::from_iter(shapes.map(|shape| shape.bits().or(shape.is_pointer_sized().then_some(64))))
    };
    let is_fixed =
        |it: &Use| has_own_size(&listing.statements[it.statement], it, bits(it) == [Some(8)]);
    if listing.uses_of(id).any(is_fixed) {
        return false;
    }
    if listing.uses_of(id).all(|it| it.in_address) {
        return true;
    }
    listing
        .statements
        .iter()
        .enumerate()
        .any(|(index, statement)| {
            let here = listing
                .uses
                .iter()
                .filter(|it| it.statement == index && !it.in_address);
            let sizes = Vec::from_iter(
                here.filter(is_general)
                    .filter(|it| !is_fixed(it))
                    .flat_map(bits),
            );
            // The size of a generic operand is the call's to choose.
            let mut known = sizes.iter().flatten();
            let Some(first) = known.next() else {
                return !sizes.is_empty() && statement.mnemonic.ends_with('q');
            };
            known.clone().any(|other| other != first)
                || (*first < 64 && statement.mnemonic.ends_with('q'))
                || (*first == 8 && statement.starts_with(NOT_FOR_BYTES))
        })
}

fn has_own_size(statement: &Statement, it: &Use, is_byte: bool) -> bool {
    let is_last = it.position + 1 == statement.operand_count();
    // The suffix is the destination's size.
    let is_whole_destination = is_last && statement.mnemonic.ends_with('q');
    let is_count = is_byte && !is_last && it.position == 0 && statement.starts_with(SHIFTS);
    let is_mixed = statement.starts_with(MIXED) && !statement.starts_with("inc");
    !it.in_address && (is_count || (is_mixed && !is_whole_destination))
}
