//! On x86, C names a register by its operand's size, so extending one changes the instruction.
//!
//! An operand keeps its size wherever the text assembles with it, and so has a meaning of its own.

use super::listing::{Listing, Use};
use crate::model::{Asm, RegisterWidth, SlotId};

/// Without the suffix `q`, their operands differ in size by design.
const MIXED: &str = "set crc32 in out cvt vcvt movd pinsr pextr vpinsr vpextr";
const EXTENDING: &str = "movz movsb movsw movsl movsx";
const SHIFTS: &str = "shl shr sal sar rol ror rcl rcr";
const NOT_FOR_BYTES: &str = "imul popcnt lzcnt tzcnt bsf bsr bswap bt lea cmov andn pdep pext";

/// The slots whose whole registers the text needs, whatever their operands' sizes.
pub(super) fn whole_slots(asm: &Asm, listing: &Listing) -> Vec<SlotId> {
    let mut sizes = Sizes {
        asm,
        listing,
        whole: Vec::new(),
    };
    // One whole register may call for the next.
    while let Some(next) = listing.uses.iter().find(|it| sizes.must_grow(it)) {
        sizes.whole.push(next.slot);
    }
    sizes.whole
}

struct Sizes<'a> {
    asm: &'a Asm,
    listing: &'a Listing,
    whole: Vec<SlotId>,
}

impl Sizes<'_> {
    fn is_general(&self, it: &Use) -> bool {
        let register = self.asm.slots[it.slot.0].register();
        register.is_some_and(|it| it.class.width.c == RegisterWidth::General)
    }

    /// The size that this mention names, unless that is the call's to choose.
    fn bits(&self, it: &Use) -> Option<u32> {
        match it.modifier {
            Some('b' | 'h') => Some(8),
            Some('w') => Some(16),
            Some('k') => Some(32),
            None if !self.whole.contains(&it.slot) => {
                // An output gives the name to an input that shares its register.
                let shape = self.asm.slots[it.slot.0].register()?.shapes().last()?;
                shape.bits().or(shape.is_pointer_sized().then_some(64))
            }
            _ => Some(64),
        }
    }

    /// Whether the instruction has a size of its own for this operand.
    fn is_fixed(&self, it: &Use) -> bool {
        let statement = &self.listing.statements[it.statement];
        let is_last = it.position + 1 == statement.operands.len();
        let is_quad = statement.mnemonic.ends_with('q');
        let mut beside = self.listing.uses_in(it.statement);
        let is_count = statement.starts_with(SHIFTS)
            && self.bits(it) == Some(8)
            && (!is_last
                || beside.any(|other| self.is_general(other) && self.bits(other) > Some(8)));
        let is_mixed = statement.starts_with(MIXED) && !statement.starts_with("inc") && !is_quad;
        // The suffix is the destination's size.
        let is_whole = it.in_address || (is_last && is_quad);
        !is_whole && (is_count || is_mixed || statement.starts_with(EXTENDING))
    }

    fn must_grow(&self, it: &Use) -> bool {
        let (listing, own) = (self.listing, self.bits(it));
        if !self.is_general(it)
            || it.modifier.is_some()
            || own == Some(64)
            || listing
                .uses_of(it.slot)
                .any(|it| it.modifier.is_none() && self.is_fixed(it))
        {
            return false;
        }
        let beside = listing.uses_in(it.statement).filter(|other| {
            self.is_general(other) && other.in_address == it.in_address && !self.is_fixed(other)
        });
        let is_unlike = |other: &Use| match (own, self.bits(other)) {
            (_, Some(64)) => true,
            (Some(own), Some(theirs)) => own != theirs && other.modifier.is_none(),
            _ => false,
        };
        let statement = &listing.statements[it.statement];
        let is_only_address = |other: &Use| listing.uses_of(other.slot).all(|it| it.in_address);
        beside.clone().any(is_unlike)
            || match it.in_address {
                true => own < Some(32) || beside.clone().all(is_only_address),
                false => {
                    statement.mnemonic.ends_with('q')
                        || (own == Some(8) && statement.starts_with(NOT_FOR_BYTES))
                }
            }
    }
}
