//! Tests that are listed at run time.

use anyhow::Result;
use libtest_mimic::{Arguments, Trial};

/// The tests of a `[[test]]` with `harness = false`. It takes libtest's flags and prints as libtest does.
///
/// Do slow work inside the tests, sharing it through a `LazyLock`, so that listing and filtering stay quick.
#[derive(Default)]
pub struct Suite {
    trials: Vec<Trial>,
}

impl Suite {
    /// A suite with no tests yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a test, which fails by returning an error or by panicking.
    pub fn test(
        &mut self,
        name: impl Into<String>,
        body: impl FnOnce() -> Result<()> + Send + 'static,
    ) {
        let report = |error| format!("{error:#}").into();
        self.trials
            .push(Trial::test(name, move || body().map_err(report)));
    }

    /// Runs the tests that the command line selects, in parallel, and exits.
    pub fn run(self) -> ! {
        libtest_mimic::run(&Arguments::from_args(), self.trials).exit()
    }
}
