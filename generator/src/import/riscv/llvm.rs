//! Reads the `Instruction` records of LLVM's RISC-V target.

mod assembly;
mod immediates;
mod registers;

use std::path::{Path, PathBuf};

use intrinsics_tablegen::{Dag, Diagnostic, Parser, Record, Records, Value, closest};

use self::assembly::Assembly;
use self::registers::Classes;
use super::identifier;
use super::instruction::{BRANCH, Bit, Instruction, Operand, Role, encoding};
use crate::Error;

/// The atomic instructions. Their records do not show that they order other accesses.
const ATOMIC_OPCODE: u64 = 0x2f;

pub(super) fn read(
    file: &Path,
    predicates: &[String],
    include_dirs: &[PathBuf],
) -> Result<Vec<Instruction>, Error> {
    let beside = file.parent().unwrap_or(Path::new(""));
    // Where LLVM's tree has `llvm/Target/Target.td`.
    let own_dirs = [beside.to_owned(), beside.join("../../../include")];
    let parser = own_dirs
        .iter()
        .chain(include_dirs)
        .fold(Parser::new(), Parser::include_dir);
    let records = parser
        .parse_file(file)
        .map_err(|error| explain(file, &error))?;
    check_target(file, &records)?;

    let fail = |problems| Error::new(records.error(problems));
    let real = Vec::from_iter(records.derived_from("Instruction").filter(|&it| {
        is_riscv(it)
            && !["isPseudo", "isCodeGenOnly"]
                .iter()
                .any(|flag| is_set(it, flag))
    }));
    let wanted = predicates
        .iter()
        .map(|name| predicate(&records, &real, name));
    let wanted = wanted
        .collect::<Result<Vec<_>, _>>()
        .map_err(|it| fail(vec![it]))?;
    let mut classes = Classes::new(&records);
    let (mut all, mut problems) = (Vec::new(), Vec::new());
    for &predicate in &wanted {
        for &record in &real {
            let own = predicates_of(record);
            if wanted.iter().find(|it| own.contains(it)) == Some(&predicate)
                && !all.iter().any(|(it, _)| *it == record)
            {
                match instruction(record, predicate, &mut classes) {
                    Ok(it) => all.push((record, it)),
                    Err(problem) => problems.push(problem),
                }
            }
        }
    }
    if !problems.is_empty() {
        return Err(fail(problems));
    }
    Ok(all.into_iter().map(|it| it.1).collect())
}

fn explain(file: &Path, error: &intrinsics_tablegen::Error) -> Error {
    let is_part = file.is_file() && file.file_name().is_some_and(|it| it != "RISCV.td");
    let note = if is_part {
        "\nnote: name the target's top file, `RISCV.td`, which includes the others"
    } else {
        ""
    };
    Error::new(format!("{}{note}", error.to_string().trim_end()))
}

fn is_riscv(record: Record) -> bool {
    record
        .get::<&str>("Namespace")
        .is_ok_and(|it| it == "RISCV")
}

fn is_set(record: Record, flag: &str) -> bool {
    record.get::<bool>(flag).unwrap_or(false)
}

fn predicates_of(instruction: Record) -> Vec<Record> {
    instruction.get("Predicates").unwrap_or_default()
}

fn check_target(file: &Path, records: &Records) -> Result<(), Error> {
    if records.derived_from("Instruction").any(is_riscv) {
        return Ok(());
    }
    let message = format!(
        "{} is no RISC-V target: it has no `Instruction` in the namespace `RISCV`",
        file.display()
    );
    let help = "name LLVM's `llvm/lib/Target/RISCV/RISCV.td`, or a fork of it";
    let witness = (records.derived_from("Target").next())
        .or_else(|| records.defs().next_back())
        .or_else(|| records.classes().next_back());
    Err(match witness {
        Some(it) => Error::new(records.error(vec![Diagnostic::new(it.span(), message).help(help)])),
        None => Error::new(format!(
            "{message}\n --> {}:1:1\n = help: {help}",
            file.display()
        )),
    })
}

fn predicate<'r>(
    records: &'r Records,
    real: &[Record<'r>],
    name: &str,
) -> Result<Record<'r>, Diagnostic> {
    let mut used = Vec::from_iter(real.iter().flat_map(|&it| predicates_of(it)));
    used.sort_by_key(|it| it.name());
    used.dedup();
    if let Some(&found) = used.iter().find(|it| it.name() == name) {
        return Ok(found);
    }
    let lowered = name.to_lowercase();
    let holding = used
        .iter()
        .filter(|it| it.name().to_lowercase().contains(&lowered));
    let close = holding.min_by_key(|it| it.name().len()).map(|it| it.name());
    let close = close.or_else(|| closest(name, used.iter().map(|it| it.name())));
    let likeness = |it: &&Record| {
        (similar::TextDiff::from_chars(&lowered, &it.name().to_lowercase()).ratio() * 1e3) as u32
    };
    let nearest = close
        .and_then(|it| records.def(it))
        .or_else(|| used.iter().max_by_key(likeness).copied());
    let known = records.def(name).filter(|it| it.is_a("Predicate"));
    let message = match known {
        Some(_) => format!("no instruction with an encoding needs the predicate `{name}`"),
        None => format!("unknown predicate `{name}`"),
    };
    let place = known
        .or(nearest)
        .or(real.first().copied())
        .or(records.defs().next_back());
    let mut problem = Diagnostic::new(place.expect("a target has records").span(), message);
    if let Some(nearest) = nearest {
        problem = problem
            .label(nearest.span(), "the nearest")
            .help(format!("did you mean `{}`?", nearest.name()));
    }
    Err(problem)
}

/// The features that a predicate names, each with whether it must be on.
fn features(predicate: Record) -> Vec<(Record, bool)> {
    fn add<'r>(value: Value<'r>, is_on: bool, found: &mut Vec<(Record<'r>, bool)>) {
        found.extend(value.get::<Record>().map(|it| (it, is_on)));
        if let Some(dag) = value.get::<Dag>() {
            let is_on = is_on != (dag.operator().to_string() == "not");
            dag.args().for_each(|(it, _)| add(it, is_on, found));
        }
    }
    let mut found = Vec::new();
    if let Ok(condition) = predicate.get("AssemblerCondDag") {
        add(condition, true, &mut found);
    }
    found
}

fn feature_name(feature: Record<'_>) -> &str {
    feature.get("Name").unwrap_or(feature.name())
}

fn instruction<'r>(
    record: Record<'r>,
    selected: Record<'r>,
    classes: &mut Classes<'r>,
) -> Result<Instruction, Diagnostic> {
    let mut assembly = Assembly::new(record.get("AsmString")?);
    let mut obstacles = Vec::new();
    let is_flow = [
        "isBranch",
        "isIndirectBranch",
        "isCall",
        "isReturn",
        "isTerminator",
        "isBarrier",
    ];
    if is_flow.iter().any(|flag| is_set(record, flag)) {
        obstacles.push(BRANCH.to_owned());
    }
    let has_state =
        implicit_registers(record, &mut obstacles)? || is_set(record, "mayRaiseFPException");
    // LLVM would infer an unset flag from a pattern.
    let may = |flag| record.get::<bool>(flag).unwrap_or(true);
    let writes = may("mayStore") || may("hasSideEffects");

    let read = operands(record, &mut assembly, writes, classes)?;
    let (operands, bits) = read.unwrap_or_else(|reason| {
        obstacles.push(reason);
        Default::default()
    });
    let has_address = operands
        .iter()
        .any(|it| it.kind.as_ref().is_ok_and(|it| it.ends_with("Address")));
    let mut it = Instruction::new(
        &assembly.mnemonic,
        assembly.syntax(),
        operands,
        encoding(&bits),
    );
    it.effects = match (may("mayLoad"), has_state) {
        _ if writes || it.major_opcode() == Some(ATOMIC_OPCODE) => "WritesMemory",
        (true, true) => "Effects<1, 0, 1>",
        (true, false) => "ReadsMemory",
        (false, true) if has_address => "Effects<0, 0, 1>",
        (false, true) => "Volatile",
        (false, false) if has_address => "Effects<>",
        (false, false) => "Pure",
    }
    .to_owned();
    it.obstacles = obstacles;
    let own_name = identifier(record.name());
    it.suffix = match own_name.strip_prefix(&it.name) {
        Some(rest) => rest.trim_start_matches('_').to_owned(),
        None => own_name,
    };
    add_predicates(&mut it, record, selected);
    size_pairs(&mut it);
    Ok(it)
}

/// A pair is twice as wide as a register, so its type follows from the XLEN.
fn size_pairs(it: &mut Instruction) {
    let needs = |name| it.requires.iter().any(|it| it == name);
    let pair = [("Rv32", "u64", "Pair32"), ("Rv64", "u128", "Pair64")]
        .into_iter()
        .find(|it| needs(it.0));
    for operand in it
        .operands
        .iter_mut()
        .filter(|it| it.kind.as_deref() == Ok(registers::PAIR))
    {
        match pair {
            Some((_, ty, class)) => {
                (operand.kind, operand.class) = (Ok(ty.to_owned()), Some(class.to_owned()))
            }
            None => it.obstacles.push(format!(
                "`{}` is a pair of registers, of another type on RV32 than on RV64",
                operand.name
            )),
        }
    }
}

fn add_predicates(it: &mut Instruction, record: Record, selected: Record) {
    let mut extensions = Vec::new();
    for predicate in predicates_of(record) {
        match features(predicate)[..] {
            [(feature, is_on)] if ["64bit", "32bit"].contains(&feature_name(feature)) => {
                let is_rv64 = is_on == (feature_name(feature) == "64bit");
                it.requires
                    .insert(0, if is_rv64 { "Rv64" } else { "Rv32" }.to_owned());
            }
            _ => {
                let title = predicate
                    .get("PredicateName")
                    .ok()
                    .filter(|it: &&str| !it.is_empty());
                extensions.push(title.unwrap_or(predicate.name()).replace('\'', ""));
            }
        }
    }
    it.extension = extensions.join(", and ");
    it.topic = match features(selected)[..] {
        [(feature, true)] if feature_name(feature).starts_with(char::is_alphabetic) => {
            identifier(feature_name(feature).trim_start_matches("experimental-"))
        }
        _ => identifier(selected.name()),
    };
}

/// Whether it uses or changes a register that is no operand. One that the compiler allocates is an obstacle.
fn implicit_registers(record: Record, obstacles: &mut Vec<String>) -> Result<bool, Diagnostic> {
    let all = [record.get::<Vec<Record>>("Uses")?, record.get("Defs")?].concat();
    let names = all.iter().map(|it| it.get("AsmName").unwrap_or(it.name()));
    if let Some(name) = names.into_iter().find(|it| registers::is_the_compilers(it)) {
        obstacles.push(format!(
            "it uses the register `{name}`, which is no operand and is the compiler's"
        ));
    }
    Ok(!all.is_empty())
}

/// An operand as LLVM lists it.
struct Listed<'r> {
    name: &'r str,
    kind: Record<'r>,
    role: Role,
    /// An output that is tied to it may stand for it.
    alias: Option<&'r str>,
    is_early: bool,
}

/// The inner error is the reason to leave the instruction out.
type Outcome<T> = Result<Result<T, String>, Diagnostic>;

fn listed(record: Record<'_>) -> Outcome<Vec<Listed<'_>>> {
    let mut all: Vec<Listed> = Vec::new();
    for (field, role) in [("OutOperandList", Role::Out), ("InOperandList", Role::In)] {
        for (value, name) in record.get::<Dag>(field)?.args() {
            // `(Kind $a, $b):$both` names the parts of one operand.
            let parts = value
                .get::<Dag>()
                .and_then(|it| Some((it.operator().get::<Record>()?, it)));
            let parts = parts
                .and_then(|(kind, names)| Some((kind.get::<Dag>("MIOperandInfo").ok()?, names)));
            let each = match parts {
                Some((kinds, names)) => Vec::from_iter(
                    kinds
                        .args()
                        .zip(names.args())
                        .map(|(kind, name)| (kind.0, name.1)),
                ),
                None => vec![(value, name)],
            };
            for (value, name) in each {
                let (Some(kind), Some(name)) = (value.get(), name) else {
                    return Ok(Err(format!("its operand `{value}` has no name or no kind")));
                };
                all.push(Listed {
                    name,
                    kind,
                    role,
                    alias: None,
                    is_early: false,
                });
            }
        }
    }
    let constraints: &str = record.get("Constraints")?;
    for constraint in constraints
        .split(',')
        .map(str::trim)
        .filter(|it| !it.is_empty())
    {
        let find = |name: &str| {
            let name = name.trim().trim_start_matches('$');
            all.iter()
                .position(|it| it.name == name || it.alias == Some(name))
        };
        let tie = constraint
            .split_once('=')
            .and_then(|(a, b)| find(a).zip(find(b)));
        // The outputs come first.
        match (
            constraint.strip_prefix("@earlyclobber").and_then(find),
            tie.map(|(a, b)| (a.min(b), a.max(b))),
        ) {
            (Some(index), _) => all[index].is_early = true,
            (_, Some((output, input)))
                if (all[output].role, all[input].role) == (Role::Out, Role::In) =>
            {
                (all[input].role, all[input].alias) = (Role::InOut, Some(all[output].name));
                all[input].is_early |= all[output].is_early;
                all.remove(output);
            }
            _ => {
                return Ok(Err(format!(
                    "its constraint `{constraint}` is neither a tie nor `@earlyclobber`"
                )));
            }
        }
    }
    Ok(Ok(all))
}

fn operands<'r>(
    record: Record<'r>,
    assembly: &mut Assembly,
    writes: bool,
    classes: &mut Classes<'r>,
) -> Outcome<(Vec<Operand>, Vec<Bit>)> {
    let Ok(mut values) = record.get::<Vec<Value>>("Inst") else {
        return Ok(Err("it has no encoding".to_owned()));
    };
    let size: i64 = record.get("Size")?;
    if ![2, 4, 6, 8].contains(&size) || values.len() < 8 * size as usize {
        return Ok(Err(format!(
            "it has {size} bytes and an encoding of {} bits",
            values.len()
        )));
    }
    values.truncate(8 * size as usize);
    Ok(listed(record)?.and_then(|mut all| {
        all.sort_by_key(|it| {
            assembly
                .place(it.name)
                .or(it.alias.and_then(|it| assembly.place(it)))
                .unwrap_or(usize::MAX)
        });
        let mut bits = Vec::from_iter(values.iter().map(|it| it.get().map(Bit::Fixed)));
        let mut operands = Vec::new();
        for it in &all {
            let is_own = |name| name == it.name || Some(name) == it.alias;
            let references = values.iter().enumerate().filter_map(|(at, value)| {
                value
                    .bit_reference()
                    .filter(|it| is_own(it.0))
                    .map(|it| (at, it.1 as u32))
            });
            let references = Vec::from_iter(references);
            if references.iter().any(|it| it.1 >= u32::BITS) {
                return Err(format!("`{}` has more than 32 bits", it.name));
            }
            let parts = parts(it, &references, assembly, writes, classes)?;
            for (at, bit) in references {
                let part = parts.iter().rposition(|(_, first)| *first <= bit);
                bits[at] = Some(part.map_or(Bit::Fixed(false), |part| {
                    Bit::Of(operands.len() + part, bit - parts[part].1)
                }));
            }
            operands.extend(parts.into_iter().map(|it| it.0));
        }
        match bits.iter().position(Option::is_none) {
            Some(at) => Err(format!(
                "bit {at} of its encoding is `{}`, which is no operand's",
                values[at]
            )),
            None => Ok((operands, bits.into_iter().flatten().collect())),
        }
    }))
}

/// What one of LLVM's operands becomes, each with its first bit in that. `references` are the bits that are encoded.
fn parts<'r>(
    it: &Listed<'r>,
    references: &[(usize, u32)],
    assembly: &mut Assembly,
    writes: bool,
    classes: &mut Classes<'r>,
) -> Result<Vec<(Operand, u32)>, String> {
    let text = |field| it.kind.get::<&str>(field).unwrap_or("");
    let address = if writes { "Address" } else { "ConstAddress" };
    let held = references.iter().fold(0u64, |held, it| held | 1 << it.1);
    if text("EncoderMethod") == "getRegReg" && held == 0x3ff {
        // C++ packs the register that is printed first into the low bits, whatever `MIOperandInfo` calls it.
        assembly.replace(it.name, "$offset($base)");
        return Ok(vec![
            (Operand::new("offset", Role::In, "usize"), 0),
            (Operand::new("base", Role::In, address), 5),
        ]);
    }
    let class = if it.kind.is_a("RegisterClass") {
        Some(it.kind)
    } else {
        it.kind.get("RegClass").ok()
    };
    let Some(class) = class else {
        let operand = immediates::read(it.name, it.kind, held)?;
        return Ok(Vec::from_iter(operand.map(|it| (it, 0))));
    };
    let is_unseen = held == 0 && it.role == Role::In && assembly.place(it.name).is_none();
    if is_unseen && matches!(classes.read(class, 0x1f), Ok((_, None))) {
        // It could be any register, and nothing says which: the record only inherits it.
        return Ok(Vec::new());
    }
    let (ty, class) = classes
        .read(class, held)
        .map_err(|cause| format!("`{}` {cause}", it.name))?;
    if !text("EncoderMethod").is_empty() {
        return Err(format!(
            "`{}` is encoded by the C++ function `{}`",
            it.name,
            text("EncoderMethod")
        ));
    }
    if text("PrintMethod") == "printZeroOffsetMemOp" {
        assembly.replace(it.name, &format!("(${})", it.name));
    }
    let is_address = text("OperandType") == "OPERAND_MEMORY" || assembly.is_in_parentheses(it.name);
    let (role, ty) = match (it.role, is_address && ty == "usize") {
        (Role::In, true) => (Role::In, address),
        (Role::InOut, true) => (Role::Updated, address),
        (role, _) => (role, ty),
    };
    Ok(vec![(
        Operand {
            class,
            is_early: it.is_early,
            ..Operand::new(it.name, role, ty)
        },
        0,
    )])
}
