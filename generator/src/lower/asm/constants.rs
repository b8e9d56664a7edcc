//! A computed constant, and a pinned register's number, must fit the fields that hold them.

use crate::lower::scope::Scope;
use crate::model::{Asm, Limits, SlotId, SlotKind, Snippet};

impl Scope<'_, '_> {
    /// Leaves the compiler to check each constant that is not plainly within its limits.
    pub(super) fn limit_constants(&self, asm: &mut Asm) {
        for index in 0..asm.slots.len() {
            let limits = self.limits(asm, SlotId(index));
            let slot = &mut asm.slots[index];
            let (SlotKind::Constant(constant), Some(limits)) = (&mut slot.kind, limits) else {
                continue;
            };
            match constant.value.text.trim().parse::<i64>() {
                Ok(it) if (limits.min..=limits.max).contains(&it) && it & limits.gaps == 0 => {
                    continue;
                }
                Ok(it) => {
                    let message = format!("`{}` is {it}, which its fields cannot hold", slot.name);
                    self.warn("slots", message, "no call will compile");
                }
                Err(_) => {}
            }
            constant.limits = Some(limits);
        }
    }

    /// A short field may reach the registers whose next bit is set, as `c.lw` does x8 to x15.
    pub(super) fn check_pinned_numbers(&self, asm: &Asm) {
        for encoding in asm.encodings() {
            for slot in encoding.fields.iter().map(|field| field.slot) {
                let top = u64::BITS - encoding.held_bits(slot).leading_zeros();
                if let Some(pinned) = asm.slots[slot.0].pinned()
                    && pinned.number.unbounded_shr(top) > 1
                {
                    let message = format!(
                        "`{}` is register {}, and its field has {top} bits",
                        pinned.name, pinned.number
                    );
                    self.warn("slots", message, "the higher bits are dropped");
                }
            }
        }
    }

    fn limits(&self, asm: &Asm, id: SlotId) -> Option<Limits> {
        let constant = asm.slots[id.0]
            .constant()
            .filter(|it| it.immediate.is_none())?;
        let held = |id| asm.encodings().fold(0, |held, it| held | it.held_bits(id));
        let top = u64::BITS - held(id).leading_zeros();
        if !(1..64).contains(&top) {
            return None;
        }
        // One value may be split over several slots, as between `lui` and `addi`.
        let is_related = |other: &Snippet| {
            let mut immediates = self.signature.immediates().map(|(it, _)| &it.name);
            other.text == constant.value.text
                || immediates.any(|name| other.mentions(name) && constant.value.mentions(name))
        };
        let (mut has_low_part, mut has_high_part) = (false, false);
        for (index, slot) in asm.slots.iter().enumerate().filter(|&(it, _)| it != id.0) {
            if let Some(other) = slot.constant().filter(|it| is_related(&it.value)) {
                let text = &other.value.text;
                has_low_part = true;
                has_high_part |= text.contains(">>") || held(SlotId(index)) >> top != 0;
            }
        }
        let max = (1u64 << top) - 1;
        (!has_high_part).then_some(Limits {
            min: -(1 << (top - 1)),
            max: max as i64,
            gaps: if has_low_part {
                0
            } else {
                (max & !held(id)) as i64
            },
        })
    }
}
