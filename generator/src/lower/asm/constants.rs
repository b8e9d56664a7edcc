//! A computed constant must fit the fields that hold it.

use crate::lower::scope::Scope;
use crate::lower::{Result, all};
use crate::model::{Asm, Limits, SlotId, SlotKind, Snippet};

impl Scope<'_, '_> {
    /// Checks each plain number, and leaves the compiler the limits of the others.
    pub(super) fn limit_constants(&self, asm: &mut Asm) -> Result<()> {
        all((0..asm.slots.len()).map(|index| {
            let limits = self.limits(asm, SlotId(index));
            let slot = &mut asm.slots[index];
            let (SlotKind::Constant(constant), Some(limits)) = (&mut slot.kind, limits) else {
                return Ok(());
            };
            match constant.value.text.trim().parse::<i64>() {
                Ok(it) if (limits.min..=limits.max).contains(&it) && it & limits.gaps == 0 => {}
                Ok(it) => {
                    let message = format!("`{}` is {it}, which its fields cannot hold", slot.name);
                    return Err(self.fail("slots", message));
                }
                Err(_) => constant.limits = Some(limits),
            }
            Ok(())
        }))
        .map(drop)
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
