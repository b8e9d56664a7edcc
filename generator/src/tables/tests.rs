use intrinsics_tablegen::{Error, Parser};

use super::{emit, lower};
use crate::File;

fn files(source: &str) -> Result<Vec<File>, Error> {
    let records = Parser::new()
        .memory_file("tables.td", include_str!("../../prelude/tables.td"))
        .parse_str("test.td", format!("include \"tables.td\"\n{source}"))?;
    let tables = lower(&records).map_err(|problems| records.error(problems))?;
    Ok(emit(&tables).unwrap())
}

#[test]
fn a_file_without_tables_gives_nothing() {
    assert_eq!(files("").unwrap(), []);
    let records = Parser::new()
        .parse_str("test.td", "class Table; def Mine : Table;")
        .unwrap();
    assert!(lower(&records).unwrap().is_empty());
}

#[test]
fn an_excerpt_has_its_tables_and_no_column_into_another() {
    let files = files(
        r#"def Type : Table<"TypeRow", "">;
           def Unit : Table<"UnitRow", "">;
           def : Column<Type, "Owner", Unit, "">;
           class UnitRow : Row<"alu">;
           class TypeRow : Row<"i8"> { string Owner = "alu"; }
           def : UnitRow;
           def : TypeRow;
           def : TableExcerpt<"macros/tables", [Type]>;"#,
    )
    .unwrap();
    let summary = files
        .iter()
        .map(|file| (&*file.path, file.text.contains("fn owner")));
    assert_eq!(
        Vec::from_iter(summary),
        [
            ("src/generated/tables/type.rs", true),
            ("src/generated/tables/unit.rs", false),
            ("src/generated/tables/mod.rs", false),
            ("macros/tables/type.rs", false),
            ("macros/tables/mod.rs", false),
        ]
    );
}

#[test]
fn every_problem_is_reported() {
    let error = files(
        r#"def lower_case : Table<"CpuRow", "">;
def Empty : Table<"NoSuchRow", "">;
def Cpu : Table<"CpuRow", "">;
class CpuRow<string name> : Row<name> { int Slots = 1; string Next = ?; }
def : CpuRow<"k1"> { let Slots = -1; }
def : CpuRow<"kestrel"> { let Next = "kestral"; }
def : CpuRow<"k3"> { let Aliases = ["k1"]; }
def : CpuRow<"K-1">;
def : CpuRow<"8086">;
def : CpuRow<"count">;
def : Column<Cpu, "Slots", Number, "">;
def : Column<Cpu, "Slots", Number, "">;
def : Column<Cpu, "Slot", Number, "">;
def : Column<Cpu, "Next", Optional<Cpu>, "">;
def : Column<Cpu, "Name", Text, "">;
def : TableHeader<"../cpus.h", "acme">;
def : TableHeader<"cpus.h", "a-b">;
def : TableExcerpt<"src/generated", [Cpu]>;"#,
    )
    .unwrap_err();
    insta::assert_snapshot!(error);
}
