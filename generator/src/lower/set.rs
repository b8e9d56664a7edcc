//! The instruction set as a whole: its modules, and the names that they share.

use intrinsics_tablegen::Record;
use rustc_hash::FxHashMap;

use super::items::Fragments;
use super::names::{Namespace, report_duplicate};
use super::opcode::Opcodes;
use super::syntax::Syntax;
use super::{Context, Result, all};
use crate::model::{InstructionSet, Intrinsic, Language, Module, Topic};

/// The newest version of the definition language.
const FORMAT: i64 = 1;

/// The modules that the emitters write beside the defined ones.
const RESERVED_MODULES: [&str; 7] = [
    "generated",
    "imm",
    "requires",
    "root",
    "support",
    "tables",
    "tests",
];

pub(super) fn instruction_set(context: &Context) -> Result<Option<InstructionSet>> {
    let Some(root) = context.root()? else {
        return Ok(None);
    };
    context.c_prologue.set(context.get(root, "c_prologue")?);
    context.set_name.set(context.get(root, "name")?);
    context.read_shared_functions();
    let others = context
        .records
        .derived_from("Module")
        .filter(|&module| module != root);
    let records: Vec<_> = [root].into_iter().chain(others).collect();
    let mut builder = Builder {
        context,
        c_prefix: context.get(root, "c_prefix")?,
        modules: records
            .iter()
            .map(|&record| context.module(record, record == root))
            .collect(),
        names: records.iter().map(|_| Namespace::default()).collect(),
        records,
        topics: FxHashMap::default(),
        c_names: FxHashMap::default(),
        fragments: Fragments::default(),
        opcodes: Opcodes::default(),
    };
    let choices = builder.shared(
        &["Choice"],
        "constant",
        |record| context.choice(record),
        |it| &it.name,
    );
    let type_sets = builder.shared(
        &["TypeSet"],
        "type set",
        |record| context.type_set(record),
        |it| &it.name,
    );
    builder.claim_other_names();
    let intrinsics =
        all(context
            .records
            .derived_from("Intrinsic")
            .enumerate()
            .map(|(order, record)| {
                context.intrinsic.set(Some(record));
                builder.add(order, record)
            }));
    context.intrinsic.set(None);
    builder.opcodes.check(context);
    builder.claim_c_constants();
    for (module, &record) in builder.modules.iter_mut().zip(&builder.records) {
        if let Ok(module) = module {
            module.items = builder.fragments.items(context, record).unwrap_or_default();
        }
    }
    let (package, manifest) = (context.package(root), context.manifest(root));
    let (half_floats, further_headers) = (context.half_floats(root), context.further_headers());

    intrinsics?;
    let modules = all(builder.modules)?;
    let has_semantics =
        (modules.iter().flat_map(Module::intrinsics)).any(|it| it.semantics.is_some());
    let mut set = InstructionSet {
        has_semantics,
        modules,
        type_sets: type_sets?,
        choices: choices?,
        shared_bounds: context.shared_bounds()?,
        c_prefix: builder.c_prefix.to_owned(),
        c_prologue: context.c_prologue.get().to_owned(),
        c_epilogue: context.get(root, "c_epilogue")?,
        further_headers: further_headers?,
        addresses: context.addresses()?,
        c_functions: None,
        has_tests: context.get(root, "tests")?,
        bundled: context.get(root, "bundled")?,
        half_floats: half_floats?,
        package: package?,
        manifest: manifest?,
        crate_attributes: context.crate_attributes(root)?,
    };
    if let Some(index) = set
        .modules
        .iter()
        .rposition(|it| it.name == "semantics" && !it.is_root)
        && set.has_semantics
    {
        let message = "the generator keeps the module name `semantics` for the models";
        return Err(context.fail(builder.records[index], "name", message.to_owned()));
    }
    set.c_functions = context.c_functions(root, &set)?;
    context.check_prefixes(root, &set);
    context.check_shims(root, &set);
    context.add_named_half_float(&mut set);
    context.check_half_floats(root, &set);
    Ok(Some(set))
}

impl<'r> Context<'r> {
    fn root(&self) -> Result<Option<Record<'r>>> {
        let mut roots = self.records.derived_from("InstructionSet");
        let Some(root) = roots.next() else {
            let Some(intrinsic) = self.records.derived_from("Intrinsic").next() else {
                return Ok(None);
            };
            let help = "include \"intrinsics.td\" and add `def : InstructionSet<\"name\", \"What it is.\">;`";
            return Err(self.fail_with(
                intrinsic,
                "",
                "this intrinsic belongs to no instruction set".to_owned(),
                |it| it.help(help),
            ));
        };
        for another in roots {
            self.fail_with(
                another,
                "",
                "a file defines one instruction set".to_owned(),
                |it| it.label(root.span(), "this is the first"),
            );
        }
        let format: i64 = self.get(root, "format")?;
        if !(1..=FORMAT).contains(&format) {
            let message = format!(
                "these definitions are in format {format}, and this intrinsics-gen reads format {FORMAT}"
            );
            return Err(self.fail(root, "format", message));
        }
        Ok(Some(root))
    }

    fn package(&self, root: Record<'r>) -> Result<String> {
        let name: &str = self.get(root, "package")?;
        let is_allowed = |c: char| c.is_ascii_alphanumeric() || "-_".contains(c);
        if name.starts_with(|c: char| c.is_ascii_alphabetic()) && name.chars().all(is_allowed) {
            return self
                .check_value_name(root, "package", &name.replace('-', "_"))
                .map(|()| name.to_owned());
        }
        // A bad name of the set's, which this one follows, has its own report.
        self.file_name(root, "name")?;
        Err(self.fail(root, "package", format!("{name:?} cannot name a package: start with a letter, and use letters, digits, `-` and `_`")))
    }

    fn manifest(&self, root: Record<'r>) -> Result<String> {
        let text = textwrap::dedent(self.get(root, "manifest")?);
        match text.parse::<toml_edit::DocumentMut>() {
            Ok(_) => Ok(text),
            Err(error) => Err(self.fail(
                root,
                "manifest",
                format!("this is not TOML: {}", error.message().trim()),
            )),
        }
    }

    fn module(&self, record: Record<'r>, is_root: bool) -> Result<Module> {
        let name = self.file_name(record, "name")?;
        if !is_root && RESERVED_MODULES.contains(&name.as_str()) {
            return Err(self.fail(
                record,
                "name",
                format!("the generator keeps the module name `{name}` for itself"),
            ));
        }
        let has_trait = self.optional(record, "immediates_trait")?.is_some();
        Ok(Module {
            name,
            is_root,
            is_private: !is_root && self.get(record, "is_private")?,
            prose: self.prose(record)?,
            imports: self.rust_list(record, "imports", Syntax::UseTree, &[])?,
            exports: self.rust_list(record, "exports", Syntax::UseTree, &[])?,
            c_if: self
                .condition(record, "c_if", Language::C)?
                .map(|it| it.text.clone()),
            immediates_trait: has_trait
                .then(|| self.item_name(record, "immediates_trait"))
                .transpose()?,
            items: String::new(),
            topics: Vec::new(),
        })
    }
}

struct Builder<'a, 'r> {
    context: &'a Context<'r>,
    c_prefix: &'r str,
    /// These three are in step, with the root first.
    records: Vec<Record<'r>>,
    modules: Vec<Result<Module>>,
    names: Vec<Namespace<'r>>,
    /// The place of each topic in its module.
    topics: FxHashMap<(usize, String), usize>,
    /// Who has each C name, and under which module's condition.
    c_names: FxHashMap<String, Vec<(String, Record<'r>)>>,
    fragments: Fragments<'r>,
    opcodes: Opcodes<'r>,
}

impl<'r> Builder<'_, 'r> {
    /// Lowers the records of `classes`. Equal ones count once, and others need names of their own.
    fn shared<T: PartialEq>(
        &self,
        classes: &[&str],
        kind: &str,
        lower: impl Fn(Record<'r>) -> Result<T>,
        name: impl Fn(&T) -> &str,
    ) -> Result<Vec<T>> {
        let mut items: Vec<T> = Vec::new();
        let mut known: FxHashMap<String, (usize, Record)> = FxHashMap::default();
        let records = (classes.iter()).flat_map(|class| self.context.records.derived_from(class));
        // A user's own class may have the name of one of our later ones.
        let records = records.filter(|it| it.is_a(classes[0]) || it.is_a("OfBuiltInImmediates"));
        all(records.map(|record| {
            let item = lower(record)?;
            match known.get(name(&item)) {
                Some(&(index, first)) if items[index] != item => {
                    report_duplicate(self.context, kind, name(&item), record, first)
                }
                Some(_) => {}
                None => {
                    known.insert(name(&item).to_owned(), (items.len(), record));
                    items.push(item);
                }
            }
            Ok(())
        }))?;
        Ok(items)
    }

    fn claim_other_names(&mut self) {
        let context = self.context;
        let mut modules = Namespace::default();
        for (module, &record) in self.modules.iter().zip(&self.records).skip(1) {
            if let Ok(module) = module {
                modules.claim(context, "module", &module.name, record);
            }
        }
        for record in context.records.derived_from("Choice") {
            if let Ok(choice) = context.choice(record) {
                self.names[0].share(&choice.name, record);
            }
        }
        let requirements = self.shared(
            &["Requirement"],
            "requirement",
            |record| context.requirement(record),
            |it| &it.name,
        );
        let conditions = requirements
            .iter()
            .flatten()
            .map(|it| (it.name.clone(), it.rust_if.clone()));
        context
            .requirement_conditions
            .borrow_mut()
            .extend(conditions);
        // It only reports: the intrinsics hold what the emitters need.
        let enumeration = |record| {
            Ok((
                context.get::<&str>(record, "name")?,
                context.immediate(record)?.values.iter().collect::<Vec<_>>(),
            ))
        };
        let _ = self.shared(
            &["Enumeration", "OneOf"],
            "enumeration",
            enumeration,
            |it| it.0,
        );
    }

    fn add(&mut self, order: usize, record: Record<'r>) -> Result<()> {
        let context = self.context;
        let module: Option<Record> = context.get(record, "module")?;
        let index = self
            .records
            .iter()
            .position(|&it| Some(it) == module)
            .unwrap_or(0);
        let name = context.intrinsic_name(record);
        let owns_name =
            name.is_ok_and(|name| self.names[index].claim(context, "name", name, record));
        let topic = context.file_name(record, "topic");
        let c_if = self.modules[index]
            .as_ref()
            .ok()
            .and_then(|module| module.c_if.clone());
        let intrinsic = context.intrinsic(
            record,
            name.unwrap_or("unnamed"),
            c_if.as_ref().map(|_| self.c_prefix),
        )?;
        if owns_name {
            self.claim_c_names(record, &intrinsic, &c_if.unwrap_or_default());
        }

        let (topic, module) = (
            name.and(topic)?,
            self.modules[index].as_mut().map_err(|reported| *reported)?,
        );
        if topic == "items" {
            return Err(context.fail(
                record,
                "topic",
                "the generator keeps the topic `items` for itself".to_owned(),
            ));
        }
        all([
            self.fragments.add(context, record, &intrinsic),
            self.opcodes
                .add(context, record, order, &intrinsic.signature),
        ])?;
        check_trait_constants(context, record, module, &intrinsic)?;
        let count = module.topics.len();
        let place = *self.topics.entry((index, topic.clone())).or_insert(count);
        match module.topics.get_mut(place) {
            Some(topic) => topic.intrinsics.push(intrinsic),
            None => module.topics.push(Topic {
                name: topic,
                intrinsics: vec![intrinsic],
            }),
        }
        Ok(())
    }

    /// Where there is a header, its constants are macros like any other.
    fn claim_c_constants(&self) {
        let context = self.context;
        for record in context
            .records
            .derived_from("Choice")
            .filter(|_| !self.c_names.is_empty())
        {
            let Ok(choice) = context.choice(record) else {
                continue;
            };
            let name = self.c_prefix.to_uppercase() + &choice.name;
            if context.check_c_name(record, "name", &name).is_ok()
                && let Some(&(_, first)) = self.c_names.get(&name).and_then(|owners| owners.first())
            {
                report_duplicate(context, "C name", &name, record, first);
            }
        }
    }

    fn claim_c_names(&mut self, record: Record<'r>, intrinsic: &Intrinsic, c_if: &str) {
        for name in intrinsic.macros.iter().map(|it| &it.name) {
            let owners = self.c_names.entry(name.clone()).or_default();
            if let Some(&(_, first)) = owners
                .iter()
                .find(|(other, _)| other == c_if || other.is_empty() || c_if.is_empty())
            {
                report_duplicate(self.context, "C name", name, record, first);
            }
            owners.push((c_if.to_owned(), record));
        }
    }
}

/// A module's trait has one constant for each name, so that name must always have one type.
fn check_trait_constants<'r>(
    context: &Context<'r>,
    record: Record<'r>,
    module: &Module,
    intrinsic: &Intrinsic,
) -> Result<()> {
    let Some(name) = &module.immediates_trait else {
        return Ok(());
    };
    for (operand, immediate) in intrinsic.signature.immediates() {
        let mut others = module
            .intrinsics()
            .flat_map(|other| other.signature.immediates());
        let first = others.find(|(other, _)| other.name.eq_ignore_ascii_case(&operand.name));
        let ty = immediate.values.rust_type();
        if let Some(other) = first
            .map(|(_, other)| other.values.rust_type())
            .filter(|&other| other != ty)
        {
            let message = format!(
                "`{name}::{}` is `{ty}` here, and `{other}` in an earlier intrinsic",
                operand.rust_name()
            );
            return Err(context.fail(record, "operands", message));
        }
    }
    Ok(())
}
