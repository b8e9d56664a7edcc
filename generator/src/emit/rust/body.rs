//! A function's body: one line for each lowering. A long one becomes a private function.

use super::function::inline_attribute;
use super::layout::{self, INDENT, WIDTH};
use super::names::Names;
use super::topic::TopicFile;
use super::{asm, call, signature};
use crate::model::{self, Cfg, Selection};
use crate::rust_text::has_word;

/// Beside others, a lowering of more lines would hide the choice between them.
const MOST_LINES_IN_PLACE: usize = 5;

/// The attributes that govern a function's code, and so go with it.
const INHERITED: [&str; 6] = [
    "allow",
    "cfg",
    "expect",
    "instruction_set",
    "target_feature",
    "track_caller",
];

pub(super) struct Body<'a, 'f> {
    names: &'f Names<'a>,
    file: &'f mut TopicFile<'a>,
    /// What each lowering has become, since several builds may choose one.
    uses: Vec<Option<Use>>,
    helpers: Vec<String>,
}

#[derive(Clone)]
struct Use {
    text: String,
    is_unsafe: bool,
}

impl<'a, 'f> Body<'a, 'f> {
    /// The inside of the function's block, and the private functions that it calls.
    pub fn write(names: &'f Names<'a>, file: &'f mut TopicFile<'a>) -> (String, Vec<String>) {
        let intrinsic = names.intrinsic;
        let mut this = Self {
            names,
            file,
            uses: vec![None; intrinsic.lowerings.rust.len()],
            helpers: Vec::new(),
        };
        let selection = this.select(&intrinsic.dispatch.selection, WIDTH - INDENT.len());
        let refusals = intrinsic.dispatch.too_wide.iter();
        let refusals = refusals.map(|(index, condition)| this.refusal(*index, condition));
        (layout::lines(refusals.chain([selection])), this.helpers)
    }

    fn select(&mut self, selection: &Selection, room: usize) -> String {
        match selection {
            Selection::Unreachable => "unreachable!()".to_owned(),
            &Selection::Lowering(index) => match self.lowering(index) {
                Use {
                    text,
                    is_unsafe: true,
                } => layout::block("unsafe", &text, room),
                Use { text, .. } => text,
            },
            Selection::ByBuild(arms) => {
                let arms = arms.iter().map(|(condition, selection)| {
                    let head = match condition == &Cfg::ALWAYS {
                        true => "_ =>".to_owned(),
                        false => format!("{condition} =>"),
                    };
                    let room = room.saturating_sub(INDENT.len() + head.len() + 2);
                    match (self.select(selection, room), selection) {
                        (inside, Selection::ByType { .. }) => layout::block(&head, &inside, 0),
                        (inside, _) => format!("{head} {inside},"),
                    }
                });
                layout::block("cfg_select!", &layout::lines(arms), 0)
            }
            Selection::ByType {
                lowerings,
                otherwise,
            } => {
                let mut lines = Vec::new();
                for (index, condition) in lowerings {
                    let types = self
                        .types(*index)
                        .map(|(name, ty)| format!("{name} = {ty}"));
                    let types = Vec::from_iter(types).join(", ");
                    let call = self.lowering(*index).text;
                    lines.extend([
                        cfg_attribute(condition),
                        format!("support::return_if!({types} => {call});"),
                    ]);
                }
                lines.push(self.select(otherwise, room));
                layout::lines(lines)
            }
        }
    }

    /// Each type parameter, with what it is in the lowering.
    fn types(&self, index: usize) -> impl Iterator<Item = (&'a str, String)> {
        let intrinsic = self.names.intrinsic;
        let parameters = intrinsic
            .signature
            .parameters
            .iter()
            .map(|it| it.name.as_str());
        parameters.zip(
            intrinsic.lowerings.rust[index]
                .only
                .iter()
                .map(|ty| self.names.ty(ty)),
        )
    }

    /// No bound can refuse one list of types without burdening every generic caller.
    fn refusal(&self, index: usize, condition: &Cfg) -> String {
        let (tests, types): (Vec<_>, Vec<_>) = (self.types(index))
            .map(|(name, ty)| (format!("!support::same::<{name}, {ty}>()"), ty))
            .unzip();
        let message = format!(
            "`{}` for `{}` needs registers that are as wide as its operands",
            self.names.intrinsic.name,
            types.join(", ")
        );
        layout::lines([
            cfg_attribute(condition),
            super::imm::assertion(&tests.join(" || "), &message),
        ])
    }

    fn lowering(&mut self, index: usize) -> Use {
        let known = self.uses[index].take();
        let it = known.unwrap_or_else(|| self.write_lowering(index));
        self.uses[index].insert(it).clone()
    }

    fn write_lowering(&mut self, index: usize) -> Use {
        let intrinsic = self.names.intrinsic;
        let (lowering, used_if) = (
            &intrinsic.lowerings.rust[index],
            &intrinsic.dispatch.used_if,
        );
        let names = Names {
            only: &lowering.only,
            ..self.names.clone()
        };
        let (kind, text) = match &lowering.body {
            model::Body::Semantics => {
                let text = names.model_call();
                let is_unsafe = intrinsic.semantics.iter().any(|it| it.is_call_unsafe());
                if !text.contains(';') {
                    return Use { text, is_unsafe };
                }
                ("software", layout::statements(&text))
            }
            model::Body::Asm(it) => ("asm", asm::block(&names, self.file.support, it)),
            model::Body::Call(it) => {
                let kind = if it.shim.is_some() { "shim" } else { "call" };
                (kind, call::call(&names, self.file, it, &used_if[index]))
            }
            model::Body::Code(body) | model::Body::Macro { body, .. } => {
                ("code", layout::statements(&names.snippet(body)))
            }
        };
        let is_alone = || used_if.iter().filter(|&it| *it != Cfg::NEVER).count() == 1;
        let is_short = kind != "asm" && text.lines().count() <= MOST_LINES_IN_PLACE;
        if lowering.only.is_empty() && (is_short || is_alone()) {
            return Use {
                text,
                is_unsafe: true,
            };
        }
        self.outline(&names, kind, text, &used_if[index])
    }

    /// Moves a lowering into a private function, and gives the call of that.
    fn outline(&mut self, names: &Names, kind: &str, text: String, used_if: &Cfg) -> Use {
        let intrinsic = names.intrinsic;
        let suffixes = names.only.iter().map(|ty| ty.suffix.as_str());
        let words = suffixes.chain(names.only.is_empty().then_some(kind));
        let name = self.file.new_name(&intrinsic.name, words);

        // Only code that passes generics on can need their bounds.
        let needs_bounds = text.contains("::<")
            || (kind != "asm" && text.contains(['<', '!']))
            || (names.only.is_empty() && !intrinsic.bounds.is_empty());
        let bounds = Vec::from_iter(
            signature::bounds(names)
                .into_iter()
                .filter(|_| needs_bounds),
        );
        // A snippet may write a type parameter without its `$`.
        let parameters = intrinsic.signature.parameters.iter().zip(names.only);
        let aliases = (parameters.filter(|(it, _)| has_word(&text, &it.name)))
            .map(|(it, ty)| format!("#[allow(dead_code)]\ntype {} = {};", it.name, names.ty(ty)));
        let body = layout::block("unsafe", &text, WIDTH - INDENT.len());
        let body = layout::lines(aliases.chain([body]));
        let is_unsafe = intrinsic.safety.is_some();
        let head = format!("{}fn {name}", if is_unsafe { "unsafe " } else { "" });
        let inherited = intrinsic
            .attributes
            .iter()
            .filter(|it| INHERITED.iter().any(|name| it.is(name)) && !it.is("inline"));
        let attributes = [
            cfg_attribute(used_if),
            inline_attribute(intrinsic).to_owned(),
        ];
        self.helpers.push(layout::lines(
            (attributes.into_iter())
                .chain(
                    inherited.map(|it| format!("#[{}]", it.text.replacen("expect(", "allow(", 1))),
                )
                .chain([signature::function(names, &head, &bounds, &body)]),
        ));

        // `return_if!` converts the arguments before the semicolon.
        let (mut converted, mut kept) = (Vec::new(), Vec::new());
        for (operand, ty) in signature::values(names) {
            let is_kept = signature::is_kept(names, ty);
            if is_kept { &mut kept } else { &mut converted }.push(names.operand(operand));
        }
        let arguments = [converted.join(", "), kept.join(", ")].join("; ");
        let generics = signature::generic_arguments(names);
        Use {
            text: format!("{name}{generics}({})", arguments.trim_end_matches("; ")),
            is_unsafe,
        }
    }
}

/// Nothing, if the condition always holds.
pub(super) fn cfg_attribute(condition: &Cfg) -> String {
    if *condition == Cfg::ALWAYS {
        return String::new();
    }
    format!("#[cfg({condition})]")
}
