//! Runs clang and LLVM's tools on the shims.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::fs;
use std::path::Path;
use std::process::Command;

use rayon::prelude::*;

use super::{Archive, Shims};
use crate::model::ShimTarget;
use crate::{Error, disk};

/// Rust's code may read any memory as any type, and wraps on overflow.
const CLANG_FLAGS: &str = "-O2 -ffreestanding -fno-strict-aliasing -fwrapv -ffp-contract=off \
                           -Werror -S -emit-llvm -Xclang -disable-llvm-passes";

/// An archive's path in the crate, and its content.
pub(crate) type Compiled = (String, Vec<u8>);

impl Shims<'_> {
    pub fn compile(&self) -> Result<Vec<Compiled>, Error> {
        let temporary = tempfile::tempdir().map_err(Error::new)?;
        let work = Work {
            folder: temporary.path(),
            llvm: self.library.llvm,
        };
        for file in self.header.iter().chain([&self.source]) {
            work.write(&file.path, &file.text)?;
        }
        let mut by_flags = BTreeMap::new();
        for target in &self.library.targets {
            if let Entry::Vacant(entry) = by_flags.entry(&target.clang_flags) {
                entry.insert(self.optimised(&work, target)?);
            }
        }
        let archives = self.library.targets.par_iter().map(|target| {
            let triple = work.triple(&target.rust)?;
            let ir = self.for_rust(&by_flags[&target.clang_flags], &triple);
            let archives = self.archives(target);
            archives
                .map(|(kind, path)| self.archive(&work, &ir, kind, path))
                .collect()
        });
        let archives: Vec<Vec<_>> = archives.collect::<Result<_, Error>>()?;
        Ok(archives.concat())
    }

    fn optimised(&self, work: &Work, target: &ShimTarget) -> Result<String, Error> {
        let (flags, prefix) = (&target.clang_flags, &self.prefix);
        let arguments = format!("{CLANG_FLAGS} {flags} -DSHIM(name)={prefix}##name -o -");
        let ir = work.llvm("clang", &format!("{arguments} {}", self.source.path))?;
        work.write("shims.ll", &self.with_assembly_described(&ir))?;
        // A later pipeline would decide that the immediates are not constant.
        work.llvm("opt", "-passes=thinlto-pre-link<O2> -S shims.ll")
    }

    fn archive(
        &self,
        work: &Work,
        ir: &str,
        kind: Archive,
        path: String,
    ) -> Result<Compiled, Error> {
        let (tool, flags, members) = match kind {
            Archive::Bitcode => {
                let [thin, fat] = self.for_each_kind_of_lto(ir);
                ("opt", "-module-summary", vec![("thin", thin), ("fat", fat)])
            }
            Archive::MachineCode => {
                let flags = "-O2 -function-sections -data-sections -filetype=obj";
                ("llc", flags, vec![("calls", ir.to_owned())])
            }
        };
        let folder = path.rsplit_once('/').map_or("", |(folder, _)| folder);
        let mut objects = String::new();
        for (name, ir) in members {
            // Linkers tell the modules of all archives apart by these names.
            let stem = format!("{folder}/{}{name}", self.prefix);
            work.write(&format!("{stem}.ll"), &ir)?;
            work.llvm(tool, &format!("{flags} {stem}.ll -o {stem}.o"))?;
            objects += &format!(" {stem}.o");
        }
        work.llvm("llvm-ar", &format!("--format=gnu rcsD {path}{objects}"))?;
        let file = work.folder.join(&path);
        Ok((path, fs::read(&file).map_err(Error::io("read", &file))?))
    }
}

/// A temporary folder. Every path is relative to it, so that none gets into an archive.
struct Work<'a> {
    folder: &'a Path,
    llvm: u32,
}

impl Work<'_> {
    fn write(&self, path: &str, text: &str) -> Result<(), Error> {
        let path = self.folder.join(path);
        let created = path.parent().map_or(Ok(()), fs::create_dir_all);
        (created.and_then(|()| fs::write(&path, text))).map_err(Error::io("write", &path))
    }

    /// LLVM's name for a Rust target.
    fn triple(&self, target: &str) -> Result<String, Error> {
        // Without `core`, the target need not be installed.
        let source = format!("{target}/empty.rs");
        self.write(&source, "#![feature(no_core)]\n#![no_core]\n")?;
        let mut rustc = Command::new(std::env::var_os("RUSTC").unwrap_or("rustc".into()));
        rustc.env("RUSTC_BOOTSTRAP", "1");
        let arguments = format!(
            "--target {target} --crate-type=lib --emit=llvm-ir --out-dir {target} {source}"
        );
        self.run(rustc, &arguments)?;
        let ir = disk::read(&self.folder.join(target).join("empty.ll"))?.unwrap_or_default();
        let triple = ir
            .lines()
            .find_map(|line| line.strip_prefix("target triple = "));
        let triple =
            triple.ok_or_else(|| Error::new(format!("rustc gave no triple for {target}")))?;
        Ok(triple.trim_matches('"').to_owned())
    }

    /// Runs one of LLVM's programs, by Debian's name or else by its plain one.
    fn llvm(&self, tool: &str, arguments: &str) -> Result<String, Error> {
        let major = self.llvm;
        let has_version = |name: &String| {
            let banner = self.run(Command::new(name), "--version");
            banner.is_ok_and(|it| it.contains(&format!("version {major}.")))
        };
        let names = [format!("{tool}-{major}"), tool.to_owned()];
        let name = names.into_iter().find(has_version).ok_or_else(|| {
            Error::new(format!(
                "the shims need `{tool}` of LLVM {major}, on the path as `{tool}-{major}` or \
                 `{tool}`; on Debian, install clang-{major} and llvm-{major}"
            ))
        })?;
        self.run(Command::new(name), arguments)
    }

    fn run(&self, mut command: Command, arguments: &str) -> Result<String, Error> {
        let name = command.get_program().display().to_string();
        let output = (command
            .args(arguments.split_whitespace())
            .current_dir(self.folder))
        .output()
        .map_err(|cause| Error::new(format!("cannot run {name}: {cause}")))?;
        if !output.status.success() {
            let stderr = String::from_utf8_lossy(&output.stderr);
            return Err(Error::new(format!(
                "`{name} {arguments}` failed:\n{}",
                stderr.trim_end()
            )));
        }
        Ok(String::from_utf8_lossy(&output.stdout).into_owned())
    }
}
