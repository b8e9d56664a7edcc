//! An intrinsic's semantics.

use std::borrow::Cow;
use std::sync::Arc;

use intrinsics_tablegen::{Dag, Diagnostic, Record, Value};
use rustc_hash::FxHashMap;

use super::layout::{self, is_built_in};
use super::{Context, Reported, Result, all, model_call};
use crate::model::{
    Both, Condition, Effects, Language, Layout, OperandKind, Semantics, Signature, Type,
};
use crate::rust_text::has_word;
use crate::semantics::{self, Binding, Checked, Fault, Interface, Library, Place, Text};

/// What the intrinsics' semantics share.
#[derive(Default)]
pub(super) struct Shared<'r> {
    library: Library,
    /// A fault in `Functions` would be reported again as an unknown name at each call.
    is_broken: bool,
    texts: FxHashMap<&'r str, std::result::Result<Arc<Text>, Box<Fault>>>,
    /// When the semantics run: by whether they have a back end, and by its condition or those of the lowerings.
    pub conditions: FxHashMap<(Language, bool, Vec<*const Condition>), Arc<Condition>>,
}

/// A text, what its `with` names, and both as the documentation has them.
struct Source<'r> {
    text: Arc<Text>,
    bindings: Vec<(&'r str, Binding)>,
    printed: String,
}

fn tidy(text: &str) -> String {
    textwrap::dedent(text).trim().to_owned()
}

/// What the documentation prints of a `with`: the names that `text` leads to, in that order.
fn used_clauses(text: &str, mut unused: Vec<(&str, Cow<str>)>) -> String {
    const MOST_ON_ONE_LINE: usize = 80;
    let mut used = Vec::from_iter(unused.extract_if(.., |it| has_word(text, it.0)));
    let mut followed = 0;
    while let Some((_, text)) = used.get(followed) {
        let more = Vec::from_iter(unused.extract_if(.., |it| has_word(text, it.0)));
        used.extend(more);
        followed += 1;
    }
    let clauses = used
        .iter()
        .map(|(name, text)| format!("{name} = {}", tidy(text).replace('\n', "\n     ")));
    let clauses = Vec::from_iter(clauses);
    match clauses.join(", ") {
        line if line.is_empty() => line,
        line if line.len() <= MOST_ON_ONE_LINE && !line.contains('\n') => format!("\nwith {line}"),
        _ => format!("\nwith {}", clauses.join(",\n     ")),
    }
}

impl<'r> Context<'r> {
    pub(super) fn read_shared_functions(&self) {
        if self.records.class("OfBuiltInSemantics").is_none() {
            return;
        }
        let mut shared = self.semantics.borrow_mut();
        for choice in self
            .records
            .derived_from("Choice")
            .flat_map(|it| self.choice(it))
        {
            shared.library.add_choice(&choice.name, choice.value);
        }
        let mut addresses = self.records.derived_from("Addresses");
        shared.library.has_addresses = addresses.any(|it| is_built_in(it, "Addresses"));
        let records = self.records.derived_from("Functions");
        for record in records.filter(|&it| is_built_in(it, "Functions")) {
            let added = self.get(record, "text").and_then(|text| {
                let items =
                    semantics::parse_items(text).map_err(|it| self.fail_inside(record, &it))?;
                let added = items.into_iter().map(|item| shared.library.add_item(item));
                all(added.map(|it| it.map_err(|it| self.fail_inside(record, &it))))
            });
            shared.is_broken |= added.is_err();
        }
        let strays = self.records.derived_from("Semantics");
        for record in strays.filter(|&it| is_built_in(it, "Semantics") && !it.is_a("Intrinsic")) {
            self.fail(
                record,
                "",
                "only an `Intrinsic` can have `Semantics`".to_owned(),
            );
        }
    }

    /// The functions that `from_address` calls.
    pub(super) fn addresses(&self) -> Result<Option<Both<String>>> {
        let records = self.records.derived_from("Addresses");
        let mut records = records.filter(|&it| is_built_in(it, "Addresses"));
        let Some(record) = records.next() else {
            return Ok(None);
        };
        if let Some(second) = records.next() {
            return Err(self.fail(second, "", "`Addresses` is defined twice".to_owned()));
        }
        let (rust, c): (String, String) = (self.get(record, "rust")?, self.get(record, "c")?);
        if syn::parse_str::<syn::Path>(&rust).is_err() {
            return Err(self.fail(record, "rust", format!("{rust:?} is no path of a function")));
        }
        self.check_c_name(record, "c", &c)?;
        Ok(Some(Both { rust, c }))
    }

    /// The field that has the snippet of a `Code` or a `Fragment`, where `plain` is the usual one.
    pub(super) fn field_for(
        &self,
        record: Record<'r>,
        plain: &'static str,
        has_semantics: bool,
    ) -> Result<&'static str> {
        const OTHER: &str = "with_semantics";
        let is_other = has_semantics && self.optional(record, OTHER)?.is_some();
        Ok(if is_other { OTHER } else { plain })
    }

    /// Reports `fault` at its place in the text.
    fn fail_inside(&self, record: Record<'r>, fault: &Fault) -> Reported {
        let find = |place: &Place| {
            self.records
                .find_text(&place.source, place.span.clone(), record.span())
        };
        let mut problem = match find(&fault.place) {
            Some(span) if record.is_anonymous() => Diagnostic::new(span, &fault.message),
            Some(span) => Diagnostic::new(span, &fault.message)
                .label(record.span(), format!("in `{}`", record.name())),
            None => record
                .field_error("", &fault.message)
                .help(excerpt(&fault.place)),
        };
        for span in fault.uses.iter().filter_map(find) {
            problem = problem.label(span, "through this");
        }
        let problem = fault.help.iter().fold(problem, Diagnostic::help);
        self.report(&self.problems, record, fault.message.clone(), problem);
        Reported
    }

    fn text(&self, record: Record<'r>, source: &'r str) -> Result<Arc<Text>> {
        let mut shared = self.semantics.borrow_mut();
        let parsed = shared
            .texts
            .entry(source)
            .or_insert_with(|| semantics::parse_block(source).map(Arc::new));
        parsed
            .clone()
            .map_err(|fault| self.fail_inside(record, &fault))
    }

    fn source(&self, record: Record<'r>) -> Result<Option<Source<'r>>> {
        if !is_built_in(record, "Semantics") {
            return self.derived_source(record);
        }
        let Some(written): Option<&str> = self.get(record, "semantics_text")? else {
            return Ok(None);
        };
        let names: Dag = self.get(record, "semantics_names")?;
        let mut source = Source {
            text: self.text(record, written)?,
            bindings: Vec::new(),
            printed: tidy(written),
        };
        let mut clauses = Vec::new();
        for (value, name) in names.args() {
            let name = name.ok_or_else(|| {
                self.fail(
                    record,
                    "semantics_names",
                    format!("`{value}` needs a name, as in `{value}:$T`"),
                )
            })?;
            let (binding, printed) = self.binding(record, name, value)?;
            clauses.push((name, printed));
            source.bindings.push((name, binding));
        }
        source.printed += &used_clauses(written, clauses);
        Ok(Some(source))
    }

    /// The semantics that `record` builds on another intrinsic's, if that has any.
    fn derived_source(&self, record: Record<'r>) -> Result<Option<Source<'r>>> {
        let base: Option<Record> = self.get(record, "semantics_base")?;
        let Some(base) = base.filter(|&it| is_built_in(it, "Semantics")) else {
            return Ok(None);
        };
        let written: &str = self.get(record, "semantics_from_base")?;
        let Some(mut source) = self.source(base)? else {
            return Ok(None);
        };
        let inner = std::mem::replace(&mut source.text, self.text(record, written)?);
        source.bindings.push(("base_result", Binding::Text(inner)));
        source.printed = format!(
            "{}\nwith base_result =\n{}",
            tidy(written),
            textwrap::indent(&source.printed, "    ")
        );
        Ok(Some(source))
    }

    fn binding(
        &self,
        record: Record<'r>,
        name: &str,
        value: Value<'r>,
    ) -> Result<(Binding, Cow<'r, str>)> {
        if let Some(number) = value.get::<i64>() {
            if number < 0 {
                let message =
                    format!("TableGen cannot tell whether `${name}` is {number} or {number:#x}");
                let help = format!("give it as a text: \"{number}\" or \"{number:#x}\"");
                return Err(self.fail_with(record, "semantics_names", message, |it| it.help(help)));
            }
            return Ok((Binding::Number(number), number.to_string().into()));
        }
        if let Some(text) = value.get::<&str>() {
            return Ok((Binding::Text(self.text(record, text)?), text.into()));
        }
        let Some(ty) = value.get::<Record>().filter(|it| it.is_a("Type")) else {
            let message = format!("`${name}` must be a type, a number or a text, not `{value}`");
            return Err(self.fail(record, "semantics_names", message));
        };
        let ty = self.ty(ty)?;
        let layout = self.known_layout(record, &ty, &format!("`${name}`"))?;
        Ok((Binding::Type(layout), ty.spelling.rust.text.clone().into()))
    }

    fn known_layout(&self, record: Record<'r>, ty: &Type, subject: &str) -> Result<Layout> {
        ty.layout.clone().ok_or_else(|| {
            let message = format!(
                "semantics cannot tell what `{}` is, the type of {subject}",
                ty.spelling.rust.text
            );
            let help = match ty.is_address() {
                true => "make it a raw pointer or a reference",
                false => "if it is a vector, also derive it from `Width<bits>`",
            };
            self.fail_with(record, "operands", message, |it| it.help(help))
        })
    }

    pub(super) fn semantics(
        &self,
        record: Record<'r>,
        name: &str,
        signature: &Signature,
    ) -> Result<Option<Semantics>> {
        let Some(source) = self.source(record)? else {
            return Ok(None);
        };
        if signature.is_generic_over_types() {
            let message = format!("`{name}` is generic over types, so it cannot have semantics");
            let help = "define one intrinsic for each type, with `foreach` and `with`";
            return Err(self.fail_with(record, "operands", message, |it| it.help(help)));
        }
        let (is_own, scale) = (is_built_in(record, "Semantics"), self.scale(record)?);
        let layouts = all(signature.operands.iter().map(|operand| {
            let layout = match &operand.kind {
                OperandKind::Value(ty) => {
                    self.known_layout(record, ty, &format!("`${}`", operand.name))?
                }
                OperandKind::Immediate(it) => {
                    layout::of_spelling(it.values.rust_type()).ok_or(Reported)?
                }
            };
            match layout {
                Layout::Tuple(_) => Err(self.fail(
                    record,
                    "operands",
                    "only a result can be a `Tuple`".to_owned(),
                )),
                _ => self.scaled(record, layout, scale),
            }
        }))?;
        let result = self.known_layout(record, &signature.result, "the result")?;
        let result = self.scaled(record, result, scale)?;
        if result
            .parts()
            .any(|it| matches!(it, Layout::Pointer(it) if it.is_reference))
        {
            return Err(self.fail(
                record,
                "result",
                "semantics cannot give a reference".to_owned(),
            ));
        }
        let interface = Interface {
            name,
            operands: &signature.operands,
            layouts: &layouts,
            result: &result,
            bindings: source.bindings,
        };
        let mut shared = self.semantics.borrow_mut();
        if shared.is_broken {
            return Err(Reported);
        }
        let checked = shared.library.check(&source.text, &interface);
        let Checked { variants, mentions } =
            checked.map_err(|fault| self.fail_inside(record, &fault))?;
        let module: Option<Record> = self.get(record, "module")?;
        let module = module.filter(|it| !it.is_a("InstructionSet"));
        let module = module.map_or(Ok("root"), |it| self.get(it, "name"))?;
        Ok(Some(Semantics {
            stands_for_device: is_own
                && self
                    .get::<Option<Record>>(record, "semantics_backend")?
                    .is_some(),
            c_variables: if is_own {
                self.get(record, "semantics_variables")?
            } else {
                Vec::new()
            },
            rust_call: model_call::call([module, name], signature, &layouts, &result),
            text: source.printed,
            operands: layouts,
            result,
            variants,
            mentions,
        }))
    }

    /// What the semantics do through raw pointers, the intrinsic must own up to.
    pub(super) fn check_accesses(
        &self,
        record: Record<'r>,
        semantics: &Semantics,
        effects: Effects,
        is_unsafe: bool,
    ) -> Result<()> {
        let reaches_raw = |layout: &Layout| {
            let is_raw = |it: &Layout| matches!(it, Layout::Pointer(it) if !it.is_reference);
            is_raw(layout)
                || matches!(layout, Layout::Pointer(it) if it.target.as_deref().is_some_and(is_raw))
        };
        let work = semantics.work();
        let (field, message) = match () {
            () if !work.makes_pointers && !semantics.operands.iter().any(reaches_raw) => {
                return Ok(());
            }
            () if work.writes_raw && !effects.writes => (
                "effects",
                "the semantics store, so `effects` must be `WritesMemory`",
            ),
            () if work.reads && !effects.reads => (
                "effects",
                "the semantics load, so `effects` must be `ReadsMemory`",
            ),
            () if work.touches_memory() && !is_unsafe => (
                "safety",
                "the semantics touch memory, so `safety` must say what the caller promises",
            ),
            () => return Ok(()),
        };
        Err(self.fail(record, field, message.to_owned()))
    }
}

/// Shows a place in a text that TableGen has put together, and that no file has.
fn excerpt(Place { source, span }: &Place) -> String {
    let (before, after) = source.split_at(source.floor_char_boundary(span.start));
    let before = before.rsplit('\n').next().unwrap_or("").trim_start();
    let before = &before[before.floor_char_boundary(before.len().saturating_sub(40))..];
    let after = String::from_iter(after.chars().take_while(|&c| c != '\n').take(60));
    let marks = "^".repeat(span.len().clamp(1, after.chars().count().max(1)));
    format!(
        "in the text\n{before}{after}\n{}{marks}",
        " ".repeat(before.chars().count())
    )
}
