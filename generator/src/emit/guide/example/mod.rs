//! A worked example: the semantics run on a few sets of operands, of which the most telling is shown.

mod inputs;
mod memory;
mod shapes;
mod view;

use std::collections::BTreeSet;
use std::fmt::Write;

use self::inputs::{Flavour, Recipe};
use self::memory::{FIRST_ADDRESS, Memory, Place};
pub(super) use self::shapes::Shapes;
use self::shapes::{Argument, Kind, WORD};
use self::view::{Notation, View};
use super::markup::Markup;
use crate::keywords::escaped;
use crate::model::{Intrinsic, Module, Values};
use crate::semantics::evaluate;

pub(super) struct Example {
    pub call: Markup,
    /// The width of `usize`, if it matters.
    pub word: Option<u32>,
    /// What goes in, and what comes out.
    pub sides: [(&'static str, Vec<Row>); 2],
    /// The rows line up by their bytes, in so many columns.
    pub columns: usize,
}

pub(super) struct Row {
    pub name: String,
    /// Such as "i16 × 8".
    pub ty: String,
    pub cells: Vec<String>,
    /// The columns of each cell.
    pub span: usize,
    /// In hexadecimal, from the lowest.
    pub bytes: String,
    /// Where it lies, if it is memory.
    pub address: Option<u64>,
    /// The cells have another form in hexadecimal.
    pub is_number: bool,
    /// An integer that has lanes, as one number.
    pub whole: Option<String>,
}

/// A row before it is printed.
struct Datum {
    name: String,
    view: View,
    bytes: Vec<u8>,
    address: Option<u64>,
    /// In place of its value.
    spelling: Option<String>,
}

struct Run {
    inputs: Vec<Datum>,
    outputs: Vec<Datum>,
    has_saturated: Option<bool>,
}

impl Example {
    /// `None` without semantics, or if they refuse every recipe.
    pub fn of(module: &Module, intrinsic: &Intrinsic) -> Option<Self> {
        let shapes = Shapes::of(intrinsic)?;
        let immediates = inputs::immediates(intrinsic)?;
        let count = shapes.arguments.iter().filter(|it| it.is_numbers()).count();
        let has_pointers = shapes.arguments.iter().any(|it| it.buffer.is_some());
        let places = match shapes.addressed {
            Some(_) => Some(Flavour::Addresses(FIRST_ADDRESS)),
            // A store's only numbers are what it stores.
            None if count == 1 && shapes.function.work().writes_raw => None,
            None => has_pointers.then_some(Flavour::Offsets),
        };
        let mut best: Option<(u32, Run)> = None;
        for recipe in inputs::recipes(count, places) {
            let Some(run) = Run::new(&shapes, &immediates, &recipe) else {
                continue;
            };
            let interest = run.interest();
            if best.as_ref().is_none_or(|it| it.0 < interest) {
                best = Some((interest, run));
            }
            if interest == FULL_INTEREST {
                break;
            }
        }
        let (
            _,
            Run {
                inputs, outputs, ..
            },
        ) = best?;
        let laned = || {
            let views = inputs.iter().chain(&outputs).map(|it| it.view);
            views.filter(|it| it.count() > 1)
        };
        let unit = laned().map(|it| it.lane_bytes()).min().unwrap_or(1);
        let columns = laned().map(|it| it.bytes / unit).max().unwrap_or(1);
        let rows = |data: &[Datum]| Vec::from_iter(data.iter().map(|it| it.row(unit, columns)));
        Some(Self {
            call: Markup::code(
                &call(module, intrinsic, &shapes, &inputs),
                &[&intrinsic.name],
            ),
            word: shapes.has_word.then_some(WORD),
            sides: [("in", rows(&inputs)), ("out", rows(&outputs))],
            columns,
        })
    }
}

/// In Rust. `inputs` starts with one for each argument.
fn call(module: &Module, intrinsic: &Intrinsic, shapes: &Shapes, inputs: &[Datum]) -> String {
    let (mut generics, mut values) = (Vec::new(), Vec::new());
    for (argument, input) in shapes.arguments.iter().zip(inputs) {
        let name = escaped(&input.name);
        match argument.kind {
            Kind::Immediate(_) => generics.extend(input.spelling.clone()),
            Kind::Value => values.push(name.to_string()),
            Kind::Reference { is_writable: true } => values.push(format!("&mut {name}")),
            Kind::Reference { .. } => values.push(format!("&{name}")),
        }
    }
    let generics = match module.immediates_trait {
        _ if generics.is_empty() => String::new(),
        Some(_) => "::<I>".to_owned(),
        None => format!("::<{}>", generics.join(", ")),
    };
    let call = format!(
        "{}{generics}({})",
        escaped(&intrinsic.name),
        values.join(", ")
    );
    match intrinsic.safety {
        Some(_) => format!("unsafe {{ {call} }}"),
        None => call,
    }
}

impl Argument<'_> {
    fn is_numbers(&self) -> bool {
        self.view.notation == Notation::Number && !matches!(self.kind, Kind::Immediate(_))
    }
}

const FULL_INTEREST: u32 = 100;

impl Run {
    fn new(shapes: &Shapes, immediates: &[i64], recipe: &Recipe) -> Option<Self> {
        let mut memory = Memory::default();
        let mut inputs = arguments(shapes, immediates, recipe, &mut memory);
        let passed = shapes.arguments.iter().zip(&inputs);
        let passed = Vec::from_iter(passed.map(|(argument, it)| match argument.kind {
            Kind::Reference { .. } => {
                let address = memory.add(it.name.clone(), it.view, it.bytes.clone(), true);
                address.to_le_bytes().to_vec()
            }
            _ => it.bytes.clone(),
        }));
        let outcome = evaluate::run(shapes.function, &passed, WORD, &mut memory)?;
        let results = shapes.results.iter().zip(outcome.results);
        let mut outputs = Vec::from_iter(results.map(|((name, view), mut bytes)| {
            bytes.truncate(view.bytes);
            Datum::new(name.clone(), *view, bytes)
        }));
        for place in &memory.places {
            let shows_through = place.written[..place.shown()].contains(&false);
            if !place.is_variable && (place.is_read || shows_through) {
                inputs.push(place.datum(&place.before));
            }
            if place.is_written() {
                outputs.push(place.datum(&place.after));
            }
        }
        Some(Self {
            inputs,
            outputs,
            has_saturated: outcome.has_saturated,
        })
    }

    /// How much a reader can learn from it, up to [`FULL_INTEREST`].
    fn interest(&self) -> u32 {
        /// So many different lanes are enough in a long vector.
        const ENOUGH: usize = 16;
        let of_output = |output: &Datum| {
            let mut inputs = self.inputs.iter();
            let is_copy = inputs.any(|it| it.bytes == output.bytes && it.address.is_none());
            let is_blank = [0, 0xff].map(|blank| output.bytes.iter().all(|&it| it == blank));
            let different = BTreeSet::from_iter(output.view.lanes(&output.bytes)).len();
            let wanted = (output.view.count() * 2).div_ceil(3).clamp(1, ENOUGH);
            let share = FULL_INTEREST * different.min(wanted) as u32 / wanted as u32;
            if is_copy || is_blank.contains(&true) {
                share / 4
            } else {
                share
            }
        };
        let total: u32 = self.outputs.iter().map(of_output).sum();
        let mean = total / self.outputs.len().max(1) as u32;
        if self.has_saturated == Some(false) {
            mean * 3 / 4
        } else {
            mean
        }
    }
}

/// One for each argument. It adds the buffers that they point to.
fn arguments(
    shapes: &Shapes,
    immediates: &[i64],
    recipe: &Recipe,
    memory: &mut Memory,
) -> Vec<Datum> {
    let all = || shapes.arguments.iter().enumerate();
    let mut add = |name, view: View, position| {
        let bytes = match shapes.function.work().reads {
            true => inputs::bytes(&view, Flavour::Mixed, recipe.seed, position),
            false => vec![0; view.bytes],
        };
        memory.add(name, view, bytes, false)
    };
    if let Some(view) = shapes.addressed {
        add("memory".to_owned(), view, shapes.arguments.len());
    }
    let mut buffer = |(position, argument): (usize, &Argument)| {
        let name = format!("*{}", argument.operand.rust_name());
        Some((position, add(name, argument.buffer?, position)))
    };
    let is_direct = |it: &(usize, &Argument)| matches!(it.1.kind, Kind::Value);
    let mut addresses = Vec::from_iter(all().filter(is_direct).filter_map(&mut buffer));
    // A pointer that is updated is taken to be a cursor in the buffer that another starts.
    let start = addresses.last().map(|it| it.1);
    for cursor in all().filter(|it| !is_direct(it) && it.1.buffer.is_some()) {
        addresses.extend(start.map(|it| (cursor.0, it)).or_else(|| buffer(cursor)));
    }

    let (mut flavours, mut immediates) = (recipe.flavours.iter().copied(), immediates.iter());
    let data = all().map(|(position, argument)| {
        let (view, name) = (argument.view, argument.operand.rust_name());
        let of_number = |number: u64| number.to_le_bytes()[..view.bytes].to_vec();
        if let Kind::Immediate(immediate) = argument.kind
            && let Some(&value) = immediates.next()
        {
            return Datum {
                spelling: Some(spell(&immediate.values, value)),
                ..Datum::new(name, view, of_number(value.cast_unsigned()))
            };
        }
        let flavour = argument.is_numbers().then(|| flavours.next()).flatten();
        let bytes = match addresses.iter().find(|it| it.0 == position) {
            Some(&(_, address)) => of_number(address),
            None => inputs::bytes(
                &view,
                flavour.unwrap_or(Flavour::Mixed),
                recipe.seed,
                position,
            ),
        };
        let notation = match flavour {
            Some(Flavour::Addresses(_)) => Notation::Address,
            _ => view.notation,
        };
        Datum::new(name, View { notation, ..view }, bytes)
    });
    data.collect()
}

/// As a generic argument.
fn spell(values: &Values, value: i64) -> String {
    match values {
        Values::Flag { .. } => (value != 0).to_string(),
        Values::Enumeration { choices, .. } => {
            let choice = choices.iter().find(|it| i64::from(it.value) == value);
            choice.map_or_else(|| value.to_string(), |it| it.name.clone())
        }
        Values::Range(_) => value.to_string(),
    }
}

impl Place {
    /// The bytes that are worth showing.
    fn shown(&self) -> usize {
        match self.is_variable {
            true => self.view.bytes,
            false => self.reached.next_multiple_of(self.view.lane_bytes()),
        }
    }

    fn datum(&self, contents: &[u8]) -> Datum {
        let (bytes, name) = (self.shown(), self.name.clone());
        Datum {
            address: (!self.is_variable).then_some(self.address),
            ..Datum::new(
                name,
                View { bytes, ..self.view },
                contents[..bytes].to_vec(),
            )
        }
    }
}

impl Datum {
    fn new(name: String, view: View, bytes: Vec<u8>) -> Self {
        Self {
            name,
            view,
            bytes,
            address: None,
            spelling: None,
        }
    }

    /// In a table of `columns`, each of `unit` bytes.
    fn row(&self, unit: usize, columns: usize) -> Row {
        let (view, count) = (&self.view, self.view.count());
        let lanes = view.lanes(&self.bytes).map(|it| view.print(it));
        let is_packed = view.is_integer && count > 1;
        Row {
            name: self.name.clone(),
            ty: match count {
                1 => view.lane_name(),
                _ => format!("{} × {count}", view.lane_name()),
            },
            cells: self
                .spelling
                .clone()
                .map_or_else(|| lanes.collect(), |it| vec![it]),
            span: if count > 1 {
                view.lane_bytes() / unit
            } else {
                columns
            },
            bytes: hexadecimal(self.bytes.iter()),
            address: self.address,
            is_number: matches!(view.notation, Notation::Number | Notation::Mask)
                && self.spelling.is_none(),
            whole: is_packed.then(|| format!("0x{}", hexadecimal(self.bytes.iter().rev()))),
        }
    }
}

fn hexadecimal<'a>(bytes: impl Iterator<Item = &'a u8>) -> String {
    bytes.fold(String::new(), |mut text, byte| {
        let _ = write!(text, "{byte:02x}");
        text
    })
}
