//! The arguments that name a definition file.

use std::io::Write;
use std::path::PathBuf;

use intrinsics_gen::{Definitions, Error, Loader};

#[derive(clap::Args)]
pub struct Input {
    /// The definitions
    file: PathBuf,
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

impl Input {
    pub fn load(self) -> Result<Definitions, Error> {
        let loader = self
            .include_dirs
            .into_iter()
            .fold(Loader::new(), Loader::include_dir);
        let loader = self.defines.into_iter().fold(loader, Loader::define);
        let definitions = loader.deny_warnings(self.deny_warnings).load(self.file)?;
        for warning in definitions.warnings() {
            let _ = writeln!(std::io::stderr(), "{warning}\n");
        }
        Ok(definitions)
    }
}
