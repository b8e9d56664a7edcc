//! The driver: source, records, model, files.

use std::path::{Path, PathBuf};

use intrinsics_tablegen::{Parser, Records};

use crate::bitcode::Shims;
use crate::lower::Lowered;
use crate::model::InstructionSet;
use crate::stack::with_large_stacks;
use crate::tables::{self, Tables};
use crate::{Archive, Error, File, Plan, bundle, emit, lower, prelude};

/// Reads definition files.
#[derive(Clone, Debug, Default)]
pub struct Loader {
    include_dirs: Vec<PathBuf>,
    defines: Vec<String>,
    denies_warnings: bool,
}

impl Loader {
    /// A loader that finds the prelude, and what lies beside a definition file.
    pub fn new() -> Self {
        Self::default()
    }

    /// Also looks for included files in `directory`.
    #[must_use]
    pub fn include_dir(mut self, directory: impl AsRef<Path>) -> Self {
        self.include_dirs.push(directory.as_ref().to_owned());
        self
    }

    /// Defines `name` for `#ifdef`.
    #[must_use]
    pub fn define(mut self, name: impl Into<String>) -> Self {
        self.defines.push(name.into());
        self
    }

    /// Makes each [warning](Definitions::warnings) an error.
    #[must_use]
    pub fn deny_warnings(mut self, deny: bool) -> Self {
        self.denies_warnings = deny;
        self
    }

    /// Reads and validates the file at `path`.
    ///
    /// # Errors
    ///
    /// If it cannot be read, or with every problem of its definitions.
    pub fn load(&self, path: impl AsRef<Path>) -> Result<Definitions, Error> {
        let path = path.as_ref();
        with_large_stacks(|| {
            self.validated(
                path,
                self.parser(path).parse_file(path).map_err(Error::new)?,
            )
        })
    }

    /// Validates `text`, which messages call `name`.
    pub(crate) fn load_text(&self, name: &str, text: &str) -> Result<Definitions, Error> {
        let parser = prelude::parser().recover_unknown_names(true);
        with_large_stacks(|| {
            self.validated(
                name.as_ref(),
                parser.parse_str(name, text).map_err(Error::new)?,
            )
        })
    }

    fn validated(&self, path: &Path, records: Records) -> Result<Definitions, Error> {
        let (Lowered { set, warnings }, tables) =
            match (lower::lower(&records), tables::lower(&records)) {
                (Ok(set), Ok(tables)) if records.recovered().is_empty() => (set, tables),
                (set, tables) => {
                    let problems = [Some(records.recovered().to_vec()), set.err(), tables.err()];
                    return Err(Error::new(
                        records.error(problems.into_iter().flatten().flatten().collect()),
                    ));
                }
            };
        if set.is_none() && tables.is_empty() {
            let help = "start with `include \"intrinsics.td\"` and `def : InstructionSet<\"name\", \"What it is.\">;`";
            return Err(Error::new(format!(
                "{} defines no instruction set: {help}",
                path.display()
            )));
        }
        if self.denies_warnings && !warnings.is_empty() {
            return Err(Error::new(records.error(warnings)));
        }
        Ok(Definitions {
            warnings: warnings.iter().map(|it| records.warning(it)).collect(),
            set,
            tables,
            sources: records.files().map(Path::to_owned).collect(),
        })
    }

    /// In a build script, generates the definitions at `path` into `OUT_DIR`, and has cargo run the
    /// script again when a file that they include changes. The [crate's page](crate) has an example.
    ///
    /// # Errors
    ///
    /// As [`load`](Self::load) and [`Plan::apply`], and outside a build script.
    pub fn build(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        let out = std::env::var_os("OUT_DIR")
            .ok_or_else(|| Error::new("`OUT_DIR` is not set: call this from a build script"))?;
        let mut definitions = self.load(path)?;
        for source in definitions.sources() {
            println!("cargo::rerun-if-changed={}", source.display());
        }
        for line in definitions.warnings().flat_map(str::lines) {
            println!("cargo::warning={}", line.trim_start_matches("warning: "));
        }
        // They would have to know where the crate includes the code.
        definitions
            .set
            .iter_mut()
            .for_each(|set| set.has_tests = false);
        Plan::new(Path::new(&out), definitions.files()?, Vec::new())?.apply()
    }

    fn parser(&self, path: &Path) -> Parser {
        let mut parser = prelude::parser().recover_unknown_names(true);
        for directory in path
            .parent()
            .into_iter()
            .chain(self.include_dirs.iter().map(PathBuf::as_path))
        {
            parser = parser.include_dir(directory);
        }
        for name in &self.defines {
            parser = parser.define(name);
        }
        parser
    }
}

/// Validated definitions.
#[derive(Debug)]
pub struct Definitions {
    set: Option<InstructionSet>,
    tables: Tables,
    sources: Vec<PathBuf>,
    warnings: Vec<String>,
}

impl Definitions {
    /// What is probably a mistake but may be meant, each ready to print with its source lines.
    pub fn warnings(&self) -> impl Iterator<Item = &str> {
        self.warnings.iter().map(String::as_str)
    }

    /// Every file that was read from disk.
    pub fn sources(&self) -> impl Iterator<Item = &Path> {
        self.sources.iter().map(PathBuf::as_path)
    }

    pub(crate) fn set(&self) -> Option<&InstructionSet> {
        self.set.as_ref()
    }

    pub(crate) fn into_set(self) -> Option<InstructionSet> {
        self.set
    }

    /// The files that the generator owns, sorted by path. Each has the mark in its first line.
    fn files(&self) -> Result<Vec<File>, Error> {
        let mut files =
            with_large_stacks(|| emit::files(self.set.as_ref(), !self.tables.is_empty()))?;
        files.extend(tables::emit(&self.tables).map_err(emit::Failure::from)?);
        if let Some(shims) = self.shims()? {
            files.extend(shims.files()?);
        }
        files.sort_by(|a, b| a.path.cmp(&b.path));
        match files.windows(2).find(|pair| pair[0].path == pair[1].path) {
            Some(pair) => Err(Error::new(format!(
                "the definitions give two files at {}",
                pair[0].path
            ))),
            None => Ok(files),
        }
    }

    /// Works out what it takes to bring the crate in `directory` up to date, and writes nothing.
    ///
    /// # Errors
    ///
    /// If the directory cannot be read, or a file without the generator's mark is in the way.
    pub fn plan(&self, directory: impl AsRef<Path>) -> Result<Plan, Error> {
        let scaffold = self.set.as_ref().map(emit::scaffold::files).transpose()?;
        let (directory, mut scaffold) = (directory.as_ref(), scaffold.unwrap_or_default());
        let mut files = self.files()?;
        for package in self.set.iter().flat_map(|set| &set.bundled) {
            bundle::add(package, directory, &mut scaffold, &mut files)?;
        }
        Plan::new(directory, files, scaffold)
    }

    fn shims(&self) -> Result<Option<Shims<'_>>, Error> {
        let shims = with_large_stacks(|| self.set.as_ref().map(Shims::of).transpose())?;
        Ok(shims.flatten())
    }

    /// Whether an intrinsic has a `Bitcode` lowering, so that the crate needs archives.
    pub fn has_shims(&self) -> bool {
        self.set.iter().any(|set| set.shim_library().is_some())
    }

    /// The archives that the crate in `directory` lacks, or that were built from other definitions.
    /// This needs no C compiler.
    ///
    /// # Errors
    ///
    /// If an archive cannot be read.
    pub fn stale_archives(&self, directory: impl AsRef<Path>) -> Result<Vec<PathBuf>, Error> {
        let shims = self.shims()?;
        shims.map_or(Ok(Vec::new()), |it| it.stale(directory.as_ref()))
    }

    /// Compiles the shims, and gives each archive that differs from the one in `directory`. It
    /// writes nothing there.
    ///
    /// # Errors
    ///
    /// If clang or one of LLVM's tools is missing, or refuses a shim.
    pub fn compile_shims(&self, directory: impl AsRef<Path>) -> Result<Vec<Archive>, Error> {
        let compiled = self.shims()?.map(|it| it.compile()).transpose()?;
        let archives = compiled.into_iter().flatten();
        let archives =
            archives.map(|(path, bytes)| Archive::new(directory.as_ref().join(path), bytes));
        Ok(archives.filter(|it| !it.is_on_disk()).collect())
    }

    /// What `intrinsics-gen list` prints: a line for each intrinsic.
    #[doc(hidden)]
    pub fn to_table(&self) -> String {
        emit::listing::table(self.set.as_ref())
    }

    /// What `intrinsics-gen list --json` prints.
    pub fn to_json(&self) -> String {
        format!("{:#}\n", emit::listing::json(self.set.as_ref()))
    }
}
