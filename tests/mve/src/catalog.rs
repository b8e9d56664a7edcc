//! The intrinsics, as clang's header declares them.

use std::collections::BTreeMap;
use std::fs;
use std::sync::LazyLock;

use intrinsics_gen::Loader;
use intrinsics_harness::{Context, Result, tools, workspace};
use serde_json::Value;

/// One explicit name of `arm_mve.h`.
#[derive(Clone, Debug)]
pub struct Intrinsic {
    /// Its name, without `__arm_`.
    pub name: String,
    /// The name that it shares with others, if the header gives it one.
    pub polymorphic: Option<String>,
    /// What it gives.
    pub result: Option<Kind>,
    /// What it takes, in C's order.
    pub operands: Vec<Kind>,
    /// Whether the header has it only with Helium's floating point.
    pub needs_floats: bool,
}

/// A number, or a lane.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Element {
    /// `i`, `u` or `f`.
    pub letter: char,
    /// Its size.
    pub bytes: usize,
}

/// What an operand is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A number.
    Number(Element),
    /// This many vectors.
    Vectors(Element, usize),
    /// An `mve_pred16_t`.
    Predicate,
    /// A pointer to elements, and whether they may be written. The frame holds an offset.
    Address(Element, bool),
    /// A number or a vector that the intrinsic replaces.
    Updated(Box<Kind>),
    /// The values that our definitions allow, ascending. A test compares them with clang's.
    Immediate(Vec<i64>),
}

impl Element {
    /// Its type in C, less `_t`.
    pub fn stem(self) -> String {
        let kind = match self.letter {
            'i' => "int",
            'u' => "uint",
            _ => "float",
        };
        format!("{kind}{}", 8 * self.bytes)
    }

    fn rust(self) -> String {
        format!("{}{}", self.letter, 8 * self.bytes).replace("f16", "F16")
    }
}

impl Kind {
    fn parse(c: &str, touches_memory: bool) -> Result<Self> {
        if let Some(target) = c.strip_suffix(" *") {
            let inner = Self::parse(target.trim_start_matches("const "), touches_memory)?;
            return Ok(match inner {
                Self::Number(it) if touches_memory => Self::Address(it, !c.starts_with("const")),
                _ => Self::Updated(Box::new(inner)),
            });
        }
        let c = match c {
            "mve_pred16_t" => return Ok(Self::Predicate),
            "int" => "int32_t",
            "unsigned" => "uint32_t",
            _ => c,
        };
        let numbers = c
            .trim_end_matches("_t")
            .trim_start_matches(char::is_alphabetic);
        let numbers: Vec<usize> = (numbers.split('x').map(str::parse).collect::<Result<_, _>>())
            .with_context(|| format!("unknown type `{c}`"))?;
        let element = Element {
            letter: c.chars().next().context("no type")?,
            bytes: numbers[0] / 8,
        };
        Ok(match numbers[1..] {
            [] => Self::Number(element),
            [_] => Self::Vectors(element, 1),
            [.., count] => Self::Vectors(element, count),
        })
    }

    /// What a frame holds of it: the type in C and in Rust, and its size.
    pub fn in_frame(&self) -> Option<(String, String, usize)> {
        Some(match self {
            Self::Number(it) => (it.stem() + "_t", it.rust(), it.bytes),
            Self::Vectors(it, count) => {
                let group = if *count > 1 {
                    format!("x{count}")
                } else {
                    String::new()
                };
                let name = format!("{}x{}{group}_t", it.stem(), 16 / it.bytes);
                (name.clone(), name, 16 * count)
            }
            Self::Predicate => ("mve_pred16_t".into(), "u16".into(), 2),
            Self::Address(..) => ("uint32_t".into(), "u32".into(), 4),
            Self::Updated(inner) => return inner.in_frame(),
            Self::Immediate(_) => return None,
        })
    }

    /// Its type in Rust's signature.
    pub fn rust(&self) -> Option<String> {
        match self {
            Self::Address(it, true) => Some(format!("*mut {}", it.rust())),
            Self::Address(it, false) => Some(format!("*const {}", it.rust())),
            Self::Updated(inner) => Some(format!("&mut {}", inner.rust()?)),
            _ => Some(self.in_frame()?.1),
        }
    }
}

impl Intrinsic {
    /// Whether it is a load or a store.
    pub fn touches_memory(&self) -> bool {
        touches_memory(&self.name)
    }

    /// The legal values of its immediate, if it has one. None has two.
    pub fn immediate(&self) -> Option<&[i64]> {
        self.operands.iter().find_map(|kind| match kind {
            Kind::Immediate(values) => Some(&values[..]),
            _ => None,
        })
    }
}

fn touches_memory(name: &str) -> bool {
    name.starts_with("vld") || name.starts_with("vst")
}

/// Our definitions of the intrinsics, as `intrinsics-gen list --json` gives them.
pub fn defined() -> &'static BTreeMap<String, Value> {
    static DEFINED: LazyLock<BTreeMap<String, Value>> = LazyLock::new(|| {
        let definitions = Loader::new().load(workspace().join("intrinsics-mve/defs/mve.td"));
        let json = definitions
            .unwrap_or_else(|error| panic!("{error}"))
            .to_json();
        let json: Value = serde_json::from_str(&json).expect("the listing is JSON");
        let all = json["intrinsics"].as_array().into_iter().flatten();
        all.flat_map(|it| Some((it["name"].as_str()?.to_owned(), it.clone())))
            .collect()
    });
    &DEFINED
}

fn legal_values(immediate: &Value) -> Option<Vec<i64>> {
    if let Some(values) = immediate["values"].as_array() {
        return values.iter().map(Value::as_i64).collect();
    }
    let [min, max, step] = ["min", "max", "step"].map(|key| immediate[key].as_i64());
    Some((min?..=max?).step_by(step? as usize).collect())
}

/// Every explicit name, in the header's order.
pub fn catalog() -> &'static [Intrinsic] {
    static CATALOG: LazyLock<Vec<Intrinsic>> =
        LazyLock::new(|| read().unwrap_or_else(|error| panic!("{error:#}")));
    &CATALOG
}

fn read() -> Result<Vec<Intrinsic>> {
    let header = fs::read_to_string(tools::clang_headers_dir()?.join("arm_mve.h"))?;
    let lines = Vec::from_iter(header.lines());
    let (mut all, mut needs_floats) = (Vec::new(), false);
    let shared = lines.windows(2).filter(|it| it[0].contains("overloadable"));
    let shared = BTreeMap::from_iter(shared.filter_map(|pair| {
        let builtin = pair[0]
            .split_once("__builtin_arm_mve_")?
            .1
            .split_once(')')?
            .0;
        Some((builtin, pair[1].split_once(" __arm_")?.1.split_once('(')?.0))
    }));
    for pair in lines.windows(2) {
        if pair[0].starts_with("#if") {
            needs_floats = pair[0].contains("__ARM_FEATURE_MVE & 2");
        }
        let is_explicit = pair[0].contains("builtin_alias") && !pair[0].contains("overloadable");
        let Some((result, rest)) = pair[1].split_once(" __arm_").filter(|_| is_explicit) else {
            continue;
        };
        let (name, operands) = rest
            .trim_end_matches(");")
            .split_once('(')
            .context("no operands")?;
        let parse = |c| Kind::parse(c, touches_memory(name));
        let operand = |(index, c)| {
            let ours = defined()
                .get(name)
                .map(|it| &it["operands"][index]["immediate"]);
            ours.and_then(legal_values)
                .map_or_else(|| parse(c), |it| Ok(Kind::Immediate(it)))
        };
        let operands = operands.split_terminator(", ").enumerate().map(operand);
        all.push(Intrinsic {
            name: name.to_owned(),
            polymorphic: shared.get(name).map(|&it| it.to_owned()),
            result: (result != "void").then(|| parse(result)).transpose()?,
            operands: operands.collect::<Result<_>>()?,
            needs_floats,
        });
    }
    Ok(all)
}
