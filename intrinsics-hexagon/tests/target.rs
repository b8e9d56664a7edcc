//! Feature handling that clang's driver cannot show. `tests/hexagon` compares the rest with clang.

use intrinsics_hexagon::target::{Cpu, Error, ErrorKind, HvxLength, HvxVersion, Target};

fn with(cpu: Cpu, features: &str) -> Result<Target, Error> {
    features
        .split(',')
        .try_fold(Target::new(cpu), Target::with_feature)
}

#[test]
fn later_features_override_earlier_ones() -> Result<(), Error> {
    let target = with(
        Cpu::V73,
        "+hvxv73,+hvx-length64b,+hvxv68,+long-calls,-long-calls",
    )?;
    assert_eq!(target.hvx_version(), Some(HvxVersion::V68));
    assert_eq!(target.hvx_length(), Some(HvxLength::Bytes64));
    for name in [
        "hexagon",
        "v73",
        "hvx",
        "hvxv68",
        "hvx-length64b",
        "hvx-qfloat",
    ] {
        assert!(target.has_feature(name), "{name}");
    }
    for name in ["v68", "hvxv73", "hvx-length128b", "long-calls", "audio", ""] {
        assert!(!target.has_feature(name), "{name}");
    }
    assert_eq!(target.with_feature("-hvx")?, Target::new(Cpu::V73));
    Ok(())
}

#[test]
fn audio_comes_with_a_tiny_core_or_on_request() -> Result<(), Error> {
    assert!(Target::new(Cpu::V71t).has_feature("audio"));
    assert_eq!(
        with(Cpu::V68, "+audio,+long-calls")?
            .rustflags()
            .to_string(),
        "-Cllvm-args=-enable-pipeliner=false \
         -Ctarget-cpu=hexagonv68 -Ctarget-feature=-hvx-length128b,-hvx,+long-calls,+audio"
    );
    Ok(())
}

#[test]
fn nonsense_is_refused() {
    let with = |cpu, features| with(cpu, features).map_err(|error| error.kind());
    for feature in ["", "hvx", "+hvxv99", "+hvxv67t", "é"] {
        assert_eq!(
            with(Cpu::V68, feature),
            Err(ErrorKind::UnknownFeature),
            "{feature}"
        );
    }
    assert_eq!(
        with(Cpu::V55, "+hvxv60"),
        Err(ErrorKind::CpuLacksHvx(Cpu::V55))
    );
    assert_eq!(with(Cpu::V68, "+hvx-ieee-fp"), Err(ErrorKind::NeedsHvx));
    assert_eq!(
        with(Cpu::V68, "+hvx,+hvx-ieee-fp,+hvxv66"),
        Err(ErrorKind::HvxLacksFloat(HvxVersion::V66))
    );
}
