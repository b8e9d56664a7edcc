//! Machine code: assembling it, disassembling it and finding it in a file.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use object::{Architecture, Object, ObjectKind, ObjectSection, ObjectSymbol, SymbolKind};

use crate::{files, tools};

/// The bytes that `llvm-mc` makes of `source`, given flags such as `-triple=thumbv8m.main -mattr=+cdecp0`.
pub fn assemble(flags: &str, source: &str) -> Result<Vec<u8>> {
    let assembler = tools::llvm("llvm-mc")?.flags("-filetype=obj").flags(flags);
    let object = assembler.stdin(source).run()?.stdout;
    let object = object::File::parse(&*object)?;
    Ok(object
        .section_by_name(".text")
        .context("llvm-mc wrote no code")?
        .data()?
        .to_vec())
}

/// One line of a disassembly.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Instruction {
    /// Its address; in an object file, its offset in its section.
    pub address: u64,
    /// `llvm-objdump`'s text, with each run of blanks made one space. Hexagon's keeps its packet braces.
    pub text: String,
}

/// Every function of an executable, object or archive, by symbol.
///
/// `flags` go to `llvm-objdump`: `--mattr=+cdecp0`, `--demangle` and the like.
pub fn disassemble(file: &Path, flags: &str) -> Result<BTreeMap<String, Vec<Instruction>>> {
    let objdump = tools::llvm("llvm-objdump")?.flags("--disassemble --no-show-raw-insn");
    let listing = objdump.flags(flags).arg(file).read()?;
    let mut functions = Vec::<(String, Vec<Instruction>)>::new();
    for line in listing.lines() {
        if !line.starts_with(' ')
            && let Some((_, name)) = line
                .strip_suffix(">:")
                .and_then(|line| line.split_once(" <"))
        {
            functions.push((name.to_owned(), Vec::new()));
        } else if let Some((address, text)) = line.split_once(':')
            && let Ok(address) = u64::from_str_radix(address.trim(), 16)
            && let Some((_, instructions)) = functions.last_mut()
        {
            let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
            instructions.push(Instruction { address, text });
        }
    }
    Ok(functions.into_iter().collect())
}

/// The one function `symbol`; see [`disassemble`].
pub fn disassemble_function(file: &Path, flags: &str, symbol: &str) -> Result<Vec<Instruction>> {
    disassemble(file, &format!("{flags} --disassemble-symbols={symbol}"))?
        .remove(symbol)
        .with_context(|| format!("no function `{symbol}` in {}", file.display()))
}

/// An ELF executable or object, read for its symbols.
#[derive(Debug)]
pub struct Elf {
    path: PathBuf,
    data: Vec<u8>,
}

impl Elf {
    /// Reads the file.
    pub fn open(path: &Path) -> Result<Self> {
        Ok(Self {
            path: path.to_owned(),
            data: files::read(path)?,
        })
    }

    /// The addresses that `symbol` covers.
    pub fn range(&self, symbol: &str) -> Result<Range<u64>> {
        let file = self.parse()?;
        Ok(range_of(&file, &self.find(&file, symbol)?))
    }

    /// The code or data of `symbol`.
    pub fn bytes(&self, symbol: &str) -> Result<&[u8]> {
        let file = self.parse()?;
        let found = self.find(&file, symbol)?;
        let range = range_of(&file, &found);
        let missing = || {
            format!(
                "{} does not hold the bytes of `{symbol}`",
                self.path.display()
            )
        };
        let section = file.section_by_index(found.section_index().with_context(missing)?)?;
        section
            .data_range(range.start, found.size())?
            .with_context(missing)
    }

    /// The names of the symbols that the file defines.
    pub fn symbols(&self) -> Result<Vec<&str>> {
        let file = self.parse()?;
        file.symbols()
            .filter(ObjectSymbol::is_definition)
            .map(|symbol| Ok(symbol.name()?))
            .collect()
    }

    pub(crate) fn has_fixed_addresses(&self) -> Result<bool> {
        Ok(self.parse()?.kind() == ObjectKind::Executable)
    }

    fn parse(&self) -> Result<object::File<'_>> {
        object::File::parse(&*self.data)
            .with_context(|| format!("{} is not ELF", self.path.display()))
    }

    fn find<'d, 'f>(
        &self,
        file: &'f object::File<'d>,
        name: &str,
    ) -> Result<object::Symbol<'d, 'f>> {
        let path = self.path.display();
        let symbol = file
            .symbol_by_name(name)
            .with_context(|| format!("no symbol `{name}` in {path}"))?;
        ensure!(symbol.size() > 0, "`{name}` has no size in {path}");
        Ok(symbol)
    }
}

fn range_of(file: &object::File<'_>, symbol: &object::Symbol<'_, '_>) -> Range<u64> {
    let thumb_bit = file.architecture() == Architecture::Arm && symbol.kind() == SymbolKind::Text;
    let start = symbol.address() & !u64::from(thumb_bit);
    start..start + symbol.size()
}
