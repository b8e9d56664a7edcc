//! Which intrinsics have a model, and the immediates that each is tried with.

use intrinsics_hexagon_tests::{Case, Intrinsic, catalog, rust_source};

/// An immediate is tried with every value, or else with this many spread over its range.
const VALUES: i64 = 16;

/// Whether it is one of DMA's instructions.
pub fn is_dma(intrinsic: &Intrinsic) -> bool {
    intrinsic
        .syntax
        .trim_start_matches("Rd32=")
        .starts_with("dm")
}

/// Whether nothing says what it gives.
pub fn is_unconfirmed(intrinsic: &Intrinsic) -> bool {
    let has = |mark| intrinsic.syntax.contains(mark);
    has("32.x") || has("valign4") || has(".f8") && has(".qf")
}

/// Whether it is modelled in qfloat that is newer than the reference.
pub fn is_approximate(intrinsic: &Intrinsic) -> bool {
    intrinsic.syntax.contains(".qf") && intrinsic.version >= 79 && !is_unconfirmed(intrinsic)
}

/// Every function that must work on the host.
pub fn modelled() -> impl Iterator<Item = &'static Intrinsic> {
    let is_absent = |it: &Intrinsic| !it.in_qemu && is_dma(it) || is_unconfirmed(it);
    catalog().iter().filter(move |it| !is_absent(it))
}

/// The ends of its immediates, and values between them.
pub fn cases(intrinsic: &'static Intrinsic) -> Vec<Case> {
    let mut lists: Vec<_> = Case::all(intrinsic)
        .into_iter()
        .map(|it| it.immediates)
        .collect();
    lists.extend((0..VALUES).map(|n| {
        // An odd stride visits every value, and gives a second immediate another order.
        let values = intrinsic
            .immediates()
            .zip([1, 7])
            .map(|((_, range), stride)| {
                let count = (range.max - range.min) / range.step + 1;
                let place = n * stride % VALUES;
                let within = if count > VALUES {
                    n % (count / VALUES)
                } else {
                    0
                };
                range.min + range.step * (place * count / VALUES + within)
            });
        values.collect()
    }));
    lists.sort();
    lists.dedup();
    let case = |immediates| Case {
        intrinsic,
        immediates,
    };
    lists.into_iter().map(case).collect()
}

/// Rust with a function for each case, and `FUNCTIONS`, which lists them by symbol.
pub fn source(cases: &[Case]) -> String {
    let entry = |case: &Case| format!("(\"{0}\", {0}),\n", case.symbol());
    // A panic in the model should fail a test, not abort the run.
    let functions = rust_source(cases).replace("extern \"C\" ", "");
    let entries: String = cases.iter().map(entry).collect();
    format!("{functions}pub static FUNCTIONS: &[(&str, unsafe fn(*mut u8))] = &[\n{entries}];\n")
}
