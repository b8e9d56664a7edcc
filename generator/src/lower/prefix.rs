//! C has one namespace, and a macro replaces its name everywhere: in the standard headers too.

use intrinsics_tablegen::Record;

use super::Context;
use crate::model::InstructionSet;

impl<'r> Context<'r> {
    /// Warns once, if some C name has no prefix.
    pub(super) fn check_prefixes(&self, root: Record<'r>, set: &InstructionSet) {
        let macros = set.intrinsics().flat_map(|it| &it.macros);
        let macros = Vec::from_iter(macros.map(|it| it.name.clone()));
        let Some(first) = macros.first() else {
            return;
        };
        let stem = |name: &str| Some(name.split_once('_')?.0.to_lowercase());
        // What starts most names is a prefix, unless it is the one name of an intrinsic for several types.
        let alike = |it: &&crate::model::Intrinsic| {
            it.macros.iter().any(|it| stem(&it.name) == stem(first))
        };
        let (sharing, all) = (
            set.intrinsics().filter(alike).count(),
            set.intrinsics().count(),
        );
        let shared = stem(first).filter(|_| sharing > 1 && sharing * 2 > all);
        let has_prefix = |name: &str| {
            let starts =
                |prefix: &str| !prefix.is_empty() && name.to_lowercase().starts_with(prefix);
            starts(&set.c_prefix.to_lowercase())
                || starts(&format!("{}_", set.name()))
                || stem(name).is_some_and(|it| it.is_empty() || Some(&it) == shared.as_ref())
        };
        let constants = set.choices.iter().map(|it| set.c_constant(it));
        let mut bare = macros
            .iter()
            .cloned()
            .chain(constants)
            .filter(|it| !has_prefix(it));
        let Some(name) = bare.next() else {
            return;
        };
        let message = match bare.count() {
            0 => format!("the C name `{name}` has no prefix"),
            more => format!("the C name `{name}` and {more} more have no prefix"),
        };
        let remedy = if set.c_prefix.is_empty() {
            format!("add `let c_prefix = \"{}_\";`", set.name())
        } else {
            format!("start its `c_name` with `{}`", set.c_prefix)
        };
        let help = format!("a macro replaces its name in every later header, too: {remedy}");
        self.warn(root, "c_prefix", message, help);
    }
}
