//! The lowering that runs an intrinsic's semantics.

use std::sync::Arc;

use intrinsics_tablegen::Record;

use super::layout::is_built_in;
use super::{Context, Result};
use crate::model::{
    Attribute, Body, Both, Cfg, Condition, Language, Layout, Lowering, Semantics, Signature,
    software_macro,
};

/// Makes a failed assertion name the user's line.
pub(super) fn blame_caller(attributes: &mut Vec<Arc<Attribute>>) {
    if !attributes.iter().any(|it| it.is("track_caller")) {
        attributes.push(Arc::new(Attribute {
            text: "cfg_attr(debug_assertions, track_caller)".to_owned(),
            names: vec!["track_caller".to_owned()],
            deprecation: None,
        }));
    }
}

impl<'r> Context<'r> {
    /// Puts the semantics before the other lowerings, with a condition that yields to them.
    pub(super) fn add_model(
        &self,
        record: Record<'r>,
        signature: &Signature,
        semantics: &Semantics,
        lowerings: &mut Both<Vec<Lowering>>,
    ) -> Result<()> {
        self.check_macros(record, signature, semantics, &lowerings.c)?;
        let backend = semantics
            .stands_for_device
            .then(|| self.backend(self.get(record, "semantics_backend")?));
        let backend = backend.transpose()?;
        let verified: &str = match is_built_in(record, "Semantics") {
            true => self.get(self.get(record, "semantics_verified")?, "text")?,
            false => "host model only",
        };
        for (language, list) in [
            (Language::Rust, &mut lowerings.rust),
            (Language::C, &mut lowerings.c),
        ] {
            let deciding = match &backend {
                Some(it) => Vec::from_iter(&it.condition[language]),
                None => Vec::from_iter(list.iter().map(|it| &it.condition)),
            };
            let key = (
                language,
                backend.is_some(),
                deciding.iter().map(|it| Arc::as_ptr(it)).collect(),
            );
            let conditions = &mut self.semantics.borrow_mut().conditions;
            let condition = conditions.entry(key).or_insert_with(|| {
                Arc::new(match language {
                    Language::Rust => in_rust(backend.is_some(), &deciding),
                    Language::C => in_c(self.set_name.get(), backend.is_some(), &deciding),
                })
            });
            let model = Lowering {
                backend: backend
                    .as_ref()
                    .map_or("the semantics", |it| &it.title)
                    .to_owned(),
                condition: condition.clone(),
                only: Vec::new(),
                verified: verified.to_owned(),
                body: Body::Semantics,
            };
            list.insert(0, model);
        }
        Ok(())
    }

    /// A call of a `Macro` must also be one of the semantics.
    fn check_macros(
        &self,
        record: Record<'r>,
        signature: &Signature,
        semantics: &Semantics,
        lowerings: &[Lowering],
    ) -> Result<()> {
        let names = || signature.operands.iter().map(|it| &it.name);
        let is_reference = |name: &String| {
            let mut operands = names().zip(&semantics.operands);
            operands.any(|(it, layout)| {
                it == name && matches!(layout, Layout::Pointer(it) if it.is_reference)
            })
        };
        if let Some(name) = semantics.c_variables.iter().find(|it| !is_reference(it)) {
            let message = format!("`{name}` is no operand that is a reference");
            return Err(self.fail(record, "semantics_variables", message));
        }
        for lowering in lowerings {
            let message = match &lowering.body {
                Body::Macro { parameters, .. } if !names().eq(parameters) => {
                    "a `Macro` has parameters of its own, so semantics cannot stand in for it"
                }
                Body::Macro { .. } => continue,
                _ if semantics.c_variables.is_empty() => continue,
                _ => "only a `Macro` can take the variables that `semantics_variables` names",
            };
            let help = "give it the operands as its parameters, in their order";
            return Err(self.fail_with(record, "lowerings", message.to_owned(), |it| it.help(help)));
        }
        Ok(())
    }
}

/// `conditions` are those of the semantics' own back end, or else of the lowerings.
fn in_rust(has_backend: bool, conditions: &[&Arc<Condition>]) -> Condition {
    let any = Cfg::any(conditions.iter().map(|it| it.logic.clone()));
    let unasked = match has_backend {
        true => any,
        false => Cfg::any([any, Cfg::setting("target_os", Some("none"))]).negated(),
    };
    let logic = Cfg::any([Cfg::setting("feature", Some("software")), unasked]).simplified();
    let text = logic.to_string();
    Condition { text, logic }
}

fn in_c(set: &str, has_backend: bool, conditions: &[&Arc<Condition>]) -> Condition {
    let mut text = format!("defined {}", software_macro(set));
    if has_backend {
        for condition in conditions {
            text += &format!(
                " || ({})",
                if condition.text.is_empty() {
                    "1"
                } else {
                    &condition.text
                }
            );
        }
    } else if conditions.iter().all(|it| !it.text.is_empty()) {
        let none = String::from_iter(conditions.iter().map(|it| format!(" && !({})", it.text)));
        text += &format!(" || (INTRINSICS_GEN_1_HAS_SYSTEM{none})");
    }
    let logic = super::c_syntax::condition(&text).unwrap_or(Cfg::ALWAYS);
    Condition { text, logic }
}
