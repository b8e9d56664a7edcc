//! Which seeds a random test takes, and for how long.

use std::ops::Range;
use std::sync::Mutex;
use std::time::{Duration, Instant};
use std::{env, thread};

use intrinsics_harness::{Context, Result, ensure};

/// What the variables `<PREFIX>_SEEDS` and `<PREFIX>_MINUTES` ask for.
pub struct Seeds {
    /// The seeds. Only a time limit ends an open range.
    pub range: Range<u64>,
    limit: Option<Duration>,
}

impl Seeds {
    /// With neither variable set, the seeds are `default`.
    pub fn from_env(prefix: &str, default: Range<u64>) -> Result<Self> {
        let minutes = env::var(format!("{prefix}_MINUTES")).ok();
        let minutes = (minutes.map(|it| it.parse::<u32>()).transpose())
            .with_context(|| format!("{prefix}_MINUTES is a whole number"))?;
        let limit = minutes.map(|minutes| Duration::from_secs(60) * minutes);
        let range = match env::var(format!("{prefix}_SEEDS")) {
            Ok(text) => parse_range(&text, limit.is_some()).with_context(|| {
                format!("{prefix}_SEEDS is a range such as 10..20, or 10.. with {prefix}_MINUTES")
            })?,
            Err(_) if limit.is_some() => 0..u64::MAX,
            Err(_) => default,
        };
        Ok(Self { range, limit })
    }

    /// Checks `batches` on every core. None starts after the time limit.
    pub fn run<Batch, Outcome: Send>(
        &self,
        batches: impl Iterator<Item = Batch> + Send,
        check: impl Fn(Batch) -> Result<Outcome> + Sync,
    ) -> Result<Vec<Outcome>> {
        let start = Instant::now();
        let in_time = |_: &_| self.limit.is_none_or(|limit| start.elapsed() < limit);
        let queue = Mutex::new(batches.take_while(in_time));
        let next = || queue.lock().expect("taking a batch does not panic").next();
        let work = || -> Result<Vec<_>> { std::iter::from_fn(next).map(&check).collect() };
        let workers = thread::available_parallelism()?.get();
        let outcomes = thread::scope(|scope| {
            let workers: Vec<_> = (0..workers).map(|_| scope.spawn(work)).collect();
            let results = workers
                .into_iter()
                .map(|worker| worker.join().expect("a worker panicked"));
            results.collect::<Result<Vec<_>>>()
        })?;
        let outcomes: Vec<_> = outcomes.into_iter().flatten().collect();
        ensure!(!outcomes.is_empty(), "no seed was run");
        Ok(outcomes)
    }
}

fn parse_range(text: &str, may_be_open: bool) -> Option<Range<u64>> {
    let (first, end) = text.split_once("..")?;
    let end = if end.is_empty() && may_be_open {
        u64::MAX
    } else {
        end.parse().ok()?
    };
    Some(first.parse().ok()?..end)
}
