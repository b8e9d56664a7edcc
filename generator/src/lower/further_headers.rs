//! The headers that the definitions spell out, such as stand-ins for a compiler's own.

use rustc_hash::FxHashMap;

use super::layout::is_built_in;
use super::names::report_duplicate;
use super::{Context, Result, all};
use crate::model::FurtherHeader;

impl Context<'_> {
    pub(super) fn further_headers(&self) -> Result<Vec<FurtherHeader>> {
        let records = self.records.derived_from("FurtherHeader");
        let mut owners = FxHashMap::default();
        all(records
            .filter(|&it| is_built_in(it, "FurtherHeader"))
            .map(|record| {
                let (path, text): (&str, &str) =
                    (self.get(record, "path")?, self.get(record, "text")?);
                let is_name = |part: &str| {
                    !part.is_empty()
                        && part
                            .chars()
                            .all(|c| c.is_ascii_alphanumeric() || "_-".contains(c))
                };
                let stem = path
                    .strip_suffix(".h")
                    .filter(|it| it.split('/').all(is_name));
                if stem.is_none_or(|it| it.strip_prefix("intrinsics_") == Some(self.set_name.get()))
                {
                    let message = format!(
                        "{path:?} cannot name a further header: give a path such as \"host/name.h\""
                    );
                    return Err(self.fail(record, "path", message));
                }
                let header = FurtherHeader {
                    path: path.to_owned(),
                    text: textwrap::dedent(text).trim().to_owned(),
                };
                if let Some(first) = owners.insert(header.key(), record) {
                    report_duplicate(self, "include guard", &header.key(), record, first);
                }
                Ok(header)
            }))
    }
}
