//! The library against llvm-tblgen.

mod corners;
mod oracle;
mod random;
mod real;

use intrinsics_harness::Suite;

fn main() {
    let mut suite = Suite::new();
    suite.test("installed files", real::installed_files);
    suite.test("corners", corners::corners);
    suite.test("later additions", corners::additions);
    suite.test("generated programs", random::generated);
    suite.test("mutated programs", random::mutated);
    suite.run();
}
