//! The headers that the definitions spell out.

use crate::File;
use crate::file::MARK;
use crate::model::{FurtherHeader, InstructionSet};

pub(crate) fn further_headers(set: &InstructionSet) -> impl Iterator<Item = File> {
    set.further_headers
        .iter()
        .map(|FurtherHeader { path, text }| {
            let guard = format!("INTRINSICS_{}_{path}", set.name()).to_uppercase();
            let guard = guard.replace(|c: char| !c.is_ascii_alphanumeric(), "_");
            let text =
                format!("// {MARK}\n\n#ifndef {guard}\n#define {guard}\n\n{text}\n\n#endif\n");
            File::new(format!("include/{path}"), text)
        })
}
