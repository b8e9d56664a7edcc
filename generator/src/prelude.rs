//! The definition files that are built into the command.

use intrinsics_tablegen::Parser;

/// One whose `include` finds these files, and never looks in the working directory.
pub(crate) fn parser() -> Parser {
    let parser = Parser::new().search_working_directory(false);
    let parser = FILES
        .iter()
        .fold(parser, |it, (name, text)| it.memory_file(*name, *text));
    LATER_FILES
        .iter()
        .fold(parser, |it, (name, text)| it.fallback_file(*name, *text))
}

/// Each file's name, as `include` finds it, and its text.
const FILES: &[(&str, &str)] = &[
    ("intrinsics.td", include_str!("../prelude/intrinsics.td")),
    ("cde.td", include_str!("../prelude/cde.td")),
    ("cde-forms.td", include_str!("../prelude/cde-forms.td")),
    ("host-model.td", include_str!("../prelude/host-model.td")),
    ("tables.td", include_str!("../prelude/tables.td")),
];

/// The same, but a user's file of the name comes first: it may be older than ours.
pub(crate) const LATER_FILES: &[(&str, &str)] = &[
    ("semantics.td", include_str!("../prelude/semantics.td")),
    ("bitcode.td", include_str!("../prelude/bitcode.td")),
    ("immediates.td", include_str!("../prelude/immediates.td")),
    ("helium.td", include_str!("../prelude/helium.td")),
    (
        "operand-rules.td",
        include_str!("../prelude/operand-rules.td"),
    ),
    ("releases.td", include_str!("../prelude/releases.td")),
    ("riscv.td", include_str!("../prelude/riscv.td")),
];
