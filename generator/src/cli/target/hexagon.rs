//! `intrinsics-gen target hexagon`.

mod flags;

use std::io::Write;

use anyhow::{Context, Result, ensure};
use intrinsics_hexagon::target::{Cpu, Target};

use self::flags::{Flag, Flags};

#[derive(clap::Args)]
#[command(args_override_self = true)]
pub struct Arguments {
    #[command(flatten)]
    flags: Flags,
    /// What to print
    #[arg(long, value_name = "WHAT")]
    print: Print,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Print {
    /// The predefined macros, as `clang -dM -E` spells them
    Macros,
    /// LLVM's features, as clang's driver passes them
    Features,
    /// The flags for rustc, which also turn off the passes that miscompile loops
    Rustflags,
    /// The same for clang
    Cflags,
}

pub fn run(Arguments { flags, print }: Arguments, out: &mut dyn Write) -> Result<()> {
    let target = target(&flags)?;
    match print {
        Print::Macros => target.macros().try_for_each(|it| writeln!(out, "{it}"))?,
        Print::Features => writeln!(out, "{}", driver_features(&flags, &target).join(" "))?,
        Print::Rustflags => {
            let words = [vec![target.rustflags().to_string()], passed_on(&flags)];
            writeln!(out, "{}", words.concat().join(","))?;
        }
        Print::Cflags => {
            let others = steering(&flags).into_iter().map(Flag::to_string);
            let words = [vec![target.cflags().to_string()], others.collect()];
            writeln!(out, "{}", words.concat().join(" "))?;
        }
    }
    Ok(())
}

fn target(flags: &Flags) -> Result<Target> {
    if let Some(triple) = flags.value("target") {
        ensure!(
            triple.split('-').next() == Some("hexagon"),
            "--target={triple}: not a Hexagon target"
        );
    }
    let cpu = match flags.cpu() {
        Some(name) => name.parse().with_context(|| format!("-mcpu={name}"))?,
        None => Cpu::default(),
    };
    let mut target = Target::new(cpu);
    if let Some(flag) = flags.switch("hvx").filter(|flag| flag.is_on()) {
        target = match &flag.value {
            None => target.with_hvx(),
            Some(version) => version.parse().and_then(|it| target.with_hvx_version(it)),
        }
        .with_context(|| flag.to_string())?;
    }
    if let Some(length) = flags.value("mhvx-length") {
        target = (length.parse())
            .and_then(|length| target.with_hvx_length(length))
            .with_context(|| format!("-mhvx-length={length}"))?;
    }
    for feature in ["hvx-ieee-fp", "hvx-qfloat", "long-calls"] {
        if let Some(flag) = flags.switch(feature) {
            target = (target.with_feature(&flag.feature())).with_context(|| flag.to_string())?;
        }
    }
    Ok(target)
}

/// The options that only steer code generation, which a [`Target`] does not hold.
fn steering(flags: &Flags) -> Vec<&Flag> {
    let switches = ["cabac", "memops", "nvj", "nvs", "packets"].map(|it| flags.switch(it));
    let mut switches: Vec<_> = switches.into_iter().flatten().collect();
    switches.sort_by_key(|flag| flag.position);
    flags
        .get("ffixed-r19")
        .into_iter()
        .chain(switches)
        .collect()
}

fn passed_on(flags: &Flags) -> Vec<String> {
    steering(flags).into_iter().map(Flag::feature).collect()
}

fn driver_features(flags: &Flags, target: &Target) -> Vec<String> {
    let mut features = passed_on(flags);
    features.extend(target.llvm_features().map(|it| it.to_string()));
    // The driver passes on a `-mno-` also where the feature would be off without it.
    for feature in ["hvx", "hvx-qfloat", "hvx-ieee-fp"] {
        let off = flags.switch(feature).filter(|flag| !flag.is_on());
        features.extend(off.map(Flag::feature).filter(|it| !features.contains(it)));
    }
    features
}
