//! The command, run as a user runs it, with Rust alone.

mod errors;
mod files;
mod folder;
mod listing;
mod starting;
