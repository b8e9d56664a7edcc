//! Threads on which the limits on nesting hold, however small the caller's stack is.

use std::sync::LazyLock;

use rayon::{ThreadPool, ThreadPoolBuilder};

/// Unoptimised, as in a build script, syn takes tens of kilobytes for a level.
const STACK_BYTES: usize = 64 << 20;

static POOL: LazyLock<Option<ThreadPool>> = LazyLock::new(|| {
    let builder = ThreadPoolBuilder::new().stack_size(STACK_BYTES);
    builder.build().ok()
});

/// Runs `work`, and all that it does in parallel, on large stacks if the system grants them.
pub(crate) fn with_large_stacks<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    match &*POOL {
        Some(pool) => pool.install(work),
        None => work(),
    }
}
