//! The library's one error.

use std::fmt;
use std::path::Path;

/// Why definitions could not be read, or their files written.
///
/// Its text is ready to print. For bad definitions it holds every problem, each with its source lines.
#[derive(Clone)]
pub struct Error(String);

impl Error {
    pub(crate) fn new(message: impl fmt::Display) -> Self {
        Self(message.to_string())
    }

    /// For `map_err`. `action` is such as "read".
    pub(crate) fn io(action: &str, path: &Path) -> impl FnOnce(std::io::Error) -> Self {
        move |cause| Self(format!("cannot {action} {}: {cause}", path.display()))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

/// The same as `Display`, because a build script's `main` prints this one.
impl fmt::Debug for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl std::error::Error for Error {}

impl From<crate::emit::Failure> for Error {
    fn from(failure: crate::emit::Failure) -> Self {
        Self(format!(
            "the definitions give code that cannot be printed, which is a fault of intrinsics-gen: {}",
            failure.0
        ))
    }
}
