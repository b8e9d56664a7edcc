//! Effects, and the checks that keep a function with a pointer from being wrong or unsound.

use intrinsics_tablegen::Record;

use super::{Context, Result};
use crate::model::{Effects, Signature};

impl<'r> Context<'r> {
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
        if let Some(pointer) = signature.pointer() {
            self.each(intrinsic, "lowerings", |lowering| {
                self.check_pointer(intrinsic, lowering, &pointer.name, safety.is_some())
            })?;
        }
        Ok(safety)
    }

    fn check_pointer(
        &self,
        intrinsic: Record<'r>,
        lowering: Record<'r>,
        pointer: &str,
        is_unsafe: bool,
    ) -> Result<()> {
        let own: Option<Record> = self.get(lowering, "effects")?;
        let record = own.map_or_else(|| self.get(intrinsic, "effects"), Ok)?;
        let effects = self.effects(record)?;
        // These two are what one gets without thinking of memory, and assembly would then be miscompiled.
        if ["Pure", "Volatile"].contains(&record.name()) && (lowering.is_a("Asm") || !is_unsafe) {
            let message = format!(
                "this intrinsic takes the pointer `${pointer}`, so `effects` must say what it does to memory"
            );
            let help = "`ReadsMemory`, `WritesMemory`, or `Effects<>` if it only computes with the address";
            return Err(self.fail_with(intrinsic, "effects", message, |it| it.help(help)));
        }
        if (effects.reads || effects.writes) && !is_unsafe {
            let message = format!(
                "this intrinsic touches memory and takes the pointer `${pointer}`, so `safety` must say what the caller promises"
            );
            return Err(self.fail(intrinsic, "safety", message));
        }
        Ok(())
    }
}
