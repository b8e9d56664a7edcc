//! One line of the imported definitions: a class of `defs/`, and its arguments.

use std::collections::BTreeMap;
use std::fmt;

use anyhow::{Context, Result, bail, ensure};

use super::builtins::Builtin;
use super::form;
use super::header::{Entry, Parameter};
use super::llvm::{Intrinsic, Signature};

pub struct Definition {
    name: String,
    is_vector: bool,
    pub topic: &'static str,
    class: &'static str,
    arguments: Vec<String>,
    /// The arguments of its `Form`, unless it touches memory.
    form: Option<String>,
}

impl Definition {
    pub fn new(
        entry: &Entry,
        builtins: &BTreeMap<String, Builtin>,
        intrinsics: &BTreeMap<String, Intrinsic>,
    ) -> Result<Self> {
        let builtin = builtins
            .get(&entry.builtin)
            .with_context(|| format!("clang has no builtin {}", entry.builtin))?;
        let is_vector = entry.builtin.starts_with("V6_");
        let (class, arguments) = if entry.name.contains("_update_") {
            update(entry)?
        } else {
            let entry = &with_usual_operands(entry);
            let class = class(entry, is_vector);
            check_against_llvm(entry, class, intrinsics)?;
            (class, arguments(entry, class, builtin, is_vector)?)
        };
        let has_form = ["Scalar", "Hvx", "Carry"].contains(&class);
        let written = has_form.then(|| written_register(entry)).transpose()?;
        Ok(Self {
            form: written.map(|it| form::arguments(entry, it, is_vector)),
            name: entry.name.clone(),
            is_vector,
            topic: topic(entry, class, is_vector),
            class,
            arguments,
        })
    }

    pub fn form_line(&self) -> Option<String> {
        let form = self.form.as_ref()?;
        Some(format!("def form_{} : Form<{form}>;\n", self.name))
    }

    pub fn file(&self) -> String {
        let unit = if self.is_vector { "hvx" } else { "scalar" };
        format!("{unit}_{}.td", self.topic)
    }

    /// Brings the forms of an operation together, whatever their results.
    pub fn sort_key(&self) -> (String, String) {
        let is_operation = |word: &&str| word.len() > 1 && word.starts_with(char::is_lowercase);
        let operation = self.name.split('_').skip_while(|word| !is_operation(word));
        (operation.collect::<Vec<_>>().join(" "), self.name.clone())
    }
}

impl fmt::Display for Definition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // A vector intrinsic has a record for each length.
        let keyword = if self.is_vector { "defm" } else { "def" };
        let arguments = self.arguments.join(", ");
        write!(f, "{keyword} {} : {}<{arguments}>;", self.name, self.class)
    }
}

/// The older names of the predicated stores are described in a notation of their own.
fn with_usual_operands(entry: &Entry) -> Entry {
    let mut entry = entry.clone();
    if entry.builtin.starts_with("V6_vmaskedstore") {
        entry.syntax = (entry.syntax.replace("Qt", "Qv4"))
            .replace("Rt", "Rt32")
            .replace(" = Vs", "=Vs32");
        for (parameter, (c_type, name)) in entry
            .parameters
            .iter_mut()
            .zip([("HVX_VectorPred", "Qv"), ("HVX_Vector*", "Rt")])
        {
            (parameter.c_type, parameter.name) = (c_type.to_owned(), name.to_owned());
        }
    }
    entry
}

fn class(entry: &Entry, is_vector: bool) -> &'static str {
    let has = |text| entry.syntax.contains(text);
    let takes = |c_type| entry.parameters.iter().any(|it| it.c_type == c_type);
    match () {
        () if has(":circ") => "Circular",
        () if entry.builtin.starts_with("Y6_dm") => "Dma",
        () if entry.builtin.starts_with('Y') => "Cache",
        () if has("vgather") => "Gather",
        () if has("vscatter") => "Scatter",
        () if has("vmem") => "PredicatedStore",
        () if takes("HVX_VectorPred*") => "Carry",
        () if is_vector => "Hvx",
        () => "Scalar",
    }
}

fn topic(entry: &Entry, class: &str, is_vector: bool) -> &'static str {
    let has = |words: &str| words.split(' ').any(|word| entry.syntax.contains(word));
    match class {
        "Cache" | "Dma" => "system",
        "Carry" => "predicate",
        "Hvx" | "Scalar" => match () {
            () if entry.guard.contains("AUDIO") => "audio",
            () if is_vector && has("Qd4 Qs4 Qt4 Qu4 Qv4 Qx4") => "predicate",
            () if is_float(entry) || entry.builtin.starts_with("F2_") => "float",
            () if has("cmpy cmac crotate cnegh vconj vxadd vxsub") => "complex",
            () if has("mpyu(") => "multiply_unsigned",
            () if !is_vector && has("vmpy vdmpy vrmpy vpmpy") => "multiply_lanes",
            () if has("mpy mpa mps") => "multiply",
            () if has("Pd4 Ps4 Pt4 Pu4 cmp.") => "predicate",
            () if has("asl asr lsl lsr rol vrotr") => "shift",
            () if has("align combine deal delta lut pack shuff splat splice swiz trun")
                || has("vror vextract vinsert hi( lo(") =>
            {
                "permute"
            }
            () if has("and( or( not( bit brev cl0 cl1 clb ct0 ct1 extract insert interleave")
                || has("lfs mask normamt parity popcount tableidx") =>
            {
                "bits"
            }
            () => "arithmetic",
        },
        _ => "memory",
    }
}

/// Whether an HVX instruction has floating-point lanes.
fn is_float(entry: &Entry) -> bool {
    let lanes = [".hf", ".sf", ".bf", ".f8", ".qf", ".x"];
    entry.guard.contains("IEEE") || lanes.iter().any(|lane| entry.syntax.contains(lane))
}

fn arguments(
    entry: &Entry,
    class: &str,
    builtin: &Builtin,
    is_vector: bool,
) -> Result<Vec<String>> {
    let mut arguments = vec![format!("{:?}", entry.syntax), output(entry, builtin)?];
    let mut parameters = &entry.parameters[..];
    if class == "Circular" {
        let mut words = entry.syntax.split(['=', '(']);
        let element = words.find(|word| word.starts_with("mem"));
        arguments.push(element.context("it accesses no memory")?.to_owned());
        // The class adds the pointer and the buffer's base.
        let [_, others @ .., _] = parameters else {
            bail!("it has too few parameters");
        };
        parameters = others;
    }
    arguments.push(list(parameters.iter().map(|it| input(it, entry, class))));
    arguments.push(format!("{:?}", entry.builtin));
    arguments.push(list(entry.slots.iter().map(char::to_string)));

    let oldest = if is_vector { 60 } else { 5 };
    let guarded = entry.guard.split(' ').find_map(|word| word.parse().ok());
    let version = guarded.max(builtin.least_version).unwrap_or(oldest);
    let extension = match () {
        () if entry.guard.contains("AUDIO") => Some("Audio"),
        () if entry.guard.contains("IEEE") => Some("IeeeFloat"),
        () if is_vector && is_float(entry) => Some("Qfloat"),
        () => None,
    };
    if version != oldest || extension.is_some() {
        arguments.push(version.to_string());
    }
    arguments.extend(extension.map(|name| format!("[{name}]")));
    Ok(arguments)
}

fn list(items: impl Iterator<Item = String>) -> String {
    format!("[{}]", items.collect::<Vec<_>>().join(", "))
}

fn written_register(entry: &Entry) -> Result<&str> {
    // A condition may come first.
    let assignment = entry.syntax.rsplit(' ').next().unwrap_or_default();
    let (register, _) =
        (assignment.split_once(char::is_numeric)).context("it writes no register")?;
    Ok(register)
}

fn output(entry: &Entry, builtin: &Builtin) -> Result<String> {
    if entry.result == "void" {
        return Ok("NoResult".to_owned());
    }
    let register = written_register(entry)?;
    let is_tied = entry.parameters.iter().any(|it| it.name == register);
    let suffix = if builtin.returns_unsigned && !is_tied {
        "_unsigned"
    } else {
        float_suffix(&entry.result)
    };
    ensure!(
        !(builtin.returns_unsigned && is_tied),
        "no operand stands for an unsigned accumulator"
    );
    Ok(format!("{register}{suffix}"))
}

fn input(parameter: &Parameter, entry: &Entry, class: &str) -> String {
    let suffix = match (parameter.c_type.as_str(), parameter.name.as_str(), class) {
        ("Address", ..) if entry.syntax.contains("fetch") => "_fetched",
        ("Address", ..) => "_address",
        ("HVX_Vector*", ..) => "_vector",
        ("HVX_VectorPred*", ..) => "_carry",
        (_, "Rt", "Gather") => "_gathered",
        (_, "Rt", "Scatter") => "_scattered",
        (_, "Rt", _) if entry.syntax.contains("Rt8") => "8",
        (c_type, ..) => float_suffix(c_type),
    };
    format!("{}{suffix}", parameter.name)
}

fn float_suffix(c_type: &str) -> &'static str {
    match c_type {
        "Float32" => "_sf",
        "Float64" => "_df",
        _ => "",
    }
}

/// A macro such as `Q6_circ_load_update_UH`, whose name says all that its comment does not.
fn update(entry: &Entry) -> Result<(&'static str, Vec<String>)> {
    let (kind, size) = entry.name.rsplit_once("_update_").unwrap_or_default();
    let class = match kind {
        "Q6_circ_load" => "CircularLoadUpdate",
        "Q6_circ_store" => "CircularStoreUpdate",
        "Q6_bitrev_load" => "ReversedLoadUpdate",
        "Q6_bitrev_store" => "ReversedStoreUpdate",
        _ => bail!("its addressing mode is unknown"),
    };
    let element = match size {
        "HL" | "HH" => "memh".to_owned(),
        _ => format!("mem{}", size.to_lowercase()),
    };
    let mut arguments = vec![element, format!("{:?}", entry.builtin)];
    arguments.extend((size == "HH").then(|| "\".h\"".to_owned()));
    Ok((class, arguments))
}

/// Fails unless LLVM's intrinsic has the signature with which `class` will call it.
fn check_against_llvm(
    entry: &Entry,
    class: &str,
    intrinsics: &BTreeMap<String, Intrinsic>,
) -> Result<()> {
    let is_vector = entry.builtin.starts_with("V6_");
    let lengths = [(64, ""), (128, "_128B")];
    for (bytes, suffix) in &lengths[..if is_vector { 2 } else { 1 }] {
        let name = format!("{}{suffix}", entry.builtin);
        let intrinsic = intrinsics
            .get(&name)
            .with_context(|| format!("LLVM has no int_hexagon_{name}"))?;
        let llvm_type = |c_type: &str| match c_type {
            "Byte" | "Word32" | "UWord32" => "i32".to_owned(),
            "Word64" | "UWord64" => "i64".to_owned(),
            "Float32" => "float".to_owned(),
            "Float64" => "double".to_owned(),
            "HVX_Vector" => format!("v{}i32", bytes / 4),
            "HVX_VectorPair" => format!("v{}i32", bytes / 2),
            "HVX_VectorPred" | "HVX_VectorPred*" => format!("v{bytes}i1"),
            _ => "ptr".to_owned(),
        };
        let result = (entry.result != "void").then_some(entry.result.as_str());
        let updated = match class {
            "Carry" => Some("HVX_VectorPred"),
            "Circular" => Some("void*"),
            _ => None,
        };
        let expected = Signature {
            results: result.into_iter().chain(updated).map(llvm_type).collect(),
            parameters: (entry.parameters.iter())
                .map(|parameter| llvm_type(&parameter.c_type))
                .collect(),
        };
        ensure!(
            intrinsic.signature == expected,
            "the header has {expected:?}, but LLVM has {:?}",
            intrinsic.signature
        );
        for &position in &intrinsic.immediates {
            let parameter = &entry.parameters[position].name;
            ensure!(
                parameter.starts_with('I'),
                "LLVM needs a constant for {parameter}"
            );
        }
    }
    Ok(())
}
