//! The command, run as a user runs it, with Rust alone.

#[cfg(feature = "target")]
mod aarch64;
#[cfg(unix)]
mod concurrent;
mod errors;
mod files;
mod folder;
mod listing;
mod semantics;
mod shapes;
mod starting;
mod warnings;
