//! The driver of the searchable guide.

use std::path::Path;

pub use crate::emit::guide::PAGE;
use crate::model::InstructionSet;
use crate::stack::with_large_stacks;
use crate::{Definitions, Error, Plan, emit};

fn listed_set(definitions: &Definitions) -> Option<&InstructionSet> {
    let is_listed = |set: &&InstructionSet| set.topics().any(|(module, _)| !module.is_private);
    definitions.set().filter(is_listed)
}

/// Whether the guide has anything to say of `definitions`.
pub fn has_entries(definitions: &Definitions) -> bool {
    listed_set(definitions).is_some()
}

/// Works out what it takes to bring the site in `directory` up to date, and writes nothing.
///
/// # Errors
///
/// If there are no intrinsics, two sets have one name, or a file without the generator's mark is in the way.
pub fn plan(all: &[Definitions], directory: &Path) -> Result<Plan, Error> {
    let listed = Vec::from_iter(all.iter().filter_map(|it| Some((it, listed_set(it)?))));
    if listed.is_empty() {
        return Err(Error::new("there are no intrinsics to write a guide to"));
    }
    for (index, (second, set)) in listed.iter().enumerate() {
        let name = set.name();
        if let Some((first, _)) = listed[..index].iter().find(|it| it.1.name() == name) {
            let [first, second] = [first, second].map(|it| it.sources().next());
            let [first, second] = [first, second].map(|it| it.unwrap_or(Path::new("")).display());
            return Err(Error::new(format!(
                "{first} and {second} both define the instruction set `{name}`: leave one out, or rename it"
            )));
        }
    }
    let sets = Vec::from_iter(listed.into_iter().map(|(_, set)| set));
    let files = with_large_stacks(|| emit::guide::files(&sets))?;
    Plan::in_own_folders(directory, files)
}
