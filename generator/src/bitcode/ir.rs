//! The changes that make clang's IR fit for inlining into Rust's.

use super::Shims;
use crate::model::ShimAssembly;

impl Shims<'_> {
    /// The attributes of the shim whose definition starts with `line`.
    fn defined_by(&self, line: &str) -> Option<(&str, ShimAssembly)> {
        let (_, symbol) = line.strip_prefix("define ")?.split_once('@')?;
        let name = symbol.split_once('(')?.0.strip_prefix(&self.prefix)?;
        self.attributes.get(name).copied()
    }

    /// Says of each shim's assembly what C cannot. The IR must not be optimised yet: no `phi` then
    /// names a block that this splits.
    pub(super) fn with_assembly_described(&self, ir: &str) -> String {
        let mut kind = ShimAssembly::AsWritten;
        let lines = ir.lines().enumerate().map(|(number, line)| {
            if line.starts_with("define ") {
                kind = self
                    .defined_by(line)
                    .map_or(ShimAssembly::AsWritten, |it| it.1);
            }
            describe_assembly(line, kind, number).unwrap_or_else(|| line.to_owned()) + "\n"
        });
        lines.collect()
    }

    /// Takes Rust's `triple`, and drops clang's module flags and function attributes. The shims
    /// become weak, so that an archive can hold them twice.
    pub(super) fn for_rust(&self, ir: &str, triple: &str) -> String {
        let lines = ir.lines().filter(|line| !line.starts_with("!llvm."));
        let lines = lines.map(
            |line| match (self.defined_by(line), line.rsplit_once(')')) {
                (Some((features, _)), Some((head, _))) => {
                    let head = head.replacen("define ", "define weak_odr ", 1);
                    format!("{head}) alwaysinline nounwind \"target-features\"=\"{features}\" {{\n")
                }
                _ if line.starts_with("target triple") => format!("target triple = \"{triple}\"\n"),
                _ => format!("{line}\n"),
            },
        );
        lines.collect()
    }

    /// Two modules with the same shims: for thin LTO, and for fat LTO. Neither kind inlines from
    /// the other, and a build script cannot tell which a build has.
    pub(super) fn for_each_kind_of_lto(&self, ir: &str) -> [String; 2] {
        // The linker takes a shim from the first module, and this makes it take the second too.
        let anchor = format!("@{}0", self.prefix);
        let flags = "!llvm.module.flags = !{!1000000}\n!1000000 = !{i32 1, !\"ThinLTO\", i32 0}";
        [
            format!(
                "{ir}{anchor} = external global i8\n{anchor}0 = weak_odr hidden constant ptr {anchor}\n"
            ),
            format!("{ir}{anchor} = weak_odr hidden constant i8 0\n{flags}\n"),
        ]
    }
}

/// `%1 = call i32 asm "TEXT", "CONSTRAINTS"(ARGUMENTS) #2, !srcloc !3`, with what `kind` says.
fn describe_assembly(line: &str, kind: ShimAssembly, number: usize) -> Option<String> {
    let [head, text, _, constraints, rest] = Vec::from_iter(line.split('"'))[..] else {
        return None;
    };
    let (arguments, _) = rest.rsplit_once(')').filter(|_| head.contains(" asm "))?;
    // Below the IR, only this clobber keeps assembly in order with stores.
    let constraints = format!("{constraints},~{{memory}}");
    let call = format!(
        "\"{text}\", \"{}\"{arguments})",
        constraints.trim_start_matches(',')
    );
    match kind {
        ShimAssembly::AsWritten => None,
        ShimAssembly::Reads => Some(format!("{head}{call} nounwind willreturn memory(read)")),
        ShimAssembly::Branches => {
            let head = head.replacen("call ", "callbr ", 1);
            Some(format!(
                "{head}{call} nounwind to label %after{number} []\nafter{number}:"
            ))
        }
    }
}
