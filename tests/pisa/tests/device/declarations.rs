//! The intrinsics that are proposed for LLVM, with the types and immediates that its PISA back end
//! lowers.

use intrinsics_harness::{Context, Result, ensure};

use crate::ir::Operand;

const FLOAT: &str = "half bfloat float double";
const SHORT: &str = "half bfloat float";
const WIDE: &str = "float double";
const INTEGER: &str = "i8 i16 i32 i64";

/// Names, the result and parameters, and the legal types of `T` and then of `U`.
///
/// `#` marks an immediate. Those in `UNLOWERED` are left out.
const DECLARATIONS: &[(&str, &str, &[&str])] = &[
    ("local.id.x local.id.y local.id.z", "i32", &[]),
    ("local.size.x local.size.y local.size.z", "i32", &[]),
    (
        "enqueued.local.size.x enqueued.local.size.y enqueued.local.size.z",
        "i32",
        &[],
    ),
    ("group.id.x group.id.y group.id.z", "i32", &[]),
    ("group.count.x group.count.y group.count.z", "i32", &[]),
    ("global.size.x global.size.y global.size.z", "i64", &[]),
    (
        "global.offset.x global.offset.y global.offset.z",
        "i64",
        &[],
    ),
    ("lane.id subgroup.size work.dim activemask", "i32", &[]),
    (
        "dp4a.ss dp4a.su dp4a.us dp4a.uu",
        "i32 i32 i32 i32 #flag",
        &[],
    ),
    ("smad", "T T T T", &["i16 i32 i64"]),
    ("fabs frsqrt", "T T", &[FLOAT]),
    ("frcp", "T T", &[SHORT]),
    ("frc", "float float", &[]),
    ("fmin.sat fmax.sat", "T T T #flag", &[FLOAT]),
    ("fadd fsub fmul", "T T T #round #flag", &[FLOAT]),
    ("fma", "T T T T #round #flag", &[FLOAT]),
    ("fdiv.rnd", "T T T #round", &[WIDE]),
    ("fsqrt.rnd", "T T #round", &[WIDE]),
    ("frnd.rnd", "T T #round", &[FLOAT]),
    (
        "sin.rnd cos.rnd tanh.rnd exp2.rnd log2.rnd exp.rnd log.rnd log10.rnd",
        "T T #nearest",
        &[SHORT],
    ),
    ("bfi", "i32 i32 i32 i32 i32", &[]),
    ("ubfe sbfe", "i32 i32 i32 i32", &[]),
    ("bfn", "T #table T T T", &[INTEGER]),
    ("fptosi.rnd fptoui.rnd", "T U #round", &[INTEGER, FLOAT]),
    ("sitofp uitofp", "T U #round #flag", &[FLOAT, INTEGER]),
    ("ftrunc", "T U #round #flag", &[SHORT, WIDE]),
    ("isaddr.private isaddr.shared isaddr.global", "i32 p0", &[]),
    ("shfl", "i32 #shuffle i32 i32 i32 i32 #flag", &[]),
    ("ired", "T #ired T i32 T", &["i16 i32"]),
    ("fred", "T #fred T i32 T #flag", &[SHORT]),
    ("redfirstidx", "i32 i32", &[]),
    ("cas.fatom", "T U T T #order", &[SHORT, "p0 p1 p3"]),
    ("workgroup.barrier", "void", &[]),
];

/// Two take metadata, the back end has no lowering for one, and it aborts on one without a
/// fast-math flag.
pub const UNLOWERED: [&str; 4] = ["fptosi.md", "fptoui.md", "frcp.rnd", "pow.rnd"];

pub fn names() -> impl Iterator<Item = &'static str> {
    DECLARATIONS.iter().flat_map(|(names, ..)| names.split(' '))
}

/// A type as an overloaded name spells it.
fn mangled(ty: &str) -> &str {
    match ty {
        "half" => "f16",
        "bfloat" => "bf16",
        "float" => "f32",
        "double" => "f64",
        other => other,
    }
}

fn is_legal(kind: &str, argument: &Operand) -> bool {
    if kind == "flag" {
        return argument.ty == "i1" && ["true", "false"].contains(&argument.value.as_str());
    }
    let is_in_range = |value: u8| match kind {
        "round" => value <= 4,
        "nearest" => value == 1,
        "table" => value != 0 && value != 255,
        "shuffle" => value <= 3,
        "ired" => value <= 8,
        "fred" => value <= 2,
        _ => [2, 4, 5, 6].contains(&value),
    };
    argument.ty == "i8"
        && argument
            .value
            .parse()
            .map(i8::cast_unsigned)
            .is_ok_and(is_in_range)
}

/// Checks a call of `llvm.pisa.<name>`, and returns the declaration's name.
pub fn check(name: &str, result: &str, arguments: &[Operand]) -> Result<&'static str> {
    let all = DECLARATIONS
        .iter()
        .flat_map(|it| it.0.split(' ').map(move |stem| (stem, it.1, it.2)));
    let is_stem = |stem: &str| {
        name.strip_prefix(stem)
            .is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
    };
    let found = all.filter(|it| is_stem(it.0)).max_by_key(|it| it.0.len());
    let (stem, signature, overloads) =
        found.with_context(|| format!("`{name}` is not declared"))?;

    let wanted: Vec<_> = signature.split(' ').collect();
    let got: Vec<_> = [result]
        .into_iter()
        .chain(arguments.iter().map(|it| it.ty.as_str()))
        .collect();
    ensure!(
        wanted.len() == got.len(),
        "`{name}` has the types {got:?}, not {wanted:?}"
    );
    let chosen = |letter: &str| wanted.iter().position(|&it| it == letter).map(|at| got[at]);

    let mut full_name = stem.to_owned();
    for (letter, legal) in ["T", "U"].into_iter().zip(overloads) {
        let ty = chosen(letter).context("an overload is unused")?;
        ensure!(
            legal.split(' ').any(|it| it == ty),
            "`{stem}` is not lowered for {ty}"
        );
        full_name += &format!(".{}", mangled(ty));
    }
    ensure!(name == full_name, "`{name}` should be called `{full_name}`");

    for (at, &want) in wanted.iter().enumerate() {
        let is_right = match (want.strip_prefix('#'), want) {
            (Some(kind), _) => is_legal(kind, &arguments[at - 1]),
            (_, "T" | "U") => chosen(want) == Some(got[at]),
            _ => want == got[at],
        };
        ensure!(
            is_right,
            "item {at} of `{name}` is not {want}: {result} {arguments:?}"
        );
    }
    Ok(stem)
}

pub fn refuses_wrong_calls() -> Result<()> {
    let call = |name, result, arguments: &str| {
        check(
            name,
            result,
            &arguments
                .split(", ")
                .map(Operand::parse)
                .collect::<Vec<_>>(),
        )
    };
    call("fadd.f32", "float", "float %a, float %b, i8 4, i1 true")?;
    let wrong = [
        ("fplus.f32", "float", "float %a, float %b, i8 4, i1 true"),
        ("fadd.f64", "float", "float %a, float %b, i8 4, i1 true"),
        ("fadd.bf16", "i16", "i16 %a, i16 %b, i8 4, i1 true"),
        ("fadd.f32", "float", "float %a, half %b, i8 4, i1 true"),
        ("fadd.f32", "float", "float %a, float %b, i8 5, i1 true"),
        ("fadd.f32", "float", "float %a, float %b, i32 4, i1 true"),
        ("fadd.f32", "float", "float %a, float %b, i8 %c, i1 true"),
        ("fadd.f32", "float", "float %a, float %b, i8 4"),
        ("sin.rnd.f32", "float", "float %a, i8 2"),
        ("sitofp.i32.f32", "float", "i32 %a, i8 1, i1 false"),
    ];
    for (name, result, arguments) in wrong {
        ensure!(
            call(name, result, arguments).is_err(),
            "{name}({arguments}) passes"
        );
    }
    Ok(())
}
