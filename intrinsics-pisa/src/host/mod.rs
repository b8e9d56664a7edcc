//! Runs and checks kernels on the CPU. This module does not exist on the device.
//!
//! A [`Launch`] calls a closure once for each work-item. With [checks](Launch::checks) on, as they
//! are in debug builds, a mistake that a GPU would hide comes back as an [`Error`]:
//!
//! ```
//! use intrinsics_pisa::host::{ErrorKind, Launch};
//! use intrinsics_pisa::{Global, local_id_x};
//!
//! let mut last = [0];
//! let last = Global::new(&mut last);
//! let launch = Launch::new([64], [64]).checks(true);
//! let error = launch.run(|| last.store(0, local_id_x())).unwrap_err();
//!
//! assert_eq!(error.kind(), ErrorKind::DataRace);
//! assert_eq!(error.parties()[1].work_item().local_id(), [1, 0, 0]);
//! ```
//!
#![doc = include_str!("../../CHOICES.md")]

mod check;
mod current;
mod error;
mod launch;
pub(crate) mod memory;
pub(crate) mod model;
mod range;
mod reconverge;
mod scheduler;
mod stacks;

pub use error::{Error, ErrorKind, Party, WorkItem};
pub use launch::Launch;
pub(crate) use model::subgroup::converge;

/// A place in a kernel's source.
type Site = &'static std::panic::Location<'static>;

/// The number of lanes in a sub-group.
const LANES: usize = 32;
