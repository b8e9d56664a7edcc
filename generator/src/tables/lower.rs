//! From records to validated tables. Every problem is reported, not just the first.

use heck::ToSnakeCase;
use intrinsics_tablegen::{Diagnostic, Record, Records, Value, closest};
use rustc_hash::FxHashMap;

use super::model::{Cell, Column, Excerpt, Header, Kind, Row, Shape, Table, TableId, Tables};
use super::{DIRECTORY, names};

type Result<T> = std::result::Result<T, Diagnostic>;

/// Methods that every table has.
const BUILT_IN_METHODS: [&str; 3] = ["name", "aliases", "from_name"];
/// Names from Rust's prelude that the generated code relies on.
const PRELUDE_NAMES: [&str; 3] = ["Option", "Some", "None"];
/// Not even a raw identifier makes files of these.
const UNSPELLABLE_MODULES: [&str; 4] = ["crate", "mod", "self", "super"];

/// Reads the tables of a definition file. A file without any gives an empty model.
pub(crate) fn lower(records: &Records) -> std::result::Result<Tables, Vec<Diagnostic>> {
    let mut lowering = Lowering {
        records,
        model: Tables::default(),
        sources: Vec::new(),
        problems: Vec::new(),
    };
    // A file that does not include the prelude may have a `Table` class of its own.
    let is_ours = |table: &Record| table.is_a("CellType");
    let tables: Vec<_> = records.derived_from("Table").filter(is_ours).collect();
    if tables.is_empty() {
        return Ok(lowering.model);
    }

    let mut modules = Claims::new("module");
    let mut enumerators = Claims::new("C enumerator");
    for table in tables {
        let result = lowering.table(table, &mut modules, &mut enumerators);
        lowering.report(result);
    }
    let mut methods = Claims::new("method");
    for column in records.derived_from("Column") {
        let result = lowering.column(column, &mut methods);
        lowering.report(result);
    }
    let mut paths = Claims::new("path");
    for header in records.derived_from("TableHeader") {
        let result = lowering.header(header, &mut paths);
        lowering.report(result);
    }
    for excerpt in records.derived_from("TableExcerpt") {
        let result = lowering.excerpt(excerpt, &mut paths);
        lowering.report(result);
    }

    if lowering.problems.is_empty() {
        Ok(lowering.model)
    } else {
        Err(lowering.problems)
    }
}

struct Lowering<'r> {
    records: &'r Records,
    model: Tables,
    /// The records behind each table of the model.
    sources: Vec<Source<'r>>,
    problems: Vec<Diagnostic>,
}

struct Source<'r> {
    table: Record<'r>,
    rows: Vec<Record<'r>>,
}

/// Names that only one record may have.
struct Claims<'r> {
    what: &'static str,
    owners: FxHashMap<String, Record<'r>>,
}

impl<'r> Claims<'r> {
    fn new(what: &'static str) -> Self {
        let owners = FxHashMap::default();
        Self { what, owners }
    }

    fn claim(&mut self, name: &str, record: Record<'r>) -> Result<()> {
        match self.owners.insert(name.to_owned(), record) {
            None => Ok(()),
            Some(first) => Err(
                error(record, format!("the {} `{name}` is used twice", self.what))
                    .label(first.span(), "first used here"),
            ),
        }
    }
}

impl<'r> Lowering<'r> {
    fn report<T>(&mut self, result: Result<T>) -> Option<T> {
        result.map_err(|problem| self.problems.push(problem)).ok()
    }

    fn table(
        &mut self,
        record: Record<'r>,
        modules: &mut Claims<'r>,
        enumerators: &mut Claims<'r>,
    ) -> Result<()> {
        let name = record.name();
        let module = name.to_snake_case();
        let is_type_name = name.starts_with(|c: char| c.is_ascii_uppercase())
            && names::is_rust_identifier(name)
            && !UNSPELLABLE_MODULES.contains(&&*module)
            && !PRELUDE_NAMES.contains(&name);
        if !is_type_name {
            return Err(error(record, format!("`{name}` cannot name a table")).help(
                "use upper camel case, as in `def Cpu : Table<..>`, and no word of Rust's own",
            ));
        }
        modules.claim(&module, record)?;
        let has_header = self.records.derived_from("TableHeader").next().is_some();
        if has_header {
            enumerators.claim(&names::c_enumerator(name, "Count"), record)?;
        }

        let class: &str = record.get("RowClass")?;
        let candidates: Vec<_> = self.records.derived_from(class).collect();
        if candidates.is_empty() {
            return Err(error(record, format!("the table `{name}` has no rows"))
                .help(format!("its rows are the defs that derive from `{class}`")));
        }

        let (mut rows, mut sources) = (Vec::new(), Vec::new());
        let (mut spellings, mut variants) = (Claims::new("name"), Claims::new("variant"));
        for source in candidates {
            let Some(row) = self.report(row(source)) else {
                continue;
            };
            let unique = [&row.name]
                .into_iter()
                .chain(&row.aliases)
                .try_for_each(|spelling| spellings.claim(spelling, source))
                .and_then(|()| {
                    let mut unique = variants.claim(&row.variant, source);
                    if has_header && unique.is_ok() {
                        unique =
                            enumerators.claim(&names::c_enumerator(name, &row.variant), source);
                    }
                    unique.map_err(|problem| problem.help("set `Variant` to another name"))
                });
            self.report(unique);
            rows.push(row);
            sources.push(source);
        }
        self.model.tables.push(Table {
            public: record.get("Public")?,
            name: name.to_owned(),
            doc: record.get("Doc")?,
            rows,
            columns: Vec::new(),
        });
        self.sources.push(Source {
            table: record,
            rows: sources,
        });
        Ok(())
    }

    /// `None` for a table whose own error has been reported.
    fn id(&self, table: Record<'r>) -> Option<TableId> {
        let position = self.sources.iter().position(|source| source.table == table);
        position.map(TableId)
    }

    fn column(&mut self, record: Record<'r>, methods: &mut Claims<'r>) -> Result<()> {
        let field: &str = record.get("Field")?;
        let method = record.get::<Option<String>>("Method")?;
        let method = method.unwrap_or_else(|| field.to_snake_case());
        if !names::is_rust_identifier(&method) || BUILT_IN_METHODS.contains(&&*method) {
            return Err(error(record, format!("`{method}` cannot name a column's method"))
                .help("set `Method` to an identifier that is no keyword, nor `name`, `aliases` or `from_name`"));
        }

        let column_type: Record = record.get("Type")?;
        let (shape, cell_type) = if column_type.is_a("Optional") {
            (Shape::Optional, column_type.get("Cell")?)
        } else if column_type.is_a("ListOf") {
            (Shape::List, column_type.get("Cell")?)
        } else {
            (Shape::One, column_type)
        };
        let kind = match cell_type.name() {
            _ if cell_type.is_a("Table") => self.id(cell_type).map(Kind::Row),
            "Text" => Some(Kind::Text),
            "Boolean" => Some(Kind::Boolean),
            "Number" => Some(Kind::Number),
            other => {
                return Err(error(record, format!("a column cannot hold `{other}`"))
                    .help("use `Text`, `Boolean`, `Number` or a table"));
            }
        };
        let (Some(owner), Some(kind)) = (self.id(record.get("Owner")?), kind) else {
            return Ok(());
        };
        let table = &self.model[owner].name;
        methods.claim(&format!("{table}::{method}"), record)?;

        let rows = self.sources[owner.0].rows.clone();
        if !rows.is_empty() && !rows.iter().any(|&row| has_field(row, field)) {
            let problem = error(
                record,
                format!("the rows of `{table}` have no field `{field}`"),
            );
            return Err(suggest(
                problem,
                field,
                rows[0].fields().map(|(name, _)| name),
            ));
        }
        let mut cells = Vec::new();
        for row in rows {
            let values = self.cells(row, field, kind, shape);
            cells.extend(self.report(values));
        }
        self.model.tables[owner.0].columns.push(Column {
            method,
            doc: record.get("Doc")?,
            public: record.get("Public")?,
            kind,
            shape,
            cells,
        });
        Ok(())
    }

    fn cells(&self, row: Record<'r>, field: &str, kind: Kind, shape: Shape) -> Result<Vec<Cell>> {
        let values: Vec<Value> = match shape {
            Shape::One => vec![row.get(field)?],
            Shape::Optional => row.get::<Option<Value>>(field)?.into_iter().collect(),
            Shape::List => row.get(field)?,
        };
        let cell = |value: Value| {
            let wrong = |expected: &str| {
                row.field_error(
                    field,
                    format!("`{field}` holds `{value}`, which is not {expected}"),
                )
            };
            match kind {
                Kind::Text => value.get().map(Cell::Text).ok_or_else(|| wrong("a string")),
                Kind::Boolean => value.get().map(Cell::Boolean).ok_or_else(|| wrong("a bit")),
                Kind::Number => value
                    .get::<i64>()
                    .and_then(|number| number.try_into().ok())
                    .map(Cell::Number)
                    .ok_or_else(|| wrong("a number from 0 to 4294967295")),
                Kind::Row(id) => self.find(id, &value).ok_or_else(|| {
                    let table = &self.model[id];
                    let problem = wrong(&format!("a row of `{}`", table.name));
                    let known = table.rows.iter().map(|row| &*row.name);
                    suggest(problem, value.get().unwrap_or_default(), known)
                }),
            }
        };
        values.into_iter().map(cell).collect()
    }

    /// The row that a record or a name stands for.
    fn find(&self, id: TableId, value: &Value) -> Option<Cell> {
        let position = if let Some(name) = value.get::<&str>() {
            let is_called = |row: &Row| row.name == name || row.aliases.iter().any(|a| a == name);
            self.model[id].rows.iter().position(is_called)
        } else {
            let record = value.get::<Record>()?;
            self.sources[id.0]
                .rows
                .iter()
                .position(|&row| row == record)
        };
        position.map(|row| Cell::Row(id, row))
    }

    fn header(&mut self, record: Record<'r>, paths: &mut Claims<'r>) -> Result<()> {
        let prefix: String = record.get("Prefix")?;
        if !names::is_word(&prefix) {
            return Err(error(
                record,
                format!("`{prefix}` cannot start a C identifier"),
            ));
        }
        let path = path(record, paths)?;
        self.model.headers.push(Header { path, prefix });
        Ok(())
    }

    fn excerpt(&mut self, record: Record<'r>, paths: &mut Claims<'r>) -> Result<()> {
        let directory = path(record, paths)?;
        let listed: Vec<Record> = record.get("Tables")?;
        let is_listed = |id: &TableId| listed.contains(&self.sources[id.0].table);
        let tables = self.model.ids().filter(is_listed).collect();
        self.model.excerpts.push(Excerpt { directory, tables });
        Ok(())
    }
}

fn error(record: Record, message: String) -> Diagnostic {
    Diagnostic::new(record.span(), message)
}

fn suggest<'a>(
    problem: Diagnostic,
    word: &str,
    known: impl Iterator<Item = &'a str>,
) -> Diagnostic {
    match closest(word, known) {
        Some(name) => problem.help(format!("did you mean `{name}`?")),
        None => problem,
    }
}

fn has_field(record: Record, field: &str) -> bool {
    record.fields().any(|(name, _)| name == field)
}

fn row(record: Record) -> Result<Row> {
    let name: String = record.get("Name")?;
    let text = |field| -> Result<Option<String>> {
        match has_field(record, field) {
            true => record.get(field),
            false => Ok(None),
        }
    };
    let variant = text("Variant")?.unwrap_or_else(|| names::upper_camel(&name));
    if !names::is_rust_identifier(&variant) || variant == "ALL" {
        return Err(error(
            record,
            format!("`{variant}` cannot be the variant of the row `{name}`"),
        )
        .help("set `Variant` to a name in upper camel case"));
    }
    let aliases = match has_field(record, "Aliases") {
        true => record.get("Aliases")?,
        false => Vec::new(),
    };
    Ok(Row {
        aliases,
        variant,
        doc: text("Doc")?.unwrap_or_default(),
        name,
    })
}

/// An output's path, which must stay inside the crate and clear of the generator's own modules.
fn path<'r>(record: Record<'r>, paths: &mut Claims<'r>) -> Result<String> {
    let path: String = record.get("Path")?;
    let is_plain = |part: &str| !["", ".", ".."].contains(&part) && !part.contains(['\\', ':']);
    if !path.split('/').all(is_plain) {
        return Err(error(record, format!("`{path}` is not a path inside the crate"))
            .help("start at the crate's root, put `/` between the parts, and use neither `.` nor `..`"));
    }
    let (inner, tables) = (format!("{path}/"), format!("{DIRECTORY}/"));
    if inner.starts_with(&tables) || tables.starts_with(&inner) {
        return Err(error(record, format!("`{path}` overlaps `{DIRECTORY}`")));
    }
    paths.claim(&path, record)?;
    Ok(path)
}
