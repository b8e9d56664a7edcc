//! What an example passes to an intrinsic and takes from it.

use super::view::{Notation, View, stated_lane};
use crate::model::{
    Immediate, Intrinsic, Lane, Language, Layout, Operand, PointerLayout, Shape, Type, Variant,
};
use crate::semantics::Function;
use crate::semantics::lanes::{self, Reading};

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
    /// The semantics depend on the width of `usize`.
    pub(super) has_word: bool,
    pub(super) arguments: Vec<Argument<'a>>,
    /// The parts of the result, each with its name.
    pub(super) results: Vec<(String, View)>,
}

impl<'a> Shapes<'a> {
    /// `None` without semantics, or if they take something that has no view.
    pub fn of(intrinsic: &'a Intrinsic) -> Option<Self> {
        let (semantics, signature) = (intrinsic.semantics.as_ref()?, &intrinsic.signature);
        let mut variants = semantics.variants.iter();
        let Variant { word, function } = variants.find(|it| it.word.is_none_or(|it| it == WORD))?;
        let readings = lanes::of_parameters(function);
        // Bytes that are only moved look best in the lanes that the others have.
        let read = readings.iter().flatten().filter(|it| !it.is_mask);
        let types = signature
            .values()
            .map(|it| it.1)
            .chain([&*signature.result]);
        let stated = types.filter_map(|it| stated_lane(it.shape.rust));
        let usual = (stated.chain(lanes::of_result(function, &[])))
            .chain(read.map(|it| it.lane))
            .chain(semantics.mentions.lanes.iter().copied())
            .find(|it| it.bits() >= 8);

        let operands = signature.operands.iter().zip(&semantics.operands);
        let arguments = operands.zip(readings.iter().copied());
        let arguments =
            arguments.map(|((it, layout), reading)| argument(it, layout, reading, usual));
        let mut this = Self {
            function,
            has_word: word.is_some(),
            arguments: arguments.collect::<Option<_>>()?,
            results: Vec::new(),
        };
        this.add_results(&signature.result, &semantics.result, Vec::new(), usual);
        Some(this)
    }

    fn add_results(&mut self, ty: &Type, layout: &Layout, path: Vec<usize>, usual: Option<Lane>) {
        if let Layout::Tuple(members) = layout {
            for (index, (ty, (_, layout))) in ty.parts().iter().zip(members).enumerate() {
                self.add_results(ty, layout, [&path[..], &[index]].concat(), usual);
            }
            return;
        }
        let lane = stated_lane(ty.shape.rust).or_else(|| lanes::of_result(self.function, &path));
        let name = (path.iter()).fold("result".to_owned(), |name, it| format!("{name}.{it}"));
        let view = View::of(layout, lane.or(if_vector(layout, usual)), WORD);
        self.results.extend(view.map(|it| (name, it)));
    }

    /// The type of each number that goes in or out, with whether it is one of several lanes.
    pub fn lanes(&self) -> Vec<(String, bool)> {
        let passed = self.arguments.iter();
        let passed = passed.filter(|it| !matches!(it.kind, Kind::Immediate(_)));
        let views = passed
            .map(|it| &it.view)
            .chain(self.results.iter().map(|it| &it.1));
        let numbers = views.filter(|it| it.notation == Notation::Number);
        numbers.map(|it| (it.lane_name(), it.count() > 1)).collect()
    }
}

fn if_vector(layout: &Layout, lane: Option<Lane>) -> Option<Lane> {
    lane.filter(|_| matches!(layout, Layout::Vector { .. }))
}

fn argument<'a>(
    operand: &'a Operand,
    layout: &Layout,
    reading: Option<Reading>,
    usual: Option<Lane>,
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
    let lane = stated.or(reading.map(|it| it.lane));
    let mut view = View::of(layout, lane.or(if_vector(layout, usual)), WORD)?;
    if reading.is_some_and(|it| it.is_mask) && view.count() > 1 && view.notation == Notation::Number
    {
        view.notation = Notation::Mask;
    }
    let buffer = match layout {
        Layout::Pointer(pointer) => Some(buffer(pointer, Shape::pointee(spelling).1, usual)?),
        _ => None,
    };
    Some(Argument {
        operand,
        kind,
        view,
        buffer,
    })
}

/// `target` is the spelling of what it points to.
fn buffer(pointer: &PointerLayout, target: &str, usual: Option<Lane>) -> Option<View> {
    let unknown = Layout::Vector {
        bits: 8 * BUFFER_BYTES as u32,
    };
    let layout = pointer.target.as_deref().unwrap_or(&unknown);
    let lane = stated_lane(Shape::of(Language::Rust, target)).or(if_vector(layout, usual));
    Some(View {
        bytes: BUFFER_BYTES,
        is_integer: false,
        ..View::of(layout, lane, WORD)?
    })
}
