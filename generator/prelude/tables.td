// Feature tables: lists of named things, such as CPUs, extensions or registers, with facts about each.
//
// A table becomes a Rust enum with one variant per row and one `const fn` per column, and
// optionally the same in a C header.
//
//   include "tables.td"
//
//   def Cpu : Table<"CpuRow", "A processor.">;
//   def : Column<Cpu, "Slots", Number, "How many instructions issue together.">;
//   def : Column<Cpu, "Successor", Optional<Cpu>, "The processor that replaced this one.">;
//
//   class CpuRow<string name, int slots> : Row<name> {
//     int Slots = slots;
//     CpuRow Successor = ?;
//   }
//   def K2 : CpuRow<"k2", 4> { let Aliases = ["big"]; }
//   def K1 : CpuRow<"k1", 2> { let Successor = K2; }
//
// gives `Cpu::K1.slots()`, `Cpu::K1.successor()`, and what every table has: `Cpu::ALL`,
// `Cpu::from_name("big")`, `name()`, `aliases()`, `Display`, and `Ord` in the order of the rows.

#ifndef INTRINSICS_GEN_TABLES_TD
#define INTRINSICS_GEN_TABLES_TD

//===--- What a column holds ----------------------------------------------===//

class ColumnType;

// One value. A `Table` is one too: such a cell holds a row of that table, given as its record or
// as a string with its name.
class CellType : ColumnType;

def Text : CellType;    // A `string`; `&'static str` in Rust.
def Boolean : CellType; // A `bit`; `bool` in Rust.
def Number : CellType;  // An `int` from 0 to 2^32 - 1; `u32` in Rust.

// A value or `?`; `Option<T>` in Rust.
class Optional<CellType cell> : ColumnType { CellType Cell = cell; }

// A `list`; `&'static [T]` in Rust.
class ListOf<CellType cell> : ColumnType { CellType Cell = cell; }

//===--- Tables -----------------------------------------------------------===//

// The def's name is the name of the Rust enum. Its rows are the defs that derive from the class
// called `rowClass`, named or anonymous, in the order of their definition.
class Table<string rowClass, string doc> : CellType {
  string RowClass = rowClass;
  string Doc = doc;

  // False keeps it out of the C header, with the columns that refer to it.
  bit Public = true;
}

// Exposes the rows' field called `fieldName`.
class Column<Table table, string fieldName, ColumnType type, string doc> {
  Table Owner = table;
  string Field = fieldName;
  ColumnType Type = type;
  string Doc = doc;

  // The Rust method and C member. Unset, it is the field's name in snake case.
  string Method = ?;

  // False keeps the method inside the crate, and the column out of the C header.
  bit Public = true;
}

// A base for row classes. Any class that has a `Name` will do as well; the other fields are read
// where they exist.
class Row<string name> {
  // What `name` returns and `from_name` accepts. Names and aliases are unique in a table.
  string Name = name;

  // Other names that `from_name` accepts.
  list<string> Aliases = [];

  // The Rust variant. Unset, it is the name in upper camel case: `CortexA53` for "cortex-a53",
  // `R1_0` for "r1:0".
  string Variant = ?;

  // A sentence for the variant's documentation.
  string Doc = "";
}

//===--- Further outputs --------------------------------------------------===//
// Every table is written to `src/generated/tables/`. Paths here are relative to the crate's root.

// A header for C and C++ with every table. Its identifiers start with `prefix` and an underscore.
class TableHeader<string path, string prefix> {
  string Path = path;
  string Prefix = prefix;
}

// A second Rust module with some of the tables, for a package that cannot depend on the crate,
// such as its procedural macros. Columns that refer to other tables are left out.
class TableExcerpt<string directory, list<Table> tables> {
  string Path = directory;
  list<Table> Tables = tables;
}

#endif
