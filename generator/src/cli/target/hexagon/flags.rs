//! clang's options for Hexagon. Of those that contradict each other, the last counts.

use std::fmt;

use clap::{Arg, ArgAction, ArgMatches, Command};
use intrinsics_hexagon::target::Cpu;

const IGNORED: &str = "Accepted for clang's sake; it changes nothing here";

/// Each option's name and help.
const SWITCHES: &[(&str, &str)] = &[
    ("mno-hvx", "Turn off HVX"),
    ("mhvx-ieee-fp", "Turn on HVX's IEEE floating point"),
    ("mno-hvx-ieee-fp", "Turn off HVX's IEEE floating point"),
    (
        "mhvx-qfloat",
        "Turn on HVX's qfloat, which is the default from v68",
    ),
    ("mno-hvx-qfloat", "Turn off HVX's qfloat"),
    ("mlong-calls", "Let calls reach any address"),
    ("mno-long-calls", "Keep calls short"),
    ("mmemops", "Use instructions that compute in memory"),
    ("mno-memops", "Use no instructions that compute in memory"),
    ("mnvj", "Use new-value jumps"),
    ("mno-nvj", "Use no new-value jumps"),
    ("mnvs", "Use new-value stores"),
    ("mno-nvs", "Use no new-value stores"),
    ("mpackets", "Put several instructions in a packet"),
    ("mno-packets", "Put one instruction in a packet"),
    ("mcabac", "Turn on the CABAC instruction"),
    ("ffixed-r19", "Reserve r19"),
    ("mqdsp6-compat", IGNORED),
];

/// Each option's name, the name of its value, and its help.
const VALUES: &[(&str, &str, &str)] = &[
    (
        "mcpu",
        "CPU",
        "The CPU, such as hexagonv73 or v73; also as -mv73 [default: hexagonv68]",
    ),
    (
        "mhvx",
        "VERSION",
        "Turn on HVX, in the CPU's version or in one such as v68",
    ),
    ("mhvx-length", "LENGTH", "The vector length: 64b or 128b"),
    ("target", "TRIPLE", "Any Hexagon triple"),
    ("mtune", "CPU", IGNORED),
    ("msmall-data-threshold", "SIZE", IGNORED),
    ("msmall-data-limit", "SIZE", IGNORED),
];

/// The last mention of an option.
pub struct Flag {
    name: String,
    pub value: Option<String>,
    /// Its place on the command line.
    pub position: usize,
}

impl Flag {
    pub fn is_on(&self) -> bool {
        !self.name.starts_with("mno-")
    }

    /// LLVM's feature: as a rule `+name` for `-mname`, and `-name` for `-mno-name`.
    pub fn feature(&self) -> String {
        match self.name.strip_prefix("mno-") {
            Some(name) => format!("-{name}"),
            None if self.name == "ffixed-r19" => "+reserved-r19".to_owned(),
            None => self.name.replacen('m', "+", 1),
        }
    }
}

impl fmt::Display for Flag {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "-{}", self.name)?;
        (self.value.iter()).try_for_each(|value| write!(formatter, "={value}"))
    }
}

/// The options that were given, in their order.
pub struct Flags(Vec<Flag>);

impl Flags {
    pub fn get(&self, name: &str) -> Option<&Flag> {
        self.0.iter().find(|flag| flag.name == name)
    }

    pub fn value(&self, name: &str) -> Option<&str> {
        self.get(name)?.value.as_deref()
    }

    /// The later of `-mfeature` and `-mno-feature`.
    pub fn switch(&self, feature: &str) -> Option<&Flag> {
        let names = [format!("m{feature}"), format!("mno-{feature}")];
        self.0.iter().rfind(|flag| names.contains(&flag.name))
    }

    /// The name in the last `-mcpu=v73` or `-mv73`.
    pub fn cpu(&self) -> Option<&str> {
        self.0.iter().rev().find_map(|flag| match &*flag.name {
            "mcpu" => flag.value.as_deref(),
            name => name.strip_prefix('m').filter(|it| it.starts_with('v')),
        })
    }
}

impl clap::Args for Flags {
    fn augment_args(command: Command) -> Command {
        let option = |name: &str| Arg::new(name.to_owned()).long(name.to_owned());
        let switch = |name: &str| option(name).num_args(0).action(ArgAction::Set);
        let shorthands = Cpu::ALL
            .iter()
            .map(|cpu| cpu.name().replace("hexagon", "m"));
        command
            .args(VALUES.iter().map(|&(name, value, help)| {
                let option = option(name).value_name(value).help(help);
                match name {
                    "mhvx" => option.num_args(0..=1).require_equals(true),
                    "msmall-data-threshold" => option.short('G'),
                    _ => option,
                }
            }))
            .args(SWITCHES.iter().map(|&(name, help)| switch(name).help(help)))
            .args(shorthands.map(|name| switch(&name).hide(true)))
            // clap keeps a position only for a value.
            .mut_args(|option| option.default_missing_value(ABSENT))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

/// Stands for no value, since no argument can hold it.
const ABSENT: &str = "\0";

impl clap::FromArgMatches for Flags {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let given = matches.ids().filter_map(|id| {
            let value: &String = matches.try_get_one(id.as_str()).ok()??;
            Some(Flag {
                name: id.to_string(),
                value: (value != ABSENT).then(|| value.clone()),
                position: matches.index_of(id.as_str())?,
            })
        });
        let mut flags: Vec<_> = given.collect();
        flags.sort_by_key(|flag| flag.position);
        Ok(Self(flags))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        *self = Self::from_arg_matches(matches)?;
        Ok(())
    }
}
