//! What an example passes to an intrinsic and takes from it.

use super::view::{Notation, View, stated_lane};
use crate::model::{Immediate, Intrinsic, Lane, Language, Layout, Operand, Shape, Type, Variant};
use crate::semantics::lanes::{self, Reading};
use crate::semantics::{Function, IntegerType};

/// An example touches no more than so many bytes after a pointer.
pub(super) const BUFFER_BYTES: usize = 512;

/// The width of `usize` in an example.
pub(super) const WORD: u32 = 64;

pub(super) struct Argument<'a> {
    pub operand: &'a Operand,
    pub kind: Kind<'a>,
    /// Of its value, or of what it refers to.
    pub view: View,
    /// If that is a pointer, the view of what lies there.
    pub buffer: Option<View>,
}

#[derive(Clone, Copy)]
pub(super) enum Kind<'a> {
    Immediate(&'a Immediate),
    Value,
    Reference { is_writable: bool },
}

pub(in crate::emit::guide) struct Shapes<'a> {
    pub(super) function: &'a Function,
    /// An operand or a result is as wide as `usize`.
    pub(super) has_word: bool,
    pub(super) arguments: Vec<Argument<'a>>,
    /// Of what lies at the addresses that its numbers are, if they can be any.
    pub(super) addressed: Option<View>,
    /// The parts of the result, each with its name.
    pub(super) results: Vec<(String, View)>,
}

impl<'a> Shapes<'a> {
    /// `None` without semantics, or if they take something that has no view.
    pub fn of(intrinsic: &'a Intrinsic) -> Option<Self> {
        let (semantics, signature) = (intrinsic.semantics.as_ref()?, &intrinsic.signature);
        let mut variants = semantics.variants.iter();
        let Variant { function, .. } = variants.find(|it| it.word.is_none_or(|it| it == WORD))?;
        let stated_for = |name: &str| {
            semantics
                .lanes
                .iter()
                .find(|it| it.0 == name)
                .map(|it| it.1)
        };
        let readings = signature
            .operands
            .iter()
            .zip(lanes::of_parameters(function));
        let readings = Vec::from_iter(readings.map(|(operand, reading)| {
            let is_mask = false;
            stated_for(&operand.name)
                .map(|lane| Reading { lane, is_mask })
                .or(reading)
        }));
        let built = |path: &[usize]| {
            let stated = stated_for("result").filter(|_| path.is_empty());
            stated.or_else(|| lanes::of_result(function, path))
        };
        let types = signature.values().map(|it| it.1);
        let types = types.chain([&*signature.result]);
        let stated = types.filter_map(lane_in_type).last();
        let read = readings.iter().flatten().filter(|it| !it.is_mask);
        let mut used = (built(&[]).into_iter())
            .chain(read.map(|it| it.lane))
            .chain(semantics.mentions.lanes.iter().copied());
        let usual = Usual {
            stated,
            used: used.find(|it| it.bits() >= 8),
        };

        let operands = signature.operands.iter().zip(&semantics.operands);
        let arguments = operands.zip(readings.iter().copied());
        let arguments =
            arguments.map(|((it, layout), reading)| argument(it, layout, reading, usual));
        let results = parts(&signature.result, &semantics.result, Vec::new()).into_iter();
        let results = results.filter_map(|(path, ty, layout)| {
            let lane = usual.lane(&ty.spelling.rust.text, layout, built(&path));
            let name = (path.iter()).fold("result".to_owned(), |name, it| format!("{name}.{it}"));
            Some((name, View::of(layout, lane, WORD)?))
        });
        let mut layouts = semantics.operands.iter().chain(semantics.result.parts());
        let addressed = buffer(
            None,
            "",
            Usual {
                used: None,
                ..usual
            },
        );
        Some(Self {
            function,
            has_word: layouts.any(|it| matches!(it, Layout::Word { .. })),
            arguments: arguments.collect::<Option<_>>()?,
            addressed: addressed.filter(|_| function.work().makes_pointers),
            results: results.collect(),
        })
    }

    pub fn takes_predicate(&self) -> bool {
        let mut notations = self.arguments.iter().map(|it| it.view.notation);
        notations.any(|it| matches!(it, Notation::Mask | Notation::Binary))
    }

    /// The types of the numbers that go in, and of those that come out. Each has whether it is one of several lanes.
    pub fn lanes(&self) -> [Vec<(String, bool)>; 2] {
        let passed = self.arguments.iter();
        let passed = passed.filter(|it| !matches!(it.kind, Kind::Immediate(_)));
        let name =
            |it: View| (it.notation == Notation::Number).then(|| (it.lane_name(), it.count() > 1));
        [
            passed.filter_map(|it| name(it.view)).collect(),
            self.results.iter().filter_map(|it| name(it.1)).collect(),
        ]
    }
}

/// What a value holds that is no tuple, each with the indices that lead to it from `path`.
fn parts<'a>(
    ty: &'a Type,
    layout: &'a Layout,
    path: Vec<usize>,
) -> Vec<(Vec<usize>, &'a Type, &'a Layout)> {
    let Layout::Tuple(members) = layout else {
        return vec![(path, ty, layout)];
    };
    let members = ty.parts().iter().zip(members).enumerate();
    let parts =
        members.flat_map(|(index, (ty, it))| parts(ty, &it.1, [&path[..], &[index]].concat()));
    parts.collect()
}

/// The lanes of the other operands and of the result, for a vector whose type shows none.
#[derive(Clone, Copy)]
struct Usual {
    /// By their types.
    stated: Option<Lane>,
    /// By the semantics.
    used: Option<Lane>,
}

impl Usual {
    /// The lanes of a value that is spelt so in Rust, and that the semantics see as `seen`.
    fn lane(self, spelling: &str, layout: &Layout, seen: Option<Lane>) -> Option<Lane> {
        let shape = Shape::of(Language::Rust, spelling);
        let moved_as = |it: &Lane| seen == Some(Lane::Integer(IntegerType::unsigned(it.bits())));
        match *layout {
            Layout::Vector { .. } => (stated_lane(shape))
                .or(self.stated.filter(moved_as))
                .or(seen.or(self.used).or(self.stated)),
            // An unsigned integer with a name of its own is a predicate, or some other set of bits.
            Layout::Integer(ty) if shape == Shape::Opaque && !ty.signed => {
                seen.or(Some(Lane::Bool))
            }
            _ => seen,
        }
    }
}

/// Of a vector, or of what a pointer points to.
fn lane_in_type(ty: &Type) -> Option<Lane> {
    let Some(Layout::Pointer(pointer)) = &ty.layout else {
        return stated_lane(ty.shape.rust);
    };
    match *pointer.target.as_deref()? {
        Layout::Integer(ty) => Some(Lane::Integer(ty)),
        Layout::Float(format) => Some(Lane::Float(format)),
        _ => None,
    }
}

fn argument<'a>(
    operand: &'a Operand,
    layout: &Layout,
    reading: Option<Reading>,
    usual: Usual,
) -> Option<Argument<'a>> {
    let spelling = operand.ty().map_or("", |it| &it.spelling.rust.text);
    let (kind, layout, spelling) = match (operand.immediate(), layout) {
        (Some(immediate), _) => (Kind::Immediate(immediate), layout, spelling),
        (_, Layout::Pointer(pointer)) if pointer.is_reference => {
            let is_writable = pointer.is_writable;
            let (target, spelling) = (pointer.target.as_deref()?, Shape::pointee(spelling).1);
            (Kind::Reference { is_writable }, target, spelling)
        }
        _ => (Kind::Value, layout, spelling),
    };
    let stated = stated_lane(Shape::of(Language::Rust, spelling));
    let reading = reading.filter(|_| stated.is_none() && operand.immediate().is_none());
    let lane = usual.lane(spelling, layout, reading.map(|it| it.lane));
    let mut view = View::of(layout, lane, WORD)?;
    if reading.is_some_and(|it| it.is_mask) && view.count() > 1 && view.notation == Notation::Number
    {
        view.notation = Notation::Mask;
    }
    let buffer = match layout {
        Layout::Pointer(pointer) => Some(buffer(
            pointer.target.as_deref(),
            Shape::pointee(spelling).1,
            usual,
        )?),
        _ => None,
    };
    Some(Argument {
        operand,
        kind,
        view,
        buffer,
    })
}

/// Of what a pointer points to, which has this layout and spelling.
fn buffer(target: Option<&Layout>, spelling: &str, usual: Usual) -> Option<View> {
    let unknown = Layout::Vector {
        bits: 8 * BUFFER_BYTES as u32,
    };
    let layout = target.unwrap_or(&unknown);
    let lane = usual.lane(spelling, layout, None);
    Some(View {
        bytes: BUFFER_BYTES,
        is_integer: false,
        ..View::of(layout, lane, WORD)?
    })
}
