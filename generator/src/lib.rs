//! Turns intrinsic definitions, written in TableGen, into Rust crates and C headers whose
//! immediates are checked at compile time.
//!
//! This is the library behind the `intrinsics-gen` command. Without its default features
//! it has all that is shown here, and builds faster.
//!
//! # From a build script
//!
//! ```no_run
//! // build.rs
//! fn main() -> Result<(), intrinsics_gen::Error> {
//!     intrinsics_gen::Loader::new().build("defs/dsp.td")
//! }
//! ```
//!
//! The header is then in `$OUT_DIR/include`, and the crate takes in the Rust with:
//!
//! ```text
//! include!(concat!(env!("OUT_DIR"), "/src/generated/mod.rs"));
//! ```
//!
//! # Into a crate's folder
//!
//! ```
//! # let folder = tempfile::tempdir()?;
//! # let (path, out) = (folder.path().join("idle.td"), folder.path().join("idle"));
//! std::fs::write(&path, r#"
//!     include "intrinsics.td"
//!     def : InstructionSet<"idle", "Instructions that do nothing."> { let c_prefix = "idle_"; }
//!     def Any : Backend<"assembly", "", "">;
//!     def nop : Intrinsic<void, (ins), "Does nothing."> { let lowerings = [Asm<Any, "nop">]; }
//! "#)?;
//!
//! let definitions = intrinsics_gen::Loader::new().load(&path)?;
//! definitions.plan(&out)?.apply()?;
//! assert!(out.join("include/intrinsics_idle.h").exists());
//! assert!(definitions.plan(&out)?.changes().is_empty());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod bitcode;
mod bundle;
mod combinations;
mod definitions;
#[doc(hidden)]
pub mod diff;
mod disk;
mod emit;
mod error;
mod file;
// For the command, which is a crate of its own.
#[doc(hidden)]
pub mod guide;
#[doc(hidden)]
pub mod import;
mod keywords;
mod lower;
mod model;
mod prelude;
mod rust_text;
mod semantics;
mod stack;
mod tables;
mod text;
#[doc(hidden)]
pub mod verify;

pub use definitions::{Definitions, Loader};
pub use disk::{Archive, Change, ChangeKind, Plan};
pub use error::Error;
use file::File;
