//! Validated tables, as plain data. Every name in here is legal wherever the emitters put it.

use std::ops::Index;

/// The tables of one definition file, and where they are to be written.
#[derive(Debug, Default)]
pub(crate) struct Tables {
    pub(super) tables: Vec<Table>,
    pub(super) headers: Vec<Header>,
    pub(super) excerpts: Vec<Excerpt>,
}

impl Tables {
    pub(crate) fn is_empty(&self) -> bool {
        self.tables.is_empty()
    }

    pub(super) fn ids(&self) -> impl Iterator<Item = TableId> + use<> {
        (0..self.tables.len()).map(TableId)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct TableId(pub usize);

impl Index<TableId> for Tables {
    type Output = Table;

    fn index(&self, id: TableId) -> &Table {
        &self.tables[id.0]
    }
}

#[derive(Debug)]
pub(super) struct Table {
    pub name: String,
    pub doc: String,
    pub public: bool,
    pub rows: Vec<Row>,
    pub columns: Vec<Column>,
}

#[derive(Debug)]
pub(super) struct Row {
    pub name: String,
    pub aliases: Vec<String>,
    pub variant: String,
    pub doc: String,
}

#[derive(Debug)]
pub(super) struct Column {
    pub method: String,
    pub doc: String,
    pub public: bool,
    pub kind: Kind,
    pub shape: Shape,
    /// For each row, as many values as the shape allows.
    pub cells: Vec<Vec<Cell>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Text,
    Boolean,
    Number,
    Row(TableId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Shape {
    One,
    Optional,
    List,
}

#[derive(Debug, PartialEq, Eq)]
pub(super) enum Cell {
    Text(String),
    Boolean(bool),
    Number(u32),
    Row(TableId, usize),
}

#[derive(Debug)]
pub(super) struct Header {
    pub path: String,
    pub prefix: String,
}

#[derive(Debug)]
pub(super) struct Excerpt {
    pub directory: String,
    pub tables: Vec<TableId>,
}
