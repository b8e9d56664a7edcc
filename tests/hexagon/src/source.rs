//! Each case's function, in C and in Rust.

use std::fmt::Write;

use crate::{Case, Field, Kind, MEMORY_SIZE, Operand};

/// Whose header a C file includes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Header {
    /// `hexagon_protos.h` and those that it includes.
    Clang,
    /// `intrinsics_hexagon.h`.
    Ours,
}

impl Header {
    /// The lines that declare the intrinsics and their types.
    pub fn include(self) -> &'static str {
        match self {
            // `hexagon_types.h` has HVX's types only from v65 on.
            Self::Clang => {
                "#include <hexagon_protos.h>\n\
                 #ifdef __HVX__\n\
                 typedef long HVX_Vector __attribute__((vector_size(__HVX_LENGTH__), aligned(__HVX_LENGTH__)));\n\
                 typedef long HVX_VectorPair __attribute__((vector_size(2 * __HVX_LENGTH__), aligned(2 * __HVX_LENGTH__)));\n\
                 typedef HVX_Vector HVX_VectorPred;\n\
                 #endif\n"
            }
            Self::Ours => "#include \"intrinsics_hexagon.h\"\n",
        }
    }
}

/// A C or C++ file with a function `void SYMBOL(void *frame)` for each case.
pub fn c_source(cases: &[Case], header: Header) -> String {
    let functions: String = cases.iter().map(|case| c_function(case, header)).collect();
    format!("{}{functions}", header.include())
}

/// Rust items: an `unsafe extern "C" fn SYMBOL(frame: *mut u8)` for each case, for any architecture.
///
/// The frame must be aligned to [`FRAME_ALIGNMENT`](crate::FRAME_ALIGNMENT).
pub fn rust_source(cases: &[Case]) -> String {
    cases.iter().map(rust_function).collect()
}

/// The type that a reference refers to, or the type itself.
fn referent(operand: &Operand) -> &str {
    operand.rust.trim_start_matches("&mut ")
}

fn c_integer(rust: &str) -> String {
    let sign = if rust.starts_with('u') { "u" } else { "" };
    format!("{sign}int{}_t", &rust[1..])
}

/// The oracle where clang has none: the instruction itself, as the assembler encodes it.
fn c_assembly(case: &Case) -> String {
    if case.intrinsic.name == "Q6_p_cmp_geu_RI" {
        // The assembler extends no alias.
        return format!("Q6_p_not_cmp_gtu_RR({}u, f->rs)", case.immediates[0]);
    }
    let mut text = case.intrinsic.syntax.clone();
    let (mut start, mut inputs, mut immediates) = ("0", Vec::new(), case.immediates.iter());
    for Operand { name, kind, .. } in &case.intrinsic.operands {
        if let Kind::Immediate(..) = kind {
            // `iu5_2` is `#U5`.
            let field = name.replacen('i', "#", 1);
            let field = field
                .strip_suffix("_2")
                .map_or(field.clone(), str::to_uppercase);
            let value = immediates.next().expect("each has a value");
            let hashes = if *value > i32::MAX.into() { "##" } else { "#" };
            text = text.replace(&field, &format!("{hashes}{value}"));
        } else if name == "rx" {
            start = "f->rx";
        } else {
            text = text.replace(&format!("R{}32", &name[1..]), &format!("%[{name}]"));
            inputs.push(format!("[{name}] \"r\"(f->{name})"));
        }
    }
    if text.starts_with("Pd4") {
        text = text.replace("Pd4", "p0") + "\\n%0=p0";
    }
    let (text, inputs) = (
        text.replace("Rd32", "%0").replace("Rx32", "%0"),
        inputs.join(", "),
    );
    format!("({{ int r = {start}; __asm__(\"{text}\" : \"+r\"(r) : {inputs} : \"p0\"); r; }})")
}

fn c_function(case: &Case, header: Header) -> String {
    let mut members = String::new();
    if case.has_memory() {
        _ = write!(members, "char memory[{MEMORY_SIZE}]; ");
    }
    for Field { operand, .. } in case.fields() {
        let c_type = match operand.kind {
            Kind::Carry => "HVX_VectorPred",
            Kind::Address | Kind::Cursor => "uint32_t",
            Kind::Destination(_) => &c_integer(referent(operand)),
            _ => &operand.c,
        };
        _ = write!(members, "{c_type} {}; ", operand.name);
    }

    // These macros take variables, where the others take their addresses.
    let address_of = if case.intrinsic.name.contains("_update_") {
        ""
    } else {
        "&"
    };
    let (mut before, mut after) = (String::new(), String::new());
    let mut immediates = case.immediates.iter();
    let mut arguments = Vec::new();
    for operand @ Operand { name, kind, c, .. } in &case.intrinsic.operands {
        arguments.push(match kind {
            Kind::Immediate(..) => immediates.next().expect("each has a value").to_string(),
            Kind::Carry => format!("&f->{name}"),
            Kind::Address => format!("({c})(f->memory + f->{name})"),
            Kind::Cursor => {
                let element = c_integer(referent(operand).rsplit(' ').next().unwrap_or_default());
                before = format!("{element} *cursor = ({element} *)(f->memory + f->{name}); ");
                after = format!(" f->{name} = (char *)cursor - f->memory;");
                format!("{address_of}cursor")
            }
            _ => format!("f->{name}"),
        });
    }
    let call = if header == Header::Clang && case.crashes_clang() {
        c_assembly(case)
    } else {
        format!("{}({})", case.intrinsic.name, arguments.join(", "))
    };
    let symbol = case.symbol();
    let keep = if case.intrinsic.result.is_some() {
        "f->result = "
    } else {
        ""
    };
    format!(
        "void {symbol}(void *frame) {{ struct F {{ {members}}} *f = (struct F *)frame; \
         {before}{keep}{call};{after} }}\n"
    )
}

fn rust_function(case: &Case) -> String {
    let module = format!("intrinsics_hexagon::{}::", case.intrinsic.module());
    let qualified = |rust: &str| rust.replace("Hvx", &format!("{module}Hvx"));
    let mut fields = String::new();
    if case.has_memory() {
        _ = write!(fields, "memory: [u8; {MEMORY_SIZE}], ");
    }
    for Field { operand, .. } in case.fields() {
        let rust = match operand.kind {
            Kind::Address | Kind::Cursor => "u32",
            _ => referent(operand),
        };
        _ = write!(fields, "{}: {}, ", operand.name, qualified(rust));
    }

    let (mut before, mut after) = (String::new(), String::new());
    let mut arguments = Vec::new();
    for operand @ Operand { name, kind, .. } in &case.intrinsic.operands {
        let pointer = || {
            let rust = qualified(referent(operand));
            format!("(frame as usize).wrapping_add((*f).{name} as usize) as {rust}")
        };
        arguments.push(match kind {
            Kind::Immediate(..) => continue,
            Kind::Carry | Kind::Destination(_) => format!("&mut (*f).{name}"),
            Kind::Address => pointer(),
            Kind::Cursor => {
                before = format!("let mut cursor = {}; ", pointer());
                after = format!(
                    " (*f).{name} = (cursor as usize).wrapping_sub(frame as usize) as u32;"
                );
                "&mut cursor".to_owned()
            }
            _ => format!("(*f).{name}"),
        });
    }
    let (symbol, arguments) = (case.symbol(), arguments.join(", "));
    let keep = if case.intrinsic.result.is_some() {
        "(*f).result = "
    } else {
        ""
    };
    format!(
        "#[unsafe(no_mangle)] pub unsafe extern \"C\" fn {symbol}(frame: *mut u8) {{ \
         #[repr(C)] struct F {{ {fields}}} let f = frame as *mut F; \
         unsafe {{ {before}{keep}intrinsics_hexagon::{case}({arguments});{after} }} }}\n"
    )
}
