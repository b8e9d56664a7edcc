//! The registers that assembly says it overwrites.

use crate::lower::scope::Scope;
use crate::lower::{Result, all};
use crate::model::{ARCHITECTURES, Architecture, Asm, Language};

impl Scope<'_, '_> {
    /// Adds the clobbers to `asm`. C's words for memory and the flags mean the same in Rust.
    pub(super) fn add_clobbers(&self, asm: &mut Asm) -> Result<()> {
        let names: Vec<&str> = self.context.get(self.record, "clobbers")?;
        all(names.into_iter().map(|name| {
            let name = name.strip_prefix('%').unwrap_or(name);
            let is_rusts = |list: fn(&Architecture) -> &str| {
                let mut names = self.backend.architecture.map_or("", list).split(' ');
                self.language == Language::Rust && !name.is_empty() && names.any(|it| it == name)
            };
            if is_rusts(|it| it.kept_by_rust) {
                let message =
                    format!("rustc keeps `{name}` for itself, and refuses it as a clobber");
                self.warn(
                    "clobbers",
                    message,
                    "use another register, or save and restore this one",
                );
            }
            match name {
                "memory" => asm.effects = asm.effects.with_memory(),
                "cc" | "flags" => asm.keeps_flags = false,
                _ if is_rusts(|it| it.status) => asm.keeps_flags = false,
                _ if asm.clobbers.iter().any(|it| it == name) => {}
                _ => {
                    self.check_register(asm, name)?;
                    asm.clobbers.push(name.to_owned());
                }
            }
            Ok(())
        }))
        .map(drop)
    }

    fn check_register(&self, asm: &Asm, name: &str) -> Result<()> {
        let is_known = match self.backend.architecture {
            Some(architecture) => architecture.has_register(name),
            None => ARCHITECTURES.iter().any(|it| it.has_register(name)),
        };
        let is_listed = || {
            let own = asm
                .slots
                .iter()
                .filter_map(|it| Some(&it.register()?.class));
            let tables = own
                .chain(&self.backend.registers)
                .flat_map(|it| &it.numbering);
            let mut names = tables.flat_map(|it| &it.names).flat_map(|it| it.iter());
            names.any(|(listed, _)| listed == name)
        };
        if is_known || is_listed() {
            return Ok(());
        }
        let message = match self.backend.architecture {
            Some(it) => format!("the clobber {name:?} is no register of {}", it.name),
            None => format!("the clobber {name:?} is no register that is known"),
        };
        // A vendor's C compiler may have more registers, and GCC also takes their numbers.
        let may_exist = !name.is_empty()
            && !name.contains([' ', ',', '{'])
            && (self.language == Language::C || self.backend.architecture.is_none());
        let help = "give each register's name as a string of its own; \
                    one that no compiler allocates needs no clobber";
        if may_exist {
            self.warn("clobbers", message, help);
            return Ok(());
        }
        Err(self
            .context
            .fail_with(self.record, "clobbers", message, |it| it.help(help)))
    }
}
