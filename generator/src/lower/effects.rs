//! Effects, and the checks that keep a function with a pointer from being wrong or unsound.

use intrinsics_tablegen::{Dag, Record};

use super::{Context, Result, has_operand_rule};
use crate::model::{Effects, PointerKind, Shape, Signature, Type};

/// Whether `effects` is not one of the two that one gets without thinking of memory.
pub(super) fn are_stated(effects: Record) -> bool {
    !["Pure", "Volatile"].contains(&effects.name())
}

impl<'r> Context<'r> {
    /// The effects of `record`, made volatile if `intrinsic` names a private register.
    pub(super) fn effects_with_state(
        &self,
        intrinsic: Record<'r>,
        record: Record<'r>,
    ) -> Result<Effects> {
        let operands: Dag = self.get(intrinsic, "operands")?;
        let mut kinds = operands.args().filter_map(|(kind, _)| kind.get::<Record>());
        let mut effects = self.effects(record)?;
        effects.volatile |= kinds.any(|it| has_operand_rule(it, "PrivateRegisters"));
        Ok(effects)
    }

    pub(super) fn effects(&self, record: Record<'r>) -> Result<Effects> {
        Ok(Effects {
            reads: self.get(record, "reads")?,
            writes: self.get(record, "writes")?,
            volatile: self.get(record, "volatile")?,
            convergent: self.get(record, "convergent")?,
        })
    }

    /// What the caller of `intrinsic` promises.
    pub(super) fn safety(
        &self,
        intrinsic: Record<'r>,
        signature: &Signature,
    ) -> Result<Option<String>> {
        let safety = self
            .optional(intrinsic, "safety")?
            .map(|text| textwrap::dedent(text).trim().to_owned());
        let is_raw = |ty: &Type| ty.in_register().shape.rust == Shape::Pointer(PointerKind::Raw);
        let plain = signature.values().find(|(_, ty)| is_raw(ty));
        let in_set = || signature.values().find(|(_, ty)| ty.members().any(is_raw));
        if let Some((pointer, _)) = plain.or_else(in_set) {
            let pointer = &pointer.name;
            self.each(intrinsic, "lowerings", |lowering| {
                let record = self.effects_of(intrinsic, lowering)?;
                let needs_effects = lowering.is_a("Asm") || safety.is_none();
                if plain.is_some() && needs_effects && !are_stated(record) {
                    let message = format!(
                        "this intrinsic takes the pointer `${pointer}`, so `effects` must say what it does to memory"
                    );
                    let help = "`ReadsMemory`, `WritesMemory`, or `Effects<>` if it only computes with the address";
                    return Err(self.fail_with(intrinsic, "effects", message, |it| it.help(help)));
                }
                let effects = self.effects(record)?;
                if (effects.reads || effects.writes) && safety.is_none() {
                    let message = format!(
                        "this intrinsic touches memory and takes the pointer `${pointer}`, so `safety` must say what the caller promises"
                    );
                    if plain.is_some() {
                        return Err(self.fail(intrinsic, "safety", message));
                    }
                    // Making the function `unsafe` would break its callers.
                    self.warn(intrinsic, "safety", message, "until then, safe code can pass any address");
                }
                Ok(())
            })?;
        }
        Ok(safety)
    }

    /// The lowering's own record of effects, or else the intrinsic's.
    pub(super) fn effects_of(
        &self,
        intrinsic: Record<'r>,
        lowering: Record<'r>,
    ) -> Result<Record<'r>> {
        let own: Option<Record> = self.get(lowering, "effects")?;
        own.map_or_else(|| self.get(intrinsic, "effects"), Ok)
    }
}
