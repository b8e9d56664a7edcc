//! `intrinsics-gen target aarch64`.

use std::fmt::Display;
use std::io::{self, Write};

use anyhow::{Context, Result, anyhow, bail};
use intrinsics_aarch64::target::{
    Architecture, Cpu, Error, ErrorKind, Explanation, Extension, Extensions, FmvFeature, Target,
    Version,
};

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("action").required(true))]
pub struct Arguments {
    /// The architecture and its modifiers, such as armv8.2-a+sve
    #[arg(long, overrides_with = "march", value_name = "ARCH")]
    march: Option<String>,
    /// The CPU and its modifiers, such as neoverse-v2+nosve
    #[arg(long, overrides_with = "mcpu", value_name = "CPU")]
    mcpu: Option<String>,
    /// Print what the flags enable
    #[arg(long, group = "action", value_name = "WHAT")]
    print: Option<Print>,
    /// Tell why each of these extensions is on or off
    #[arg(long, group = "action", num_args = 1.., value_name = "EXTENSION")]
    explain: Vec<String>,
    /// Print these versions of a function in dispatch order, with suffix, priority and mask
    #[arg(long, group = "action", num_args = 1.., value_name = "VERSION", conflicts_with_all = ["march", "mcpu"])]
    fmv: Vec<String>,
    /// List the valid names
    #[arg(long, group = "action", value_name = "WHAT", conflicts_with_all = ["march", "mcpu"])]
    list: Option<List>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Print {
    /// The features that clang's driver passes on
    Features,
    /// The FEAT_* names that compiled code may use
    Extensions,
    /// The closest flags for stable rustc
    Rustflags,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum List {
    /// For -march
    Architectures,
    /// For -mcpu
    Cpus,
    /// For modifiers, with their FEAT_* names
    Extensions,
    /// For versions, highest priority first
    Fmv,
}

pub fn run(arguments: Arguments, out: &mut dyn Write) -> Result<()> {
    if let Some(list) = arguments.list {
        return print_list(list, out);
    }
    if !arguments.fmv.is_empty() {
        return print_versions(&arguments.fmv, out);
    }

    let (march, mcpu) = (arguments.march.as_deref(), arguments.mcpu.as_deref());
    let target = parse_flags(march, mcpu)?;
    match arguments.print {
        Some(Print::Features) => writeln!(out, "{}", target.driver())?,
        Some(Print::Extensions) => print_lines(target.extensions().architectural_names(), out)?,
        Some(Print::Rustflags) => {
            let flags = target.rustflags();
            writeln!(out, "{flags}")?;
            remark_on("note: stable rustc cannot enable", flags.cannot_enable());
            remark_on(
                "warning: stable rustc cannot disable, and so may use,",
                flags.cannot_disable(),
            );
        }
        None => {
            let explain = |name: &String| Explanation::new(name.parse()?, march, mcpu);
            let explanations: Result<Vec<_>, _> = arguments.explain.iter().map(explain).collect();
            print_lines(
                explanations.map_err(with_hint).context("in --explain")?,
                out,
            )?;
        }
    }
    Ok(())
}

fn parse_flags(march: Option<&str>, mcpu: Option<&str>) -> Result<Target> {
    // Alone first, so that an error can name its flag.
    if let Some(march) = march {
        Target::from_march(march)
            .map_err(with_hint)
            .with_context(|| format!("in -march={march}"))?;
    }
    let target = Target::new(march, mcpu).map_err(with_hint);
    let target = target.with_context(|| format!("in -mcpu={}", mcpu.unwrap_or_default()))?;
    if march.is_some() && mcpu.is_some_and(|mcpu| mcpu.contains('+')) {
        remark("warning: beside -march, the modifiers of -mcpu are ignored, as in clang");
    }
    Ok(target)
}

fn print_versions(texts: &[String], out: &mut dyn Write) -> Result<()> {
    let mut versions: Vec<(&str, Version)> = Vec::new();
    for text in texts {
        let version: Version = text
            .parse()
            .map_err(with_hint)
            .with_context(|| format!("in `{text}`"))?;
        if let Some((first, _)) = versions
            .iter()
            .find(|(_, first)| first.written() == version.written())
        {
            bail!("duplicate version: `{text}` has the same features as `{first}`");
        }
        versions.push((text, version));
    }
    versions.sort_by_key(|(_, version)| version.dispatch_key());
    for (index, &(text, version)) in versions.iter().enumerate() {
        let (suffix, priority, mask) = (
            version.mangled_suffix(),
            version.priority(),
            version.features().bits(),
        );
        writeln!(out, "{text}\t{suffix}\t{priority:#x}\t{mask:#x}")?;
        if let Some((earlier, _)) = versions[..index]
            .iter()
            .find(|(_, earlier)| earlier.shadows(version))
        {
            remark(format_args!(
                "warning: `{text}` is unreachable: every CPU that can run it takes `{earlier}` first"
            ));
        }
    }
    Ok(())
}

fn print_list(list: List, out: &mut dyn Write) -> Result<()> {
    match list {
        List::Architectures => print_lines(Architecture::ALL, out),
        List::Cpus => print_lines(Cpu::names(), out),
        List::Fmv => print_lines(FmvFeature::ALL.iter().rev(), out),
        List::Extensions => {
            let line = |extension: Extension| {
                format!(
                    "{extension}\t{}",
                    extension.architectural_names().join(", ")
                )
            };
            let mut lines: Vec<_> = Extensions::selectable().iter().map(line).collect();
            lines.sort();
            print_lines(lines.iter().map(|line| line.trim_end()), out)
        }
    }
}

fn print_lines(lines: impl IntoIterator<Item: Display>, out: &mut dyn Write) -> Result<()> {
    Ok(lines
        .into_iter()
        .try_for_each(|line| writeln!(out, "{line}"))?)
}

fn with_hint(error: Error) -> anyhow::Error {
    let list = match error.kind() {
        ErrorKind::UnknownArchitecture => "architectures",
        ErrorKind::UnknownCpu => "cpus",
        ErrorKind::UnknownExtension | ErrorKind::NotSelectable => "extensions",
        ErrorKind::UnknownFeature => "fmv",
        _ => return error.into(),
    };
    anyhow!("{error}\nhelp: `intrinsics-gen target aarch64 --list {list}` shows the valid names")
}

fn remark_on(heading: &str, extensions: Extensions) {
    if !extensions.is_empty() {
        let names: Vec<_> = extensions.iter().map(Extension::name).collect();
        remark(format_args!("{heading} {}", names.join(", ")));
    }
}

fn remark(text: impl Display) {
    // The result does not depend on anybody reading this.
    let _ = writeln!(io::stderr(), "{text}");
}
