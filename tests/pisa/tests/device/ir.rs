//! Reads LLVM IR, and reduces each function to the PISA operations in it.
//!
//! A trace such as `fext.f.bf a; @fsqrt.rnd.f32 #0, 2` lists instructions, and intrinsics after an
//! `@`. An operand is a constant, the parameter that it comes from, or the number of an earlier step.
//! A vector's lane is read as `#0.x`, and a vector that was built is `x=a y=b`.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use intrinsics_harness::{Context, Result, bail, ensure};

use crate::{declarations, syntax};

#[derive(Debug)]
pub struct Operand {
    pub ty: String,
    pub value: String,
}

impl Operand {
    /// Reads `type attributes… value`. A pointer's type becomes `p` and its address space.
    pub fn parse(text: &str) -> Self {
        let words: Vec<_> = text.split_whitespace().collect();
        let space = words
            .iter()
            .find_map(|word| word.strip_prefix("addrspace(")?.strip_suffix(')'));
        let ty = if words[0] == "ptr" {
            format!("p{}", space.unwrap_or("0"))
        } else {
            words[0].to_owned()
        };
        Self {
            ty,
            value: words[words.len() - 1].to_owned(),
        }
    }
}

/// The register that holds a value of an LLVM type, by PISA's data layout.
fn register(ty: &str) -> &str {
    match ty {
        "i8" => "8b",
        "i16" | "half" | "bfloat" => "16b",
        "i32" | "float" | "p3" | "p4" => "32b",
        "i64" | "double" | "p0" | "p1" | "p2" => "64b",
        other => other,
    }
}

/// The instructions of each function that is defined.
pub fn functions(module: &str) -> BTreeMap<&str, Vec<&str>> {
    let mut functions = BTreeMap::new();
    for definition in module.split("\ndefine ").skip(1) {
        let name = definition
            .split('@')
            .nth(1)
            .and_then(|rest| rest.split('(').next())
            .unwrap_or_default();
        let lines = definition.lines().skip(1).take_while(|&line| line != "}");
        let code = lines.filter(|line| line.starts_with("  ")).map(str::trim);
        functions.insert(name, code.collect());
    }
    functions
}

/// The operands in the parentheses that `text` starts with.
fn arguments(text: &str) -> Vec<Operand> {
    let (mut operands, mut depth, mut start) = (Vec::new(), 0, 1);
    for (at, character) in text.char_indices() {
        depth += i32::from(character == '(') - i32::from(character == ')');
        if at > start && (depth == 0 || depth == 1 && character == ',') {
            operands.push(Operand::parse(&text[start..at]));
            start = at + 1;
        }
        if depth == 0 {
            break;
        }
    }
    operands
}

fn last_word(text: &str) -> &str {
    text.split_whitespace().next_back().unwrap_or_default()
}

#[derive(Default)]
pub struct Trace {
    steps: Vec<String>,
    returned: Option<String>,
    /// Where each value comes from, unless it is a parameter.
    origins: HashMap<String, String>,
    /// The declarations that were called.
    pub intrinsics: BTreeSet<&'static str>,
}

impl Trace {
    /// Follows `lines`, and checks each call and instruction on the way.
    pub fn of(lines: &[&str]) -> Result<Self> {
        let mut trace = Self::default();
        for &line in lines {
            let (name, code) = match line.split_once(" = ") {
                Some(parts) if line.starts_with('%') => parts,
                _ => ("", line),
            };
            let origin = if let Some((head, rest)) = code.split_once(" asm ") {
                let results = match head.split_once('{') {
                    Some((_, list)) => list
                        .trim_end_matches('}')
                        .split(',')
                        .map(str::trim)
                        .collect(),
                    None => Vec::from_iter(Some(last_word(head)).filter(|&it| it != "void")),
                };
                trace.assembly(&results, rest)
            } else if let Some(rest) = code.strip_prefix("extractvalue ") {
                trace.member(rest)
            } else if let Some((head, rest)) = code.split_once(" @llvm.pisa.") {
                trace.call(last_word(head), rest)
            } else {
                Ok(trace.sources(code))
            };
            let origin = origin.with_context(|| format!("in `{line}`"))?;
            if code.starts_with("ret ") && code != "ret void" {
                trace.returned = Some(origin.clone());
            }
            trace.origins.insert(name.to_owned(), origin);
        }
        Ok(trace)
    }

    /// The steps, and what is returned unless that is the last of them.
    pub fn text(&self) -> String {
        let last = format!("#{}", self.steps.len().wrapping_sub(1));
        let returned = self
            .returned
            .iter()
            .filter(|&it| *it != last)
            .map(|it| format!("return {it}"));
        self.steps
            .iter()
            .cloned()
            .chain(returned)
            .collect::<Vec<_>>()
            .join("; ")
    }

    fn origin(&self, value: &str) -> String {
        self.origins
            .get(value)
            .map_or(value.trim_start_matches('%'), String::as_str)
            .to_owned()
    }

    fn sources(&self, code: &str) -> String {
        let values = code
            .split([' ', ',', '(', ')'])
            .filter(|word| word.starts_with('%'));
        let origins: Vec<_> = values.map(|value| self.origin(value)).collect();
        let distinct: BTreeSet<_> = origins
            .iter()
            .flat_map(|origin| origin.split('|'))
            .collect();
        distinct.into_iter().collect::<Vec<_>>().join("|")
    }

    /// One of the results of an assembly block, or a part of any other aggregate.
    fn member(&self, code: &str) -> Result<String> {
        let (aggregate, index) = code.rsplit_once(", ").context("no index")?;
        let whole = self.sources(aggregate);
        let part = index.parse().ok().and_then(|it| whole.split('&').nth(it));
        Ok(part.unwrap_or(&whole).to_owned())
    }

    fn step(&mut self, name: &str, operands: &[String]) -> String {
        self.steps.push(
            format!("{name} {}", operands.join(", "))
                .trim_end()
                .to_owned(),
        );
        format!("#{}", self.steps.len() - 1)
    }

    fn call(&mut self, result: &str, rest: &str) -> Result<String> {
        let (name, list) = rest.split_at(rest.find('(').context("a call has no arguments")?);
        let arguments = arguments(list);
        self.intrinsics
            .insert(declarations::check(name, result, &arguments)?);
        let operands: Vec<_> = arguments.iter().map(|it| self.origin(&it.value)).collect();
        Ok(self.step(&format!("@{name}"), &operands))
    }

    fn assembly(&mut self, results: &[&str], rest: &str) -> Result<String> {
        let [flags, text, _, constraints, list] = rest.splitn(5, '"').collect::<Vec<_>>()[..]
        else {
            bail!("the assembly is malformed");
        };
        // Each register's kind, and its origin once it has a value.
        let mut registers = HashMap::new();
        let outputs = results.iter().map(|&ty| (ty, None));
        let arguments = arguments(list);
        let inputs = arguments
            .iter()
            .map(|it| (it.ty.as_str(), Some(self.origin(&it.value))));
        for (number, (ty, origin)) in outputs.chain(inputs).enumerate() {
            registers.insert(format!("${number}"), (register(ty).to_owned(), origin));
        }

        let mut lines: Vec<_> = text.split("\\0A").map(str::trim).collect();
        let is_scoped = lines.first() == Some(&"{") && lines.last() == Some(&"}");
        if is_scoped {
            lines = lines[1..lines.len() - 1].to_vec();
        }
        for line in lines {
            let line = line
                .strip_suffix(';')
                .context("a semicolon is missing")?
                .replace(['{', '}'], "");
            let (opcode, operands) = line.split_once(' ').unwrap_or((&line, ""));
            if opcode == ".reg" {
                ensure!(
                    is_scoped,
                    "a register is declared outside braces, where it would clash"
                );
                let (kind, names) = operands
                    .trim_start_matches('.')
                    .split_once(' ')
                    .context("no name")?;
                registers.extend(
                    names
                        .split(", ")
                        .map(|name| (name.to_owned(), (kind.to_owned(), None))),
                );
                continue;
            }
            let is_opaque = flags.contains("sideeffect") && constraints.contains("~{memory}");
            ensure!(
                is_opaque || !syntax::has_effects(opcode),
                "the optimiser may move or drop it"
            );
            self.instruction(opcode, operands, &mut registers)?;
        }
        let origins = (0..results.len()).map(|number| registers[&format!("${number}")].1.clone());
        let origins: Option<Vec<_>> = origins.collect();
        Ok(origins.context("a result is never written")?.join("&"))
    }

    fn instruction(
        &mut self,
        opcode: &str,
        operands: &str,
        registers: &mut HashMap<String, (String, Option<String>)>,
    ) -> Result<()> {
        let (mut names, mut kinds, mut lanes) = (Vec::new(), Vec::new(), Vec::new());
        for operand in operands.split(", ").filter(|it| !it.is_empty()) {
            let bare = operand.trim_matches(['[', ']']);
            let (name, swizzle) = bare.split_once('.').unwrap_or((bare, ""));
            let (kind, _) = registers
                .get(name)
                .with_context(|| format!("`{name}` is no register"))?;
            let kind = match (opcode, kind.as_str(), swizzle) {
                (_, kind, "") => kind,
                ("mov.32b", "v2.16b", "xy") | ("mov.32b", "v4.8b", "xyzw") => "32b",
                (_, "v2.32b" | "v2.64b", "x" | "y")
                | (_, "v4.32b" | "v4.64b", "x" | "y" | "z" | "w") => &kind[3..],
                _ => "a wrong swizzle",
            };
            kinds.push(operand.replace(bare, kind));
            names.push(name);
            lanes.push(Some(swizzle).filter(|it| it.len() == 1));
        }
        syntax::check(opcode, &kinds)?;

        let has_result = !opcode.starts_with("st.") && !names.is_empty();
        let read = |name: &&str| {
            registers[*name]
                .1
                .clone()
                .with_context(|| format!("`{name}` is unset"))
        };
        let sources = names[has_result.into()..]
            .iter()
            .map(read)
            .collect::<Result<Vec<_>>>()?;
        let is_copy = ["mov.", "zext.", "trunc."]
            .iter()
            .any(|copy| opcode.starts_with(copy));
        let origin = match lanes[..] {
            [None, Some(lane)] if is_copy => format!("{}.{lane}", sources[0]),
            [Some(lane), None] if is_copy => {
                let others = registers[names[0]].1.iter().map(|it| format!("{it} "));
                format!("{}{lane}={}", others.collect::<String>(), sources[0])
            }
            _ if is_copy => sources[0].clone(),
            _ => self.step(opcode, &sources),
        };
        if has_result {
            registers
                .entry(names[0].to_owned())
                .and_modify(|register| register.1 = Some(origin));
        }
        Ok(())
    }
}
