//! The C of a program.

use askama::Template;

use super::check::{self, IN_SOFTWARE_MODE, Subject};
use super::interface::Interface;
use super::plans::{self, Room};
use super::random::Random;
use super::{Check, Inputs, Program, Setting, variants};
use crate::File;
use crate::emit::Result;
use crate::emit::c::{Definition, definition, semantics};
use crate::file::MARK;
use crate::model::{InstructionSet, Intrinsic, Language, Layout, Type};
use crate::text::{c_comment, c_string};

/// With its number, the name that compilers give to the file that holds a check.
pub(super) const CHECK_FILE: &str = "intrinsics-gen-check-";
/// What the program says of a check that is omitted.
pub(super) const UNBUILT: &str = "it does not build";
pub(super) const HIDDEN_AND_UNBUILT: &str =
    "an earlier lowering takes precedence, and this one does not build";

/// It starts with the bits of the first check's number, the lowest first.
const RESUMPTION: &str = "0000000000000000 is where the test resumes";
const RESUMPTION_BITS: usize = 16;

#[derive(Template)]
#[template(path = "verify/verify.h")]
struct Shared {
    mark: &'static str,
    room: Room,
}

#[derive(Template)]
#[template(path = "verify/verify.c")]
struct Driver<'a> {
    mark: &'static str,
    has_system: bool,
    is_watched: bool,
    inputs: u32,
    first: usize,
    fingerprint: &'a str,
    resumption: &'static str,
    resumption_bits: usize,
}

#[derive(Template)]
#[template(path = "verify/checks.c")]
struct Checks<'a> {
    mark: &'static str,
    header: &'a str,
    is_watched: bool,
    check_file: &'static str,
    checks: Vec<Entry>,
}

struct Entry {
    comment: String,
    title: String,
    /// Each `#if` condition under which it does not run, with the reason as a string.
    obstacles: Vec<(String, String)>,
    code: Option<Code>,
}

struct Code {
    /// The name that each operand's type gets, and its spelling.
    types: Vec<(String, String)>,
    result: Option<String>,
    members: Vec<String>,
    semantics: String,
    /// A macro for a lowering that the header might not choose.
    alone: Option<Definition>,
    /// One for each variant, or none if Rust makes the calls.
    calls: Vec<String>,
}

/// The files, and their fingerprint.
pub(super) fn files(
    set: &InstructionSet,
    header: &File,
    program: &Program,
    inputs: Inputs,
) -> Result<(Vec<File>, String)> {
    let header_name = header.path.rsplit('/').next().unwrap_or_default();
    let is_watched = program.setting != Setting::Standalone;
    let entry = |(number, check)| entry(set, program, number, check, inputs.seed);
    let checks = Checks {
        mark: MARK,
        header: header_name,
        is_watched,
        check_file: CHECK_FILE,
        checks: program.checks.iter().enumerate().map(entry).collect(),
    };
    let shared = Shared {
        mark: MARK,
        room: Room::of(set, program),
    };
    let mut files = vec![
        File::new("checks.c", checks.render()? + "\n"),
        File::new("plans.h", plans::text(set, program, inputs.seed)? + "\n"),
        File::new("verify.h", shared.render()? + "\n"),
        File::new(header_name, header.text.clone()),
    ];
    let hash = |hash, file: &File| Random::new(hash, &file.text).next();
    let fingerprint = format!("{:016x}", files.iter().fold(inputs.count.into(), hash));
    let driver = Driver {
        mark: MARK,
        has_system: program.setting == Setting::WatchedOnSystem,
        is_watched,
        inputs: inputs.count,
        first: program.first,
        fingerprint: &fingerprint,
        resumption: RESUMPTION,
        resumption_bits: RESUMPTION_BITS,
    };
    files.push(File::new("verify.c", driver.render()? + "\n"));
    Ok((files, fingerprint))
}

/// A copy of an executable that starts at the check `first`, if its format lets that be set.
pub fn resume_at(image: &[u8], first: usize) -> Option<Vec<u8>> {
    let start = (image.windows(RESUMPTION.len())).position(|it| it == RESUMPTION.as_bytes())?;
    let mut image = image.to_vec();
    for bit in 0..RESUMPTION_BITS {
        image[start + bit] |= (first >> bit & 1) as u8;
    }
    Some(image)
}

fn entry(
    set: &InstructionSet,
    program: &Program,
    number: usize,
    check: &Check,
    seed: u64,
) -> Entry {
    let always = |reason: &str| ("1".to_owned(), reason.to_owned());
    let (mut obstacles, mut code) = (Vec::from_iter(check.obstacle().map(always)), None);
    if let (Some(subject), None) = (&check.subject, check.obstacle()) {
        obstacles = obstacles_in_build(set, check, subject);
        if program.omitted.contains(&number) {
            let hidden = |condition: &String| (condition.clone(), HIDDEN_AND_UNBUILT.to_owned());
            obstacles.extend(
                subject
                    .hidden_if
                    .iter()
                    .map(hidden)
                    .chain([always(UNBUILT)]),
            );
        } else {
            code = self::code(set, check.site.intrinsic(set), subject, number, seed);
        }
    }
    Entry {
        comment: c_comment(&check.title()),
        title: c_string(&check.title()),
        obstacles: Vec::from_iter(
            obstacles
                .into_iter()
                .map(|(condition, it)| (condition, c_string(&it))),
        ),
        code,
    }
}

/// What only the C compiler can tell.
fn obstacles_in_build(
    set: &InstructionSet,
    check: &Check,
    subject: &Subject,
) -> Vec<(String, String)> {
    let intrinsic = check.site.intrinsic(set);
    let unless = |condition: &str, reason| {
        (!condition.is_empty()).then(|| (format!("!({condition})"), reason))
    };
    let in_header = check.site.module(set).c_if.as_deref().unwrap_or_default();
    let outside = format!(
        "the header has its module only if `{}`",
        check::one_line(in_header)
    );
    let mut obstacles = Vec::from_iter(unless(in_header, outside));
    if subject.language == Language::C {
        let lowering = &intrinsic.lowerings.c[subject.lowering];
        obstacles.extend(unless(
            &lowering.condition.text,
            check::not_in_force(lowering),
        ));
        let model = check::model_lowering(&intrinsic.lowerings.c);
        obstacles.extend(model.map(|it| (it.condition.text.clone(), IN_SOFTWARE_MODE.to_owned())));
        let requirements = intrinsic.requires.iter();
        obstacles.extend(requirements.filter_map(|it| unless(it.c_if.as_ref()?, check::unmet(it))));
    }
    obstacles
}

fn spelling(ty: &Type) -> String {
    ty.spelling.c.text.clone()
}

fn code(
    set: &InstructionSet,
    intrinsic: &Intrinsic,
    subject: &Subject,
    number: usize,
    seed: u64,
) -> Option<Code> {
    let interface = Interface::of(intrinsic, u64::BITS).ok()?;
    let (signature, own_macro) = (&intrinsic.signature, intrinsic.macros.first()?);
    let (mut types, mut values) = (Vec::new(), Vec::new());
    for (index, ((_, ty), input)) in signature.values().zip(interface.arguments()).enumerate() {
        let name = format!("ig1v_type_{number}_{index}");
        // C may have a number where Rust has a pointer.
        values.push(match input.layout {
            Layout::Pointer(_) => format!("({})IG1V_GET(uintptr_t, {index})", spelling(ty)),
            _ => format!("IG1V_GET({name}, {index})"),
        });
        types.push((name, spelling(ty)));
    }
    let arguments = |immediates: Vec<String>| {
        let (mut values, mut immediates) = (values.iter().cloned(), immediates.into_iter());
        Vec::from_iter(
            signature
                .operands
                .iter()
                .filter_map(|it| match it.immediate() {
                    Some(_) => immediates.next(),
                    None => values.next(),
                }),
        )
    };
    let at_run_time = (signature.immediates().enumerate())
        .map(|(index, (_, it))| format!("({})ig1v_immediates[{index}]", it.values.c_type()));

    let (mut alone, mut calls) = (None, Vec::new());
    if subject.language == Language::C {
        let mut callee = own_macro.name.clone();
        if !subject.hidden_if.is_empty() {
            callee = format!("ig1v_lowering_{number}");
            alone = Some(definition(
                set,
                intrinsic,
                own_macro,
                &intrinsic.lowerings.c[subject.lowering],
            ));
        }
        calls.extend(variants::of(intrinsic, seed).iter().map(|variant| {
            let constants = variant
                .iter()
                .map(|it| it.in_c(|value| value.to_string()))
                .collect();
            let pointers = signature
                .out_pointers()
                .map(|(name, _)| format!("&ig1v_given.{name}"));
            let call = format!(
                "{callee}({})",
                Vec::from_iter(pointers.chain(arguments(constants))).join(", ")
            );
            match signature.result.is_void() || signature.result.has_out_pointers {
                true => call,
                false => format!("ig1v_given = {call}"),
            }
        }));
    }
    Some(Code {
        types,
        result: (!signature.result.is_void()).then(|| spelling(&signature.result)),
        members: interface.outputs.iter().map(|it| it.c_members()).collect(),
        semantics: semantics::call(
            intrinsic,
            &own_macro.name,
            &arguments(at_run_time.collect()),
        ),
        alone,
        calls,
    })
}
