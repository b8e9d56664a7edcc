//! Code that calls every function of some definitions.

use intrinsics_harness::{Context, Result, workspace};
use intrinsics_tablegen::{Dag, Parser, Record};

pub struct Function {
    pub name: String,
    pub llvm_name: String,
    /// The builtin that the header calls.
    pub builtin: Option<String>,
    pub operands: Vec<Operand>,
    pub requires: Vec<String>,
    /// The flag that its documentation asks for.
    pub build_with: Option<String>,
    result: Type,
    attributes: Vec<String>,
}

pub enum Operand {
    Value(Type),
    Flag,
    Range { min: i64, max: i64 },
}

pub struct Type {
    rust: String,
    c: String,
}

/// Which end of its range every immediate takes.
#[derive(Clone, Copy, Debug)]
pub enum End {
    Min,
    Max,
}

pub fn read(definitions: &str) -> Result<Vec<Function>> {
    let parser = Parser::new().include_dir(workspace().join("generator/prelude"));
    let records = parser.parse_str("imported.td", definitions)?;
    records
        .derived_from("Intrinsic")
        .map(Function::read)
        .collect()
}

fn field<'r, T: intrinsics_tablegen::FromValue<'r>>(record: Record<'r>, name: &str) -> T {
    record
        .get(name)
        .unwrap_or_else(|_| panic!("{} has no `{name}`", record.name()))
}

impl Type {
    fn read(record: Record<'_>) -> Self {
        Self {
            rust: field(record, "rust"),
            c: field(record, "c"),
        }
    }
}

impl Operand {
    fn read(kind: Record<'_>) -> Self {
        if kind.is_a("Flag") {
            Self::Flag
        } else if kind.is_a("Range") {
            Self::Range {
                min: field(kind, "min"),
                max: field(kind, "max"),
            }
        } else {
            Self::Value(Type::read(kind))
        }
    }

    /// `None` unless it is an immediate.
    pub fn at(&self, end: End) -> Option<String> {
        match (self, end) {
            (Self::Value(_), _) => None,
            (Self::Flag, _) => Some(matches!(end, End::Max).to_string()),
            (Self::Range { min: value, .. }, End::Min)
            | (Self::Range { max: value, .. }, End::Max) => Some(value.to_string()),
        }
    }
}

impl Function {
    fn read(record: Record<'_>) -> Result<Self> {
        let list = |name| field::<Vec<Record>>(record, name).into_iter();
        let mut callees = list("lowerings").map(|lowering| field(lowering, "callee"));
        let operands = field::<Dag>(record, "operands")
            .args()
            .map(|(kind, _)| kind.get().map(Operand::read));
        let build_with = list("facts").find(|&fact| field::<&str>(fact, "title") == "Build with");
        Ok(Self {
            name: field(record, "name"),
            llvm_name: callees.next().context("no lowering")?,
            builtin: callees.next(),
            operands: operands
                .collect::<Option<_>>()
                .context("an operand is no record")?,
            requires: list("requires")
                .map(|requirement| field(requirement, "name"))
                .collect(),
            build_with: build_with.map(|fact| field::<&str>(fact, "text").replace('`', "")),
            result: Type::read(field(record, "result")),
            attributes: field(record, "attributes"),
        })
    }

    pub fn ends(&self) -> &'static [End] {
        if self
            .operands
            .iter()
            .all(|operand| matches!(operand, Operand::Value(_)))
        {
            &[End::Max]
        } else {
            &[End::Min, End::Max]
        }
    }

    /// The name of its caller.
    pub fn symbol(&self, end: End) -> String {
        format!("call_{}_{end:?}", self.name)
    }

    fn values(&self) -> impl Iterator<Item = (String, &Type)> {
        self.operands
            .iter()
            .enumerate()
            .filter_map(|(index, operand)| match operand {
                Operand::Value(ty) => Some((format!("v{index}"), ty)),
                _ => None,
            })
    }

    /// It has the function's own target features, so that the call is inlined.
    fn rust_caller(&self, end: End) -> String {
        let attributes: String = self
            .attributes
            .iter()
            .map(|it| format!("#[{it}] "))
            .collect();
        let parameters = join(
            self.values()
                .map(|(name, ty)| format!("{name}: {}", ty.rust)),
        );
        let immediates = join(self.operands.iter().filter_map(|operand| operand.at(end)));
        let arguments = join(self.values().map(|(name, _)| name));
        format!(
            "{attributes}#[unsafe(no_mangle)] pub unsafe fn {}({parameters}) -> {} {{ \
             unsafe {{ imported::r#{}::<{immediates}>({arguments}) }} }}\n",
            self.symbol(end),
            self.result.rust,
            self.name,
        )
    }

    /// A C function called `symbol` that calls `callee`, with what `immediate` gives for each immediate.
    pub fn c_caller(
        &self,
        symbol: &str,
        callee: &str,
        immediate: impl Fn(usize, &Operand) -> Option<String>,
    ) -> String {
        let parameters = join(self.values().map(|(name, ty)| format!("{} {name}", ty.c)));
        let operands = self.operands.iter().enumerate();
        let arguments = join(operands.map(|(index, operand)| {
            immediate(index, operand).unwrap_or_else(|| format!("v{index}"))
        }));
        let give = if self.result.c == "void" {
            ""
        } else {
            "return "
        };
        format!(
            "{} {symbol}({parameters}) {{ {give}{callee}({arguments}); }}",
            self.result.c
        )
    }
}

/// A crate that depends on one called `imported`, and calls each function with both ends of its ranges.
pub fn rust<'a>(functions: impl IntoIterator<Item = &'a Function>) -> String {
    let mut source =
        "#![no_std]\n#![feature(f16, f128)]\n#![allow(non_snake_case, unused)]\nuse imported::*;\n"
            .to_owned();
    for function in functions {
        source.extend(function.ends().iter().map(|&end| function.rust_caller(end)));
    }
    source
}

fn join(items: impl Iterator<Item = String>) -> String {
    items.collect::<Vec<_>>().join(", ")
}
