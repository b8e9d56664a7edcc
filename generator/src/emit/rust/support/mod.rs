//! The private `support` module: what the functions have in common, written once.

mod macros;
mod runtime;
mod sets;

use std::collections::BTreeMap;

use heck::ToSnakeCase;
use rustc_hash::FxHashMap;

use crate::File;
use crate::emit::Result;
use crate::model::{InstructionSet, Language, Numbering, Operand, Shape, Values, split_name};

pub(super) struct Support<'a> {
    set: &'a InstructionSet,
    numberings: BTreeMap<&'a str, &'a Numbering>,
    /// The macros that turn an immediate into text, by their names.
    spellers: BTreeMap<String, &'a Values>,
    /// Their names, by the record of the immediate.
    speller_names: FxHashMap<&'a str, String>,
    /// Some assembly takes an integer of any type of a set.
    has_generic_registers: bool,
}

impl<'a> Support<'a> {
    pub fn new(set: &'a InstructionSet) -> Self {
        let mut this = Self {
            set,
            numberings: BTreeMap::new(),
            spellers: BTreeMap::new(),
            speller_names: FxHashMap::default(),
            has_generic_registers: false,
        };
        for intrinsic in set.intrinsics() {
            for asm in intrinsic.assembly(Language::Rust) {
                let tables = asm.numbered().into_iter();
                this.numberings
                    .extend(tables.map(|(it, _)| (it.name.as_str(), it)));
                for index in asm.spelt_operands() {
                    this.add_speller(&intrinsic.signature.operands[index]);
                }
                let mut shapes = asm
                    .slots
                    .iter()
                    .flat_map(|it| it.register())
                    .flat_map(|it| it.shapes());
                this.has_generic_registers |= shapes.any(|it| it == Shape::AnyInteger);
            }
        }
        this
    }

    fn add_speller(&mut self, operand: &'a Operand) {
        let Some(immediate) = operand.immediate() else {
            return;
        };
        let values = &immediate.values;
        let stem = match values {
            Values::Range(range) => range.bound_name(),
            Values::Enumeration { name, .. } => name.clone(),
            Values::Flag { .. } => operand.name.clone(),
        };
        self.speller_names.entry(&immediate.id).or_insert_with(|| {
            let stem = format!("spell_{}", split_name(&stem.to_snake_case()).0);
            let mut name = stem.clone();
            for number in 2.. {
                if *self.spellers.entry(name.clone()).or_insert(values) == values {
                    break;
                }
                name = format!("{stem}_{number}");
            }
            name
        });
    }

    /// The macro for an operand that assembly spells.
    pub fn speller(&self, operand: &Operand) -> &str {
        let name = operand
            .immediate()
            .and_then(|it| self.speller_names.get(it.id.as_str()));
        name.map_or("", String::as_str)
    }

    /// The module at `path`, which has no extension, and the modules inside it.
    pub fn files(&self, path: &str) -> Result<Vec<File>> {
        let mut files = runtime::files(self.set, path)?;
        files.push(self.file(format!("{path}.rs"))?);
        Ok(files)
    }

    fn file(&self, path: String) -> Result<File> {
        let mut items = sets::items(self.set, self.has_generic_registers)?;
        items.extend(runtime::declarations(self.set));
        let mut file = File::rust(path, items)?;
        let mut lowerings = self.set.intrinsics().flat_map(|it| &it.lowerings.rust);
        let return_if = lowerings
            .any(|it| !it.only.is_empty())
            .then(macros::return_if);
        let numbers = self.numberings.values().map(|it| macros::number(it));
        let spellers = self
            .spellers
            .iter()
            .map(|(name, it)| macros::spell(name, it));
        for definition in return_if.into_iter().chain(numbers).chain(spellers) {
            file.text.extend(["\n", &definition?, "\n"]);
        }
        Ok(file)
    }
}
