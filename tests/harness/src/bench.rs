//! Benchmark results beside a peer's and a target.
//!
//! ```
//! use intrinsics_harness::bench::{Goal, Table};
//!
//! let mut table = Table::new("Executed packets", "clang -O2");
//! table.row("fir", "packets", 1037.0, 1036.0, Goal::AtMost(1.02));
//! table.limit("clean build", "s", 4.2, 10.0);
//! println!("{table}");
//! ```

use std::time::{Duration, Instant};
use std::{env, fmt};

/// Whether the filter given to `cargo xtask bench`, if there is one, selects the part called `name`.
pub fn selected(name: &str) -> bool {
    let filter = env::args().skip(1).find(|arg| !arg.starts_with('-'));
    filter.is_none_or(|filter| name.contains(&filter))
}

/// The shortest of `runs` calls: noise only ever adds.
pub fn best_time<T>(runs: usize, mut body: impl FnMut() -> T) -> Duration {
    let time = |_| {
        let start = Instant::now();
        std::hint::black_box(body());
        start.elapsed()
    };
    (0..runs)
        .map(time)
        .min()
        .expect("a benchmark runs at least once")
}

/// What a cost should be, beside the peer's.
#[derive(Clone, Copy, Debug)]
pub enum Goal {
    /// Ours is at most this many times the peer's.
    AtMost(f64),
    /// The peer's is at least this many times ours.
    Faster(f64),
    /// The row is for information.
    None,
}

/// Costs, of which less is better. It displays as a Markdown table.
#[derive(Debug)]
pub struct Table {
    title: String,
    rows: Vec<[String; 6]>,
}

impl Table {
    /// A table with no rows yet, whose second column of figures is `peer`'s.
    pub fn new(title: &str, peer: &str) -> Self {
        let heading = ["", "ours", peer, "ratio", "target", "result"];
        Self {
            title: title.to_owned(),
            rows: vec![heading.map(str::to_owned)],
        }
    }

    /// Adds a cost beside the peer's.
    pub fn row(&mut self, name: &str, unit: &str, ours: f64, peer: f64, goal: Goal) {
        let (cost, gain) = (ours / peer, peer / ours);
        let (ratio, target, result) = match goal {
            Goal::AtMost(most) => (
                format!("{cost:.3}x"),
                format!("at most {}x", figure(most)),
                verdict(cost <= most),
            ),
            Goal::Faster(least) => (
                format!("{gain:.2}x faster"),
                format!("at least {}x", figure(least)),
                verdict(gain >= least),
            ),
            Goal::None => (format!("{cost:.3}x"), String::new(), ""),
        };
        let [ours, peer] = [ours, peer].map(|value| format!("{} {unit}", figure(value)));
        self.rows.push([
            name.to_owned(),
            ours,
            peer,
            ratio,
            target,
            result.to_owned(),
        ]);
    }

    /// Adds a cost that has no peer and should be at most `most`.
    pub fn limit(&mut self, name: &str, unit: &str, ours: f64, most: f64) {
        let (value, target) = (
            format!("{} {unit}", figure(ours)),
            format!("at most {} {unit}", figure(most)),
        );
        self.rows
            .push([name, &value, "", "", &target, verdict(ours <= most)].map(str::to_owned));
    }

    /// Adds a rate that has no peer and should be at least `least`.
    pub fn rate(&mut self, name: &str, unit: &str, ours: f64, least: f64) {
        let (value, target) = (
            format!("{} {unit}", figure(ours)),
            format!("at least {} {unit}", figure(least)),
        );
        self.rows
            .push([name, &value, "", "", &target, verdict(ours >= least)].map(str::to_owned));
    }
}

fn verdict(met: bool) -> &'static str {
    if met { "met" } else { "MISSED" }
}

/// At least three significant digits, and no trailing zeros.
fn figure(value: f64) -> String {
    let decimals = (2.0 - value.abs().log10().floor()).clamp(0.0, 9.0);
    let scale = 10f64.powf(decimals);
    ((value * scale).round() / scale).to_string()
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let width = |column: usize| {
            self.rows
                .iter()
                .map(|row| row[column].chars().count())
                .max()
        };
        let widths: [usize; 6] = std::array::from_fn(|column| width(column).unwrap_or(0));
        let rule = widths.map(|width| "-".repeat(width));
        writeln!(f, "### {}\n", self.title)?;
        for row in [&self.rows[0], &rule].into_iter().chain(&self.rows[1..]) {
            for (cell, width) in row.iter().zip(widths) {
                write!(f, "| {cell:width$} ")?;
            }
            writeln!(f, "|")?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_row_is_judged_by_its_goal() {
        let mut table = Table::new("Costs", "peer");
        table.row("a", "ms", 102.0, 100.0, Goal::AtMost(1.02));
        table.row("b", "ms", 1031.0, 1000.0, Goal::AtMost(1.02));
        table.row("c", "s", 0.012_34, 0.05, Goal::Faster(4.0));
        table.row("d", "s", 1.0, 2.0, Goal::Faster(3.0));
        table.limit("e", "s", 4.5, 4.0);
        table.rate("f", "Hz", 7.0, 6.0);
        let expected = "\
### Costs

|   | ours     | peer    | ratio        | target        | result |
| - | -------- | ------- | ------------ | ------------- | ------ |
| a | 102 ms   | 100 ms  | 1.020x       | at most 1.02x | met    |
| b | 1031 ms  | 1000 ms | 1.031x       | at most 1.02x | MISSED |
| c | 0.0123 s | 0.05 s  | 4.05x faster | at least 4x   | met    |
| d | 1 s      | 2 s     | 2.00x faster | at least 3x   | MISSED |
| e | 4.5 s    |         |              | at most 4 s   | MISSED |
| f | 7 Hz     |         |              | at least 6 Hz | met    |
";
        assert_eq!(table.to_string(), expected);
    }
}
