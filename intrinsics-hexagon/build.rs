//! Works out which instructions the build has, and tells the crate through `cfg` options.
//!
//! rustc's own `cfg(target_feature)` knows neither HVX v81 nor, before 1.97, the CPU.

#[path = "src/target/faults.rs"]
mod faults;

use std::env;
use std::process::Command;

const VERSIONS: [u32; 14] = [5, 55, 60, 62, 65, 66, 67, 68, 69, 71, 73, 75, 79, 81];
const TINY_VERSIONS: [u32; 2] = [67, 71];
const LATEST: u32 = VERSIONS[VERSIONS.len() - 1];
const FIRST_WITH_HVX: u32 = 60;
const FIRST_WITH_QFLOAT: u32 = 68;

/// What rustc's Hexagon targets start with.
const DEFAULT_FEATURES: &str = "+hvx-length128b";

#[derive(Default)]
struct Processor {
    version: u32,
    audio: bool,
    /// Unless a feature names one, LLVM selects only v60's instructions, whatever the CPU.
    hvx_version: Option<u32>,
    length_64: bool,
    length_128: bool,
    ieee_fp: bool,
    qfloat: Option<bool>,
    /// LLVM leaves qfloat off if the last version to be named lacks it, though an earlier one has it.
    ends_without_qfloat: bool,
}

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rerun-if-env-changed=HEXAGON_HOST_CPU");
    println!("cargo::rerun-if-env-changed=HEXAGON_HOST_FEATURES");
    if let Err(message) = configure() {
        println!("cargo::error={message}");
    }
}

fn configure() -> Result<(), String> {
    let on_device = variable("CARGO_CFG_TARGET_ARCH").as_deref() == Some("hexagon");
    let rust = rust_minor_version()?;
    let asm = on_device && variable("CARGO_FEATURE_ASM").is_some();
    if asm && rust < 96 {
        return Err(format!(
            "the `asm` feature needs Rust 1.96 or later: `asm!` in 1.{rust} has no vector registers"
        ));
    }
    option("asm", asm);
    option("before_1_97", on_device && rust < 97);
    option("llvm_predicates", on_device && !asm && rust >= 97);
    option("masks", on_device && !asm && rust < 97);
    let processor = if on_device { device()? } else { host()? };
    processor.declare();
    if on_device && variable("OPT_LEVEL").is_some_and(|level| level != "0") {
        warn_of_faulty_passes(processor.hvx() != 0);
    }
    Ok(())
}

fn warn_of_faulty_passes(has_hvx: bool) {
    let flags = variable("CARGO_ENCODED_RUSTFLAGS").unwrap_or_default();
    let settings = flags.split(['\x1f', ' ']).filter_map(|word| {
        let (name, value) = word.rsplit_once('=')?;
        Some((name.rsplit('=').next()?.trim_start_matches('-'), value))
    });
    // As for LLVM, the last setting counts.
    let is_off = |cure: &str| {
        let is_named = |(name, _): &(&str, _)| cure.starts_with(&format!("-{name}="));
        matches!(settings.clone().rfind(is_named), Some((_, "false" | "0")))
    };
    let missing = faults::cures(has_hvx).filter(|cure| !is_off(cure));
    let missing: Vec<_> = missing.map(|cure| format!("-Cllvm-args={cure}")).collect();
    if !missing.is_empty() {
        println!(
            "cargo::warning=LLVM miscompiles optimised loops for Hexagon that carry a value \
             from one iteration to the next; add `{}` to rustflags",
            missing.join(" ")
        );
    }
}

fn variable(name: &str) -> Option<String> {
    env::var(name).ok().filter(|value| !value.is_empty())
}

fn rust_minor_version() -> Result<u32, String> {
    let rustc = env::var_os("RUSTC").unwrap_or("rustc".into());
    let output = Command::new(rustc).arg("--version").output();
    let output = output.map_err(|error| format!("cannot run rustc: {error}"))?;
    let banner = String::from_utf8_lossy(&output.stdout);
    let minor = banner.split('.').nth(1).and_then(|it| it.parse().ok());
    minor.ok_or_else(|| format!("no version in rustc's `{}`", banner.trim()))
}

/// The processor that rustc's flags choose.
fn device() -> Result<Processor, String> {
    let is_qurt = variable("CARGO_CFG_TARGET_OS").as_deref() == Some("qurt");
    let mut cpu = if is_qurt { "hexagonv69" } else { "hexagonv60" };
    let mut features = vec![DEFAULT_FEATURES];
    let flags = variable("CARGO_ENCODED_RUSTFLAGS").unwrap_or_default();
    for flag in flags.split('\x1f') {
        let setting = flag
            .trim_start_matches("--codegen=")
            .trim_start_matches("-C");
        match setting.split_once('=') {
            Some(("target-cpu" | "target_cpu", name)) => cpu = name,
            Some(("target-feature" | "target_feature", list)) => features.extend(list.split(',')),
            _ => {}
        }
    }
    // The compiler may know more CPUs and features than this crate, and it reports the rest.
    let mut processor = Processor::of(cpu).ok_or_else(|| unknown_cpu("-Ctarget-cpu", cpu))?;
    for feature in features {
        _ = processor.apply(feature);
    }
    Ok(processor.with_one_length())
}

/// The processor that the host model stands for.
fn host() -> Result<Processor, String> {
    let (cpu, features) = (
        variable("HEXAGON_HOST_CPU"),
        variable("HEXAGON_HOST_FEATURES"),
    );
    if cpu.is_none() && features.is_none() {
        return Ok(Processor {
            version: LATEST,
            hvx_version: Some(LATEST),
            audio: true,
            length_64: true,
            length_128: true,
            ieee_fp: true,
            ..Processor::default()
        });
    }
    let cpu = cpu.as_deref().map_or("hexagonv60", str::trim);
    let mut processor = Processor::of(cpu)
        .filter(|_| cpu_names().iter().any(|name| name == cpu))
        .ok_or_else(|| unknown_cpu("HEXAGON_HOST_CPU", cpu))?;
    let features = features.unwrap_or_default();
    let features = features
        .split(',')
        .map(str::trim)
        .filter(|it| !it.is_empty());
    for feature in [DEFAULT_FEATURES].into_iter().chain(features) {
        processor
            .apply(feature)
            .filter(|()| {
                processor
                    .hvx_version
                    .is_none_or(|it| hvx_versions().any(|known| known == it))
            })
            .ok_or_else(|| unknown_feature(feature))?;
    }
    Ok(processor.with_one_length())
}

fn hvx_versions() -> impl DoubleEndedIterator<Item = u32> {
    VERSIONS.into_iter().filter(|&it| it >= FIRST_WITH_HVX)
}

fn cpu_names() -> Vec<String> {
    let full = VERSIONS.map(|version| format!("hexagonv{version}"));
    let tiny = TINY_VERSIONS.map(|version| format!("hexagonv{version}t"));
    [&full[..], &tiny].concat()
}

fn unknown_cpu(source: &str, cpu: &str) -> String {
    let known = cpu_names().join(", ");
    format!("unknown CPU `{cpu}` in {source}; choose one of {known}")
}

fn unknown_feature(feature: &str) -> String {
    let versions: String = hvx_versions().map(|it| format!("hvxv{it}, ")).collect();
    format!(
        "unknown feature `{feature}` in HEXAGON_HOST_FEATURES; write `+` or `-` and one of \
         {versions}hvx, hvx-length64b, hvx-length128b, hvx-ieee-fp, hvx-qfloat, audio"
    )
}

impl Processor {
    fn of(cpu: &str) -> Option<Self> {
        let cpu = if cpu == "generic" { "hexagonv5" } else { cpu };
        let suffix = cpu.strip_prefix("hexagonv")?;
        Some(Self {
            version: suffix.strip_suffix('t').unwrap_or(suffix).parse().ok()?,
            audio: suffix.ends_with('t'),
            ..Self::default()
        })
    }

    /// Follows a feature such as `+hvxv68` as LLVM does, or gives `None` if it is not one of ours.
    fn apply(&mut self, feature: &str) -> Option<()> {
        let (on, name) = match feature.split_at_checked(1)? {
            ("+", name) => (true, name),
            ("-", name) => (false, name),
            _ => return None,
        };
        match name {
            "audio" => self.audio = on,
            "hvx-length64b" => self.length_64 = on,
            "hvx-length128b" => self.length_128 = on,
            "hvx-ieee-fp" => self.ieee_fp = on,
            "hvx-qfloat" => self.qfloat = Some(on),
            "hvx" if on => {}
            "hvx" => (self.hvx_version, self.length_64, self.length_128) = (None, false, false),
            _ => {
                let version: u32 = name.strip_prefix("hvxv")?.parse().ok()?;
                if on {
                    self.ends_without_qfloat = version < FIRST_WITH_QFLOAT;
                }
                self.hvx_version = if on {
                    self.hvx_version.max(Some(version))
                } else {
                    self.hvx_version
                        .min(hvx_versions().rfind(|&it| it < version))
                };
            }
        }
        Some(())
    }

    /// LLVM can select no vector instruction while both lengths are on.
    fn with_one_length(mut self) -> Self {
        if self.length_64 && self.length_128 {
            (self.length_64, self.length_128) = (false, false);
        }
        self
    }

    /// The version of HVX, or 0.
    fn hvx(&self) -> u32 {
        Some(self.hvx_version.unwrap_or(self.version.min(FIRST_WITH_HVX)))
            .filter(|&version| version >= FIRST_WITH_HVX && (self.length_64 || self.length_128))
            .unwrap_or(0)
    }

    fn declare(&self) {
        let hvx = self.hvx();
        println!("cargo::rustc-env=HEXAGON_ARCH={}", self.version);
        println!("cargo::rustc-env=HVX_ARCH={hvx}");
        for version in VERSIONS {
            valued_option("hexagon_at_least", version, self.version >= version);
            valued_option("hvx_at_least", version, hvx >= version);
        }
        valued_option("hvx_length", 64, hvx != 0 && self.length_64);
        valued_option("hvx_length", 128, hvx != 0 && self.length_128);
        option("hexagon_audio", self.audio);
        let has_float = hvx >= FIRST_WITH_QFLOAT;
        option("hvx_ieee_fp", has_float && self.ieee_fp);
        option(
            "hvx_qfloat",
            has_float && self.qfloat.unwrap_or(!self.ends_without_qfloat),
        );
    }
}

fn option(name: &str, on: bool) {
    println!("cargo::rustc-check-cfg=cfg({name})");
    if on {
        println!("cargo::rustc-cfg={name}");
    }
}

fn valued_option(name: &str, value: u32, on: bool) {
    println!("cargo::rustc-check-cfg=cfg({name}, values(\"{value}\"))");
    if on {
        println!("cargo::rustc-cfg={name}=\"{value}\"");
    }
}
