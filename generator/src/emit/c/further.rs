//! The headers that the definitions spell out.

use crate::File;
use crate::file::MARK;
use crate::model::{FurtherHeader, InstructionSet};

pub(crate) fn further_headers(set: &InstructionSet) -> impl Iterator<Item = File> {
    set.further_headers
        .iter()
        .map(|header @ FurtherHeader { path, text }| {
            let guard = format!("INTRINSICS_{}_{}", set.name().to_uppercase(), header.key());
            let text =
                format!("// {MARK}\n\n#ifndef {guard}\n#define {guard}\n\n{text}\n\n#endif\n");
            File::new(format!("include/{path}"), text)
        })
}
