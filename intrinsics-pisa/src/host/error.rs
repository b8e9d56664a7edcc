//! Why a launch failed, and who was involved.

use std::any::Any;
use std::fmt;
use std::panic::Location;
use std::sync::{Mutex, PoisonError};

use super::Site;

/// Why a launch failed. It prints as a report of several lines, with `{:?}` too.
pub struct Error(Box<Report>);

struct Report {
    kind: ErrorKind,
    message: String,
    parties: Vec<Party>,
    /// The lock only makes the error `Sync`.
    payload: Mutex<Option<Box<dyn Any + Send>>>,
}

/// The kinds of [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// PISA has no such range of work-items.
    InvalidLaunch,
    /// The system refused a thread, a stack or shared memory.
    OutOfResources,
    /// The kernel panicked.
    Panic,
    /// An index or a range lay outside its slice.
    OutOfBounds,
    /// A store to constant or read-only memory, an atomic operation on constant or private memory,
    /// or an access to the shared memory of another launch.
    InvalidAccess,
    /// Two work-items touched one scalar in no defined order, one of them wrote, and one of them
    /// was not atomic. Only checks find it.
    DataRace,
    /// Shared memory was read before its work-group wrote it. Only checks find it.
    UninitializedRead,
    /// Work-items of one group waited at different barriers. Only checks find it.
    DivergentBarrier,
    /// A work-group waited for a change of memory that never came. Only checks find it.
    Deadlock,
    /// Lanes reached a sub-group operation that others had run without them, so its result depends
    /// on when they reconverge. See [`converge`](crate::converge). Only checks find it.
    AmbiguousReconvergence,
    /// The lanes of a sub-group operation had different masks, or `redfirstidx` had no lane. Only
    /// checks find it.
    InvalidMask,
}

/// A work-item's part in an [`Error`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Party {
    pub(super) work_item: WorkItem,
    pub(super) action: &'static str,
    pub(super) site: Option<Site>,
}

/// Where a work-item stands in its launch. Unused dimensions are 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct WorkItem {
    pub(super) group_id: [u32; 3],
    pub(super) local_id: [u32; 3],
    pub(super) global_id: [u64; 3],
    pub(super) dimensions: usize,
}

impl Error {
    pub(super) fn new(kind: ErrorKind, message: impl Into<String>, parties: Vec<Party>) -> Self {
        Self(Box::new(Report {
            kind,
            message: message.into(),
            parties,
            payload: Mutex::new(None),
        }))
    }

    pub(super) fn panic(payload: Box<dyn Any + Send>, party: Party) -> Self {
        let text = payload.downcast_ref::<String>().map(String::as_str);
        let message = match text.or(payload.downcast_ref::<&str>().copied()) {
            Some(text) => format!("the kernel panicked: {text}"),
            None => "the kernel panicked".to_owned(),
        };
        let mut error = Self::new(ErrorKind::Panic, message, vec![party]);
        error.0.payload = Mutex::new(Some(payload));
        error
    }

    /// What went wrong.
    #[must_use]
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The work-items involved. Of the two in a data race, the one that ran first comes first.
    #[must_use]
    pub fn parties(&self) -> &[Party] {
        &self.0.parties
    }

    /// What the kernel panicked with, for [`std::panic::resume_unwind`].
    #[must_use]
    pub fn into_panic(self) -> Option<Box<dyn Any + Send>> {
        self.0
            .payload
            .into_inner()
            .unwrap_or_else(PoisonError::into_inner)
    }
}

impl Party {
    /// Who it was.
    #[must_use]
    pub fn work_item(&self) -> WorkItem {
        self.work_item
    }

    /// Where in the kernel it was. A panic has none: the panic hook prints that.
    #[must_use]
    pub fn location(&self) -> Option<&'static Location<'static>> {
        self.site
    }
}

impl WorkItem {
    /// The position of its work-group.
    #[must_use]
    pub fn group_id(self) -> [u32; 3] {
        self.group_id
    }

    /// Its position in its work-group.
    #[must_use]
    pub fn local_id(self) -> [u32; 3] {
        self.local_id
    }

    /// Its position in the launch, with the offset.
    #[must_use]
    pub fn global_id(self) -> [u64; 3] {
        self.global_id
    }
}

impl fmt::Display for WorkItem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (local, group) = (
            &self.local_id[..self.dimensions],
            &self.group_id[..self.dimensions],
        );
        write!(f, "work-item {local:?} of group {group:?}")
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.message)?;
        // A whole group may be involved, so those who did the same share a line.
        let mut lines: Vec<(&Party, usize)> = Vec::new();
        for party in self.parties() {
            let same = |first: &Party| (first.action, first.site) == (party.action, party.site);
            match lines.iter_mut().find(|(first, _)| same(first)) {
                Some((_, others)) if self.parties().len() > 2 => *others += 1,
                _ => lines.push((party, 0)),
            }
        }
        for (party, others) in lines {
            write!(f, "\n  {}", party.work_item)?;
            if others > 0 {
                write!(f, " and {others} more")?;
            }
            write!(f, " {}", party.action)?;
            if let Some(site) = party.site {
                write!(f, " at {site}")?;
            }
        }
        Ok(())
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Error {}
