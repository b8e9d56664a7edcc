//! Tables as one header for C and C++.

use askama::Template;
use heck::ToSnakeCase;

use super::model::{Cell, Column, Header, Kind, Shape, Table, Tables};
use super::names;
use crate::file::MARK;
use crate::{File, text};

#[derive(Template)]
#[template(path = "tables.h")]
struct View {
    mark: &'static str,
    guard: String,
    tables: Vec<TableView>,
}

struct TableView {
    /// The enum's tag, and the start of the names of its struct and functions.
    tag: String,
    doc: String,
    count: String,
    enumerators: Vec<String>,
    members: Vec<Member>,
    /// Definitions of the arrays that lists point to.
    arrays: Vec<String>,
    /// Each row's initializers.
    rows: Vec<Vec<String>>,
}

struct Member {
    doc: String,
    declaration: String,
}

pub(super) fn header(tables: &Tables, header: &Header) -> askama::Result<File> {
    let speller = Speller {
        tables,
        prefix: &header.prefix,
    };
    let public = tables.tables.iter().filter(|table| table.public);
    let view = View {
        mark: MARK,
        guard: format!("{}_TABLES_H", header.prefix.to_ascii_uppercase()),
        tables: public.map(|table| speller.table(table)).collect(),
    };
    Ok(File::new(&header.path, view.render()? + "\n"))
}

struct Speller<'a> {
    tables: &'a Tables,
    prefix: &'a str,
}

impl Speller<'_> {
    fn table(&self, table: &Table) -> TableView {
        let texts = |aliases: &[String]| aliases.iter().cloned().map(Cell::Text).collect();
        let aliases = Column {
            method: "aliases".to_owned(),
            doc: "Its other names.".to_owned(),
            public: true,
            kind: Kind::Text,
            shape: Shape::List,
            cells: table.rows.iter().map(|row| texts(&row.aliases)).collect(),
        };
        let columns = [&aliases].into_iter().chain(&table.columns);
        let is_public = |column: &&Column| match column.kind {
            Kind::Row(other) => column.public && self.tables[other].public,
            _ => column.public,
        };
        let columns: Vec<_> = columns.filter(is_public).collect();

        let mut arrays = Vec::new();
        let mut rows = Vec::new();
        for (index, row) in table.rows.iter().enumerate() {
            let cells = columns
                .iter()
                .map(|c| self.initializer(c, index, &mut arrays));
            rows.push(
                [text::c_string(&row.name)]
                    .into_iter()
                    .chain(cells)
                    .collect(),
            );
        }
        let enumerator = |variant| self.enumerator(table, variant);
        TableView {
            tag: self.tag(table),
            doc: text::c_comment(&table.doc),
            count: enumerator("Count"),
            enumerators: table.rows.iter().map(|r| enumerator(&r.variant)).collect(),
            members: columns.iter().map(|column| self.member(column)).collect(),
            arrays,
            rows,
        }
    }

    fn member(&self, column: &Column) -> Member {
        let element = self.element(column.kind);
        let name = names::c_member(&column.method);
        let (declaration, absent) = match (column.shape, column.kind) {
            (Shape::One, _) => (format!("{element}{name}"), ""),
            (Shape::Optional, Kind::Text) => (format!("{element}{name}"), " NULL for none."),
            (Shape::Optional, _) => (format!("int64_t {name}"), " -1 for none."),
            (Shape::List, _) => (
                format!("struct {{ size_t count; {element}const *items; }} {name}"),
                "",
            ),
        };
        let doc = text::c_comment(&format!("{}{absent}", column.doc)).replace('\n', "\n    ");
        Member { doc, declaration }
    }

    fn initializer(&self, column: &Column, row: usize, arrays: &mut Vec<String>) -> String {
        let values: Vec<_> = column.cells[row].iter().map(|c| self.value(c)).collect();
        let joined = values.join(", ");
        match (column.shape, column.kind) {
            (Shape::List, _) if values.is_empty() => "{0, NULL}".to_owned(),
            (Shape::List, kind) => {
                let array = format!("{}_{row}", column.method);
                let element = self.element(kind);
                arrays.push(format!("static {element}const {array}[] = {{{joined}}}"));
                format!("{{{}, {array}}}", values.len())
            }
            (_, Kind::Text) if values.is_empty() => "NULL".to_owned(),
            _ if values.is_empty() => "-1".to_owned(),
            _ => joined,
        }
    }

    /// A type, ready for a name to follow.
    fn element(&self, kind: Kind) -> String {
        match kind {
            Kind::Text => "const char *".to_owned(),
            Kind::Boolean => "bool ".to_owned(),
            Kind::Number => "uint32_t ".to_owned(),
            Kind::Row(id) => format!("enum {} ", self.tag(&self.tables[id])),
        }
    }

    fn value(&self, cell: &Cell) -> String {
        match *cell {
            Cell::Text(ref text) => text::c_string(text),
            Cell::Boolean(flag) => flag.to_string(),
            Cell::Number(number) => number.to_string(),
            Cell::Row(id, row) => {
                let table = &self.tables[id];
                self.enumerator(table, &table.rows[row].variant)
            }
        }
    }

    fn tag(&self, table: &Table) -> String {
        format!("{}_{}", self.prefix, table.name.to_snake_case())
    }

    fn enumerator(&self, table: &Table, variant: &str) -> String {
        let prefix = self.prefix.to_ascii_uppercase();
        format!("{prefix}_{}", names::c_enumerator(&table.name, variant))
    }
}
