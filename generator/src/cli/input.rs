//! The arguments that name a definition file.

use std::io::Write;
use std::path::{Path, PathBuf};

use intrinsics_gen::{Definitions, Error, Loader};

#[derive(clap::Args)]
pub struct Input {
    /// The definitions
    file: PathBuf,
    #[command(flatten)]
    options: Options,
}

impl Input {
    pub fn load(self) -> Result<Definitions, Error> {
        self.options.load(&self.file)
    }
}

#[derive(clap::Args)]
pub struct Options {
    /// Also look for included files in DIR
    #[arg(short = 'I', value_name = "DIR")]
    include_dirs: Vec<PathBuf>,
    /// Define NAME for #ifdef
    #[arg(short = 'D', value_name = "NAME")]
    defines: Vec<String>,
    /// Treat each warning as an error
    #[arg(long)]
    deny_warnings: bool,
}

impl Options {
    pub fn load(&self, file: &Path) -> Result<Definitions, Error> {
        let loader = self
            .include_dirs
            .iter()
            .fold(Loader::new(), Loader::include_dir);
        let loader = self.defines.iter().fold(loader, Loader::define);
        let definitions = loader.deny_warnings(self.deny_warnings).load(file)?;
        for warning in definitions.warnings() {
            let _ = writeln!(std::io::stderr(), "{warning}\n");
        }
        Ok(definitions)
    }
}
