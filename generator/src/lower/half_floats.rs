//! The 16-bit float types that a crate asks for.

use intrinsics_tablegen::Record;
use syn::UseTree;

use super::{Context, Result, all};
use crate::model::{InstructionSet, Intrinsic};
use crate::rust_text::has_word;

const FIELD: &str = "half_floats";
const NAMES: [&str; 2] = ["F16", "Bf16"];

impl<'r> Context<'r> {
    /// Each name once.
    pub(super) fn half_floats(&self, root: Record<'r>) -> Result<Vec<String>> {
        let asked: Vec<&str> = self.get(root, FIELD)?;
        let unknown = asked.iter().filter(|name| !NAMES.contains(name));
        all(unknown.map(|name| {
            let message = format!("{name:?} is not a half float: use \"F16\" or \"Bf16\"");
            Err::<(), _>(self.fail(root, FIELD, message))
        }))?;
        let names = NAMES.into_iter().filter(|name| asked.contains(name));
        Ok(names.map(str::to_owned).collect())
    }

    /// Every module sees the types, so nothing else there may have their names.
    pub(super) fn check_half_floats(&self, root: Record<'r>, set: &InstructionSet) {
        for name in &set.half_floats {
            let mut trees =
                (set.modules.iter()).flat_map(|it| it.imports.iter().chain(&it.exports));
            let import = trees.find(|tree| syn::parse_str(tree).is_ok_and(|it| binds(&it, name)));
            let rival = match import {
                Some(tree) => format!("`use {tree}` brings in another"),
                None if set.type_sets.iter().any(|it| it.name == *name) => {
                    "a type set has that name".to_owned()
                }
                None => continue,
            };
            let message = format!("this gives every module the type `{name}`, and {rival}");
            self.fail(root, FIELD, message);
        }
    }

    /// The `f16` of `semantics.td` is the crate's own `F16`, unless the crate brings in another.
    pub(super) fn add_named_half_float(&self, set: &mut InstructionSet) {
        let is_f16 = |record: Record| record.is_a("OfBuiltInSemantics");
        let trees = set
            .modules
            .iter()
            .flat_map(|it| it.imports.iter().chain(&it.exports));
        if self.records.def("f16").is_some_and(is_f16)
            && !trees.chain(&set.half_floats).any(|it| has_word(it, "F16"))
            && (set.intrinsics().flat_map(Intrinsic::rust_texts)).any(|it| has_word(it, "F16"))
        {
            set.half_floats.push("F16".to_owned());
        }
    }
}

fn binds(tree: &UseTree, name: &str) -> bool {
    match tree {
        UseTree::Path(path) => binds(&path.tree, name),
        UseTree::Name(it) => it.ident == name,
        UseTree::Rename(it) => it.rename == name,
        UseTree::Glob(_) => false,
        UseTree::Group(group) => group.items.iter().any(|it| binds(it, name)),
    }
}
