use intrinsics_harness::Suite; pub fn add(_: &mut Suite) {}
