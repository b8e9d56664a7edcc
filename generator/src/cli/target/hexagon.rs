//! `intrinsics-gen target hexagon`.

use std::io::Write;

use anyhow::{Context, Result};
use intrinsics_hexagon::target::{Cpu, Target};

#[derive(clap::Args)]
#[command(args_override_self = true)]
pub struct Arguments {
    /// The CPU, such as hexagonv73 or v73
    #[arg(long, value_name = "CPU", default_value = Cpu::default().name())]
    mcpu: String,
    /// Turn on HVX, in the CPU's version or in one such as v68
    #[arg(long, value_name = "VERSION", require_equals = true)]
    mhvx: Option<Option<String>>,
    /// The vector length: 64b or 128b
    #[arg(long, value_name = "LENGTH")]
    mhvx_length: Option<String>,
    /// Turn on HVX's IEEE floating point
    #[arg(long)]
    mhvx_ieee_fp: bool,
    /// Turn on HVX's qfloat, which is the default from v68
    #[arg(long, overrides_with = "mno_hvx_qfloat")]
    mhvx_qfloat: bool,
    /// Turn off HVX's qfloat
    #[arg(long)]
    mno_hvx_qfloat: bool,
    /// Let calls reach any address
    #[arg(long)]
    mlong_calls: bool,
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
    /// The flags for rustc
    Rustflags,
}

pub fn run(arguments: Arguments, out: &mut dyn Write) -> Result<()> {
    let target = arguments.target()?;
    match arguments.print {
        Print::Macros => target.macros().try_for_each(|it| writeln!(out, "{it}"))?,
        Print::Features => {
            let features: Vec<_> = target.llvm_features().map(|it| it.to_string()).collect();
            writeln!(out, "{}", features.join(" "))?;
        }
        Print::Rustflags => writeln!(out, "{}", target.rustflags())?,
    }
    Ok(())
}

impl Arguments {
    fn target(&self) -> Result<Target> {
        let cpu = self.mcpu.parse();
        let mut target = Target::new(cpu.with_context(|| format!("-mcpu={}", self.mcpu))?);
        target = match &self.mhvx {
            None => target,
            Some(None) => target.with_hvx().context("-mhvx")?,
            Some(Some(version)) => (version.parse())
                .and_then(|version| target.with_hvx_version(version))
                .with_context(|| format!("-mhvx={version}"))?,
        };
        if let Some(length) = &self.mhvx_length {
            target = (length.parse())
                .and_then(|length| target.with_hvx_length(length))
                .with_context(|| format!("-mhvx-length={length}"))?;
        }
        let switches = [
            (self.mhvx_ieee_fp, "-mhvx-ieee-fp", "+hvx-ieee-fp"),
            (self.mhvx_qfloat, "-mhvx-qfloat", "+hvx-qfloat"),
            (self.mno_hvx_qfloat, "-mno-hvx-qfloat", "-hvx-qfloat"),
            (self.mlong_calls, "-mlong-calls", "+long-calls"),
        ];
        for (_, flag, feature) in switches.into_iter().filter(|&(given, ..)| given) {
            target = target.with_feature(feature).context(flag)?;
        }
        Ok(target)
    }
}
