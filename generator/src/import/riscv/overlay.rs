//! The overlay: what a vendor adds to imported instructions.

use intrinsics_tablegen::{Dag, Diagnostic, Record, Records, Value, closest};

use super::Options;
use super::instruction::{Instruction, Role};
use super::print::{Head, list, text_block};
use crate::import::print::quoted;
use crate::{Error, prelude};

const CLASSES: &str = "<built-in>/riscv-overlay.td";

/// The classes whose records an overlay may make, with the fields that are their arguments.
const CONSTRUCTORS: [(&str, &[&str]); 14] = [
    ("Updated", &["parts"]),
    ("ConstPointer", &["parts"]),
    ("Pointer", &["parts"]),
    ("Type", &["rust", "c"]),
    ("Range", &["min", "max", "step"]),
    ("OneOf", &["name", "values", "words"]),
    ("Flag", &["on", "off"]),
    ("Enumeration", &["name", "choices"]),
    ("Choice", &["name", "value", "summary", "text"]),
    ("Effects", &["reads", "writes", "volatile"]),
    ("Requirement", &["name", "needs", "rust_if", "c_if"]),
    ("Xn", &["number"]),
    ("Fn", &["number"]),
    ("Among", &["choices"]),
];

pub(super) struct Overlay {
    records: Records,
    /// How many of those are built in.
    built_in: usize,
}

impl Overlay {
    pub fn read(options: Options) -> Result<Self, Error> {
        let parser = prelude::parser()
            .memory_file(CLASSES, include_str!("../../../prelude/riscv-overlay.td"));
        let mut includes = format!("include {}\n", quoted(CLASSES));
        let built_in = parser
            .parse_str("<overlays>", &includes)
            .map_err(Error::new)?
            .defs()
            .len();
        for path in options.overlays {
            std::fs::File::open(path).map_err(Error::io("read", path))?;
            let whole = std::path::absolute(path).map_err(Error::io("read", path))?;
            includes += &format!("include {}\n", quoted(&whole.to_string_lossy()));
        }
        // A `riscv.td` beside an overlay is likely to be the import's output.
        let parser = prelude::LATER_FILES
            .iter()
            .fold(parser, |it, (name, text)| it.memory_file(*name, *text));
        let beside = options.overlays.iter().filter_map(|it| it.parent());
        let parser = beside
            .chain(options.include_dirs.iter().map(AsRef::as_ref))
            .fold(parser, |it, dir| it.include_dir(dir));
        let records = parser
            .parse_str("<overlays>", includes)
            .map_err(Error::new)?;
        Ok(Self { records, built_in })
    }

    fn built_in(&self) -> impl Iterator<Item = Record<'_>> {
        self.records
            .defs()
            .take(self.built_in)
            .filter(|it| !it.is_anonymous())
    }

    /// Amends `all`, and gives what goes before them in the set `name`.
    pub fn apply(&self, name: &str, all: &mut [Instruction]) -> Result<Head, Error> {
        let names = Vec::from_iter(all.iter().map(|it| it.name.clone()));
        let mut problems = Vec::new();
        for record in self.records.derived_from("Amend") {
            let amended = match names.iter().position(|it| it == record.name()) {
                Some(index) => self.amend(record, &mut all[index]),
                None => Err(unknown(
                    record,
                    "",
                    record.name(),
                    "instruction of this import",
                    &names,
                )),
            };
            problems.extend(amended.err());
        }
        let strays = self
            .records
            .defs()
            .skip(self.built_in)
            .filter(|it| it.is_a("Intrinsic") || it.is_a("Module"));
        problems.extend(strays.map(|it| {
            it.field_error("", "an overlay only amends what is imported")
                .help("define this in a file that includes the import's output")
        }));
        match self.head(name) {
            Ok(head) if problems.is_empty() => Ok(head),
            head => Err(Error::new(
                self.records
                    .error(problems.into_iter().chain(head.err()).collect()),
            )),
        }
    }

    fn head(&self, name: &str) -> Result<Head, Diagnostic> {
        let mut abouts = self.records.derived_from("About");
        let about = abouts.next();
        if let Some(second) = abouts.next() {
            return Err(second.field_error("", "an import has one `About`"));
        }
        let mut versions = self.records.derived_from("Version");
        if let Some(stray) = versions.find(|it| !it.is_a("About")) {
            return Err(stray
                .field_error("", "only an `About` can derive from `Version`")
                .help("write `def : About<\"What it is.\">, Version<1, 0, 0>;`"));
        }
        let version = about
            .filter(|it| it.is_a("Version"))
            .map(|it| it.get::<Vec<i64>>("version"))
            .transpose()?;
        let functions = self
            .records
            .derived_from("Functions")
            .map(|it| it.get("text").map(text_block));
        Ok(Head {
            name: name.to_owned(),
            summary: quoted(
                about.map_or(Ok("Imported RISC-V instructions."), |it| it.get("summary"))?,
            ),
            version: Vec::from_iter(version.unwrap_or(vec![0, 1, 0]).iter().map(i64::to_string))
                .join(", "),
            functions: functions.collect::<Result<_, _>>()?,
            taken: self.built_in().map(|it| it.name().to_owned()).collect(),
        })
    }

    fn amend(&self, record: Record, it: &mut Instruction) -> Result<(), Diagnostic> {
        let stated = |field| {
            record
                .get::<&str>(field)
                .map(|it| Some(it).filter(|it| !it.is_empty()))
        };
        it.is_amended = true;
        self.amend_operands(record, it)?;
        if let Some(name) = stated("name")? {
            it.name = name.to_owned();
        }
        if let Some(effects) = record.get::<Option<Record>>("effects")? {
            it.effects = self.source(effects)?;
        }
        for requirement in record.get::<Vec<Record>>("requires")? {
            it.requires.push(self.source(requirement)?);
        }
        it.obstacles.extend(stated("left_out")?.map(str::to_owned));

        let additions = &mut it.additions;
        additions.semantics = stated("semantics")?.map(text_block).unwrap_or_default();
        (additions.rules, additions.distinct) = (record.get("rules")?, record.get("distinct")?);
        for field in ["summary", "description"] {
            additions
                .fields
                .extend(stated(field)?.map(|text| (field, quoted(text))));
        }
        additions.fields.extend(
            record
                .get::<Option<&str>>("safety")?
                .map(|text| ("safety", quoted(text))),
        );
        additions.fields.extend(
            stated("verified")?.map(|text| ("verified", format!("Verification<{}>", quoted(text)))),
        );
        additions.classes.extend(
            ["OnlyInRust", "OnlyInC"]
                .into_iter()
                .filter(|it| record.is_a(it))
                .map(str::to_owned),
        );
        if record.is_a("Deprecated") {
            let [since, new, note] = ["deprecated_since", "deprecated_for", "deprecated_note"]
                .map(|it| record.get(it).map(quoted));
            additions
                .classes
                .push(format!("Deprecated<{}, {}, {}>", since?, new?, note?));
        }
        if record.is_a("Semantics") {
            return Err(record.field_error(
                "",
                "an overlay gives the semantics as the second argument of `Amend`",
            ));
        }
        Ok(())
    }

    fn amend_operands(&self, record: Record, it: &mut Instruction) -> Result<(), Diagnostic> {
        let find = |it: &Instruction, field, name: Option<&str>| {
            let names = Vec::from_iter(it.operands.iter().map(|it| it.name.clone()));
            let name = name.unwrap_or_default();
            let mut results = it
                .operands
                .iter()
                .enumerate()
                .filter(|it| it.1.is_result() && name == "result");
            let index = names
                .iter()
                .position(|it| it == name)
                .or(results.next().map(|it| it.0));
            index.ok_or_else(|| {
                unknown(
                    record,
                    field,
                    name,
                    &format!("operand of `{}`", it.syntax),
                    &names,
                )
            })
        };
        // The operands of an instruction that is left out may be unknown.
        if !it.obstacles.is_empty() {
            return match record.get::<&str>("left_out")? {
                "" => Err(record.field_error(
                    "",
                    format!("no overlay can import `{}`: {}", it.name, it.obstacles[0]),
                )),
                _ => Ok(()),
            };
        }
        for name in record.get::<Vec<&str>>("also_read")? {
            let index = find(it, "also_read", Some(name))?;
            if !it.operands[index].is_result() {
                return Err(record.field_error("also_read", format!("`{name}` is no result")));
            }
            it.operands[index].role = Role::InOut;
        }
        for (value, name) in record.get::<Dag>("types")?.args() {
            let index = find(it, "types", name)?;
            let operand = &mut it.operands[index];
            let class = if operand.role == Role::Immediate {
                "Immediate"
            } else {
                "Type"
            };
            let mut kind = of_class(record, "types", value, class)?;
            if kind.is_a("Updated") {
                (operand.role, kind) = (Role::Updated, kind.get::<Vec<Record>>("parts")?[0]);
            }
            if ["f32", "f64", "half_bits"].contains(&kind.name())
                && operand.class.as_deref() == Some("XC")
            {
                operand.class = Some("FC".to_owned());
            }
            operand.kind = Ok(self.source(kind)?);
        }
        let mut renamed = Vec::new();
        for (value, name) in record.get::<Dag>("names")?.args() {
            let new = value
                .get::<&str>()
                .filter(|it| !it.is_empty() && crate::model::split_name(it).1.is_empty());
            let new = new.ok_or_else(|| {
                record.field_error(
                    "names",
                    format!("{value} is no name, as in `\"base\":$rs1`"),
                )
            })?;
            renamed.push((find(it, "names", name)?, new));
        }
        it.rename(&renamed);
        for (value, name) in record.get::<Dag>("registers")?.args() {
            let index = find(it, "registers", name)?;
            it.operands[index].class =
                Some(self.source(of_class(record, "registers", value, "RegisterClass")?)?);
        }
        Ok(())
    }

    /// TableGen that makes `record` again.
    fn source(&self, record: Record) -> Result<String, Diagnostic> {
        if self.built_in().any(|it| it == record) {
            return Ok(record.name().to_owned());
        }
        if record.is_a("PrivateRegisters") {
            let choices: Vec<Record> = record.get("choices")?;
            let prefix = choices
                .first()
                .map_or(Ok("0"), |it| it.get::<&str>("text"))?;
            let (name, prefix) = (
                quoted(record.get("name")?),
                quoted(prefix.strip_suffix('0').unwrap_or(prefix)),
            );
            return Ok(format!(
                "PrivateRegisters<{name}, {prefix}, {}>",
                choices.len()
            ));
        }
        let Some((class, fields)) = CONSTRUCTORS.iter().find(|it| record.is_a(it.0)) else {
            return Err(record
                .field_error("", "an overlay cannot pass this record on")
                .help("use one of `riscv.td`"));
        };
        let arguments = fields.iter().map(|&field| match (*class, field) {
            (_, "parts") => self.source(record.get::<Vec<Record>>(field)?[0]),
            ("Among", _) => self.sources(record.get::<Vec<Vec<Record>>>(field)?.concat()),
            (_, "choices") => self.sources(record.get(field)?),
            _ => record
                .get::<Value>(field)
                .map(|it| it.get().map_or_else(|| it.to_string(), quoted)),
        });
        Ok(format!(
            "{class}<{}>",
            arguments.collect::<Result<Vec<_>, _>>()?.join(", ")
        ))
    }

    fn sources(&self, records: Vec<Record>) -> Result<String, Diagnostic> {
        Ok(list(
            records
                .into_iter()
                .map(|it| self.source(it))
                .collect::<Result<Vec<_>, _>>()?,
        ))
    }
}

fn of_class<'r>(
    owner: Record,
    field: &str,
    value: Value<'r>,
    class: &str,
) -> Result<Record<'r>, Diagnostic> {
    let record = value.get::<Record>().filter(|it| it.is_a(class));
    record.ok_or_else(|| {
        owner.field_error(
            field,
            format!("this operand needs a record of the class `{class}`, and `{value}` is none"),
        )
    })
}

fn unknown(record: Record, field: &str, name: &str, what: &str, known: &[String]) -> Diagnostic {
    let problem = record.field_error(field, format!("`{name}` is no {what}"));
    let names = || known.iter().map(String::as_str);
    match closest(name, names()).or_else(|| names().find(|it| it.starts_with(name))) {
        Some(close) => problem.help(format!("did you mean `{close}`?")),
        None => problem,
    }
}
