//! Each case's function, in C and in Rust.

use std::fmt::Write;

use intrinsics_differential::Case as _;

use crate::case::MEMORY_SIZE;
use crate::{Case, Intrinsic, Kind};

/// Which of its names a C program calls an intrinsic by.
#[derive(Clone, Copy, Debug, Default)]
pub struct Spelling {
    /// The polymorphic one, where there is one.
    pub is_polymorphic: bool,
    /// With `__arm_`. The program then asks for no other.
    pub has_prefix: bool,
}

impl Spelling {
    fn of(self, intrinsic: &Intrinsic) -> String {
        let shared = intrinsic
            .polymorphic
            .as_ref()
            .filter(|_| self.is_polymorphic);
        let prefix = if self.has_prefix { "__arm_" } else { "" };
        format!("{prefix}{}", shared.unwrap_or(&intrinsic.name))
    }
}

const C_PROLOGUE: &str = r#"#include <arm_mve.h>
#define AT(type, place) (*(type *)(frame + place))
#ifdef __cplusplus
#define CASE extern "C" void
#else
#define CASE void
#endif
#ifdef __arm__
#define intrinsics_mve_expose(start, size) (uint32_t)(start)
#endif
"#;

/// A C file with a function `void SYMBOL(void *frame)` for each case.
pub fn c_source(cases: &[Case], spelling: Spelling) -> String {
    let choice = match spelling.has_prefix {
        true => "#define __ARM_MVE_PRESERVE_USER_NAMESPACE\n",
        false => "",
    };
    let functions = cases.iter().map(|it| c_function(it, spelling));
    format!("{choice}{C_PROLOGUE}{}", String::from_iter(functions))
}

/// Rust items: an `unsafe extern "C" fn SYMBOL(frame: *mut u8)` for each case.
pub fn rust_source(cases: &[Case]) -> String {
    let prologue = "use intrinsics_mve::*;\n";
    cases
        .iter()
        .map(rust_function)
        .fold(prologue.to_owned(), |all, it| all + &it)
}

/// A call in C, given the text of the immediate and of each other operand.
pub fn c_call(
    intrinsic: &Intrinsic,
    spelling: Spelling,
    immediate: i64,
    operand: impl Fn(usize, &Kind) -> String,
) -> String {
    let arguments = intrinsic
        .operands
        .iter()
        .enumerate()
        .map(|(index, kind)| match kind {
            Kind::Immediate(_) => immediate.to_string(),
            _ => operand(index, kind),
        });
    format!(
        "{}({})",
        spelling.of(intrinsic),
        Vec::from_iter(arguments).join(", ")
    )
}

/// The oracle where clang crashes, on a predicated shift by the whole lane: the instruction itself.
fn c_assembly(case: &Case, operand: impl Fn(usize) -> String) -> Option<String> {
    let Intrinsic { name, result, .. } = &case.intrinsic;
    let (form, suffix) = name.strip_prefix("vshrq_")?.split_once("_n_")?;
    let shift = case.immediate.filter(|it| it.to_string() == suffix[1..])?;
    let (a, p) = if form == "m" { (1, 3) } else { (0, 2) };
    let (ty, ..) = result.as_ref()?.in_frame()?;
    Some(format!(
        "({{ {ty} d = {}; __asm__(\"vmsr p0, %2; vpst; vshrt.{suffix} %q0, %q1, #{shift}\" \
         : \"+w\"(d) : \"w\"({}), \"r\"({})); d; }})",
        operand(0),
        operand(a),
        operand(p),
    ))
}

/// The places of the words that hold addresses during the call.
fn address_words(case: &Case) -> Vec<usize> {
    let fields = case.fields();
    let lanes = fields
        .iter()
        .find(|it| it.name == "a0")
        .zip(case.address_lanes());
    lanes.map_or(Vec::new(), |(it, size)| {
        it.place.clone().step_by(size).collect()
    })
}

fn c_function(case: &Case, spelling: Spelling) -> String {
    let fields = case.fields();
    let at = |name: &str| {
        let field = fields.iter().find(|it| it.name == name)?;
        Some(format!(
            "AT({}, {})",
            field.kind.in_frame()?.0,
            field.place.start
        ))
    };
    let operand = |index| at(&format!("a{index}")).unwrap_or_default();
    let immediate = case.immediate.unwrap_or(0);
    let call = c_call(
        &case.intrinsic,
        spelling,
        immediate,
        |index, kind| match kind {
            Kind::Address(element, _) => {
                format!("({}_t *)(frame + {})", element.stem(), operand(index))
            }
            Kind::Updated(_) => format!("&{}", operand(index)),
            _ => operand(index),
        },
    );
    let call = match c_assembly(case, operand) {
        Some(assembly) => format!("\n#ifdef __arm__\n{assembly}\n#else\n{call}\n#endif\n"),
        None => call,
    };
    let keep = at("result").map(|it| it + " = ").unwrap_or_default();
    let [before, after] = ['+', '-'].map(|sign| {
        let start = format!("intrinsics_mve_expose(frame, {MEMORY_SIZE})");
        let moved = |place| format!("AT(uint32_t, {place}) {sign}= {start}; ");
        String::from_iter(address_words(case).into_iter().map(moved))
    });
    let symbol = case.symbol();
    format!(
        "CASE {symbol}(void *all) {{ char *frame = (char *)all; {before}{keep}{call}; {after}}}\n"
    )
}

fn rust_function(case: &Case) -> String {
    let (mut body, mut arguments, mut keep) = (String::new(), Vec::new(), String::new());
    let [before, after] = ["add", "sub"].map(|way| {
        let word = |place| format!("(*frame.add({place}).cast::<u32>())");
        let start = format!("expose(frame, {MEMORY_SIZE})");
        let moved = |place| format!("{0} = {0}.wrapping_{way}({start}); ", word(place));
        String::from_iter(address_words(case).into_iter().map(moved))
    });
    for field in case.fields() {
        let (Some((_, held, _)), Some(ty)) = (field.kind.in_frame(), field.kind.rust()) else {
            continue;
        };
        let at = format!("*frame.add({}).cast::<{held}>()", field.place.start);
        if field.name == "result" {
            keep = at + " = ";
            continue;
        }
        let value = match field.kind {
            Kind::Address(..) => format!("frame.add({at} as usize).cast()"),
            Kind::Updated(_) => format!("&mut {at}"),
            _ => at,
        };
        _ = write!(body, "let {}: {ty} = {value}; ", field.name);
        arguments.push(field.name);
    }
    let call = match &case.operator {
        Some((_, expression)) => expression.clone(),
        None => format!("{case}({})", arguments.join(", ")),
    };
    format!(
        "#[unsafe(no_mangle)] pub unsafe extern \"C\" fn {}(frame: *mut u8) {{ \
         unsafe {{ {before}{body}{keep}{call}; {after}}} }}\n",
        case.symbol()
    )
}
