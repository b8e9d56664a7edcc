//! The definition files that are built into the command.

/// Each file's name, as `include` finds it, and its text.
pub(crate) const FILES: &[(&str, &str)] = &[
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
];
