//! The command and the crates, installed outside the checkout and used there.

mod git;
mod packages;
mod user;
