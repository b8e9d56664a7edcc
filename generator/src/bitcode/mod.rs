//! A crate's shims: their source, the archives that it becomes, and the Rust that links those.
//!
//! Every symbol has a digest of all that goes into the archives. So a stale archive is seen without
//! a compiler, and cannot be linked.

mod compile;
mod ir;
mod source;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use askama::Template;
use quote::quote;

use crate::emit::{self, Result};
use crate::file::{MARK, print_rust};
use crate::model::{InstructionSet, ShimAssembly, ShimLibrary, ShimTarget};
use crate::{Error, File, disk};

const FOLDER: &str = "bitcode";

/// Changes whenever the same source should give other archives.
const RECIPE: u32 = 1;

/// All that the archives depend on.
pub(crate) struct Shims<'a> {
    library: &'a ShimLibrary,
    /// The crate's name in Rust.
    owner: String,
    cfg: String,
    source: File,
    header: Option<File>,
    /// The target features of each shim, and what its assembly does.
    attributes: BTreeMap<String, (&'a str, ShimAssembly)>,
    /// Goes before the name of each shim.
    prefix: String,
}

#[derive(Clone, Copy)]
enum Archive {
    Bitcode,
    MachineCode,
}

#[derive(Template)]
#[template(path = "bitcode/link.rs.txt")]
struct Link<'a> {
    cfg: &'a str,
    bitcode: String,
    machine_code: String,
}

impl<'a> Shims<'a> {
    pub fn of(set: &'a InstructionSet) -> Result<Option<Self>> {
        let Some(library) = set.shim_library() else {
            return Ok(None);
        };
        let header = library.includes_header.then(|| emit::c::header(set));
        let header = header.transpose()?.into_iter().flatten().next();
        let text = source::text(set, library, header.as_ref())?;
        let attributes: BTreeMap<_, _> = (set.shims())
            .map(|it| (it.name, (it.shim.features.as_str(), it.shim.assembly)))
            .collect();

        let mut inputs = format!("{RECIPE} {}\n{text}", library.llvm);
        inputs.extend(header.iter().map(|it| it.text.as_str()));
        inputs.extend(library.targets.iter().map(|it| it.clang_flags.as_str()));
        inputs.extend(
            attributes
                .values()
                .map(|(features, it)| format!("{features} {}", *it as u8)),
        );
        let owner = set.package.replace('-', "_");
        Ok(Some(Self {
            prefix: format!("{owner}_{:08x}_", digest(&inputs)),
            cfg: format!("{}_shims", set.name()),
            source: File::new(
                format!("{FOLDER}/shims.c"),
                format!("// {MARK}\n//\n{text}"),
            ),
            library,
            owner,
            header,
            attributes,
        }))
    }

    /// The source, the library's module and the build script's.
    pub fn files(&self) -> Result<[File; 3]> {
        let prefix = &self.prefix;
        let module = quote! {
            #![doc = " What the calls of shims share."]
            #![allow(dead_code, unused_imports, unused_macros, reason = "a build may call no shim")]

            pub(crate) use core::mem::MaybeUninit;

            #[doc = " The symbol of a shim. An archive that was built from other definitions lacks it."]
            macro_rules! symbol {
                ($name:literal) => { concat!(#prefix, $name) };
            }
            pub(crate) use symbol;

            #[doc = " Keeps `body` from shaping the code around it, until inlining the shim removes it."]
            #[cold]
            #[inline(never)]
            pub(crate) fn out_of_line<R>(body: impl FnOnce() -> R) -> R {
                body()
            }
        };
        let link = Link {
            cfg: &self.cfg,
            bitcode: self.name(Archive::Bitcode),
            machine_code: self.name(Archive::MachineCode),
        };
        Ok([
            self.source.clone(),
            File::rust("src/generated/bitcode.rs", module)?,
            File::new(
                "src/generated/link.rs",
                format!("// {MARK}\n\n{}", link.render()?),
            ),
        ])
    }

    fn name(&self, archive: Archive) -> String {
        match archive {
            Archive::Bitcode => format!("{}_bitcode", self.owner),
            Archive::MachineCode => format!("{}_machine_code", self.owner),
        }
    }

    /// Each archive of a target, with its path in the crate.
    fn archives(&self, target: &ShimTarget) -> impl Iterator<Item = (Archive, String)> {
        let machine_code = self
            .library
            .has_machine_code
            .then_some(Archive::MachineCode);
        let all = [Archive::Bitcode].into_iter().chain(machine_code);
        all.map(move |it| {
            (
                it,
                format!("{FOLDER}/{}/lib{}.a", target.rust, self.name(it)),
            )
        })
    }

    /// The archives that the crate at `root` lacks, or that were built from other shims.
    pub fn stale(&self, root: &Path) -> std::result::Result<Vec<PathBuf>, Error> {
        let mut stale = Vec::new();
        for (_, path) in self.library.targets.iter().flat_map(|it| self.archives(it)) {
            let path = root.join(path);
            // An archive starts with the list of its symbols.
            if !disk::read(&path)?.is_some_and(|text| text.contains(&self.prefix)) {
                stale.push(path);
            }
        }
        Ok(stale)
    }
}

/// The build script that a new crate starts with.
pub(crate) fn build_script() -> Result<File> {
    let script = quote! {
        #![doc = " Links the shims."]

        #[rustfmt::skip]
        #[path = "src/generated/link.rs"]
        mod link;

        fn main() {
            println!("cargo::rerun-if-changed=build.rs");
            if link::link() {
                link::warn_if_slow();
            }
        }
    };
    Ok(File::new("build.rs", print_rust(script)?))
}

/// FNV-1a, which no new compiler or dependency can change.
pub(crate) fn digest(text: &str) -> u32 {
    let step = |hash: u32, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193);
    text.bytes()
        .filter(|&byte| byte != b'\r')
        .fold(0x811c_9dc5, step)
}
