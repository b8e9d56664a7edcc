//! Versions, deprecation, and intrinsics of one language.

use std::sync::Arc;

use intrinsics_tablegen::Record;
use quote::quote;

use super::{Context, Result};
use crate::model::{Attribute, Both, Language, Version};

fn is_built_in(record: Record, class: &str) -> bool {
    record.is_a("OfBuiltInReleases") && record.is_a(class)
}

impl<'r> Context<'r> {
    pub(super) fn version(&self, root: Record<'r>) -> Result<Option<Version>> {
        if !is_built_in(root, "Version") {
            return Ok(None);
        }
        match self.get::<Vec<i64>>(root, "version")?[..] {
            [major @ 0..1000, minor @ 0..1000, patch @ 0..1000] => Ok(Some(Version {
                major,
                minor,
                patch,
            })),
            _ => Err(self.fail(
                root,
                "version",
                "a version is three numbers from 0 to 999".to_owned(),
            )),
        }
    }

    /// The one language that has `intrinsic`, unless both may.
    pub(super) fn sole_language(&self, intrinsic: Record<'r>) -> Result<Option<Language>> {
        match ["OnlyInRust", "OnlyInC"].map(|class| is_built_in(intrinsic, class)) {
            [true, true] => {
                let message = "an intrinsic cannot be both `OnlyInRust` and `OnlyInC`";
                Err(self.fail(intrinsic, "", message.to_owned()))
            }
            [in_rust, in_c] => Ok(in_rust
                .then_some(Language::Rust)
                .or(in_c.then_some(Language::C))),
        }
    }

    /// The attribute that `Deprecated` stands for, and what the documentation says of it.
    pub(super) fn deprecated(
        &self,
        intrinsic: Record<'r>,
    ) -> Result<Option<(Arc<Attribute>, String)>> {
        if !is_built_in(intrinsic, "Deprecated") {
            return Ok(None);
        }
        let since: &str = self.get(intrinsic, "deprecated_since")?;
        let own_note: &str = self.get(intrinsic, "deprecated_note")?;
        let replacement = self.optional(intrinsic, "deprecated_for")?;
        let names = replacement
            .map(|it| self.replacement(intrinsic, it))
            .transpose()?;
        let note = |language| {
            let advice = names.as_ref().map(|it| format!("use `{}`", it[language]));
            let parts = advice
                .into_iter()
                .chain((!own_note.is_empty()).then(|| own_note.to_owned()));
            Vec::from_iter(parts).join(": ")
        };
        let (rust, c) = (note(Language::Rust), note(Language::C));
        let stated = (!rust.is_empty()).then(|| format!(", note = {}", quote!(#rust)));
        let fact = [format!("since {since}"), rust.clone()].join("; ");
        let attribute = Attribute {
            text: format!(
                "deprecated(since = {}{})",
                quote!(#since),
                stated.unwrap_or_default()
            ),
            names: vec!["deprecated".to_owned()],
            deprecation: Some(Both { rust, c }),
        };
        Ok(Some((
            Arc::new(attribute),
            fact.trim_end_matches("; ").to_owned(),
        )))
    }

    /// What each language calls the intrinsic `name`.
    fn replacement(&self, old: Record<'r>, name: &str) -> Result<Both<String>> {
        let name_of = |it: Record<'r>| {
            it.get("name")
                .ok()
                .filter(|it: &&str| !it.is_empty())
                .unwrap_or(it.name())
        };
        let others = self
            .records
            .derived_from("Intrinsic")
            .filter(|&it| it != old);
        let by_record = others.clone().find(|it| it.name() == name);
        let Some(new) = by_record.or_else(|| others.clone().find(|&it| name_of(it) == name)) else {
            let message = format!("the replacement `{name}` is no other intrinsic");
            let close = intrinsics_tablegen::closest(name, others.map(name_of));
            return Err(self.unknown(old, "deprecated_for", message, name, close.as_slice()));
        };
        let module: Option<Record> = self.get(new, "module")?;
        let module = module.filter(|it| !it.is_a("InstructionSet"));
        let module = module.map(|it| self.get::<&str>(it, "name")).transpose()?;
        let root = self.records.derived_from("InstructionSet").next();
        let prefix = root.map_or(Ok(""), |it| self.get(it, "c_prefix"))?;
        Ok(Both {
            rust: Vec::from_iter(module.into_iter().chain([name_of(new)])).join("::"),
            c: (self.optional(new, "c_name")?)
                .map_or_else(|| [prefix, name_of(new)].concat(), str::to_owned),
        })
    }
}
