//! What a check passes to an intrinsic and takes from it, as runs of bits.

use std::collections::BTreeSet;

use super::values::View;
use crate::model::{Intrinsic, Lane, Layout, Mentions, PointerLayout, Scalar, Semantics, Shape};

/// The least that is supplied to loads through a pointer that may reach anywhere.
const LOADED_BITS: u32 = 128;
const LEAST_BUFFER_BYTES: u32 = 1024;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    /// An argument.
    Passed,
    /// It lies where the pointer into this buffer points.
    Target(usize),
    /// It is put wherever the semantics reach into this buffer.
    Loaded(usize),
}

pub(super) struct Input {
    pub name: String,
    pub layout: Layout,
    pub bits: u32,
    pub role: Role,
    pub pointer: Option<Pointer>,
    /// The ways to cut it into lanes. A pointer has none.
    pub views: Vec<View>,
}

#[derive(Clone, Copy)]
pub(super) struct Pointer {
    pub buffer: usize,
    /// `None` if it must point at its target.
    pub alignment: Option<u32>,
}

pub(super) struct Output {
    /// The way to it through nested tuples: each member's index and name.
    pub members: Vec<(usize, String)>,
    pub layout: Layout,
    pub bits: u32,
}

impl Output {
    /// Such as ".carry", or nothing.
    pub fn c_members(&self) -> String {
        self.members
            .iter()
            .flat_map(|(_, name)| [".", name])
            .collect()
    }

    pub fn name(&self) -> String {
        format!("result{}", self.c_members())
    }
}

pub(super) struct Interface<'a> {
    pub semantics: &'a Semantics,
    /// The arguments come first, in order.
    pub inputs: Vec<Input>,
    pub outputs: Vec<Output>,
    pub buffers: usize,
    word: u32,
}

impl<'a> Interface<'a> {
    /// On a machine whose pointers have `word` bits. The error says why it cannot be tested.
    pub fn of(intrinsic: &'a Intrinsic, word: u32) -> Result<Self, &'static str> {
        let semantics = intrinsic.semantics.as_ref().ok_or("it has no semantics")?;
        if semantics.work().makes_pointers {
            return Err("the test cannot make addresses for `from_address`");
        }
        let mut this = Self {
            semantics,
            inputs: Vec::new(),
            outputs: Vec::new(),
            buffers: 0,
            word,
        };
        this.add_output(&semantics.result, Vec::new());
        for (operand, layout) in intrinsic.signature.operands.iter().zip(&semantics.operands) {
            if let Some(ty) = operand.ty() {
                let lane = match ty.shape.c {
                    Shape::Vector { lane, .. } => Some(lane),
                    _ => None,
                };
                this.add_input(operand.name.clone(), layout, Role::Passed, lane)?;
            }
        }
        // A target may be a pointer too, so the list grows while it is read.
        let mut index = 0;
        while let Some(input) = this.inputs.get(index) {
            if let (Layout::Pointer(layout), Some(pointer)) = (input.layout.clone(), input.pointer)
            {
                this.add_contents(format!("*{}", input.name), &layout, pointer)?;
            }
            index += 1;
        }
        Ok(this)
    }

    fn bits(&self, layout: &Layout) -> u32 {
        match layout {
            Layout::Void | Layout::Tuple(_) => 0,
            Layout::Bool => 1,
            Layout::Integer(ty) => ty.bits,
            Layout::Word { .. } | Layout::Pointer(_) => self.word,
            Layout::Float(format) => format.bits(),
            Layout::Vector { bits } => *bits,
        }
    }

    fn add_output(&mut self, layout: &Layout, members: Vec<(usize, String)>) {
        match layout {
            Layout::Void => {}
            Layout::Tuple(parts) => {
                for (index, (name, part)) in parts.iter().enumerate() {
                    self.add_output(part, [&members[..], &[(index, name.clone())]].concat());
                }
            }
            _ => self.outputs.push(Output {
                members,
                layout: layout.clone(),
                bits: self.bits(layout),
            }),
        }
    }

    fn add_input(
        &mut self,
        name: String,
        layout: &Layout,
        role: Role,
        lane: Option<Scalar>,
    ) -> Result<(), &'static str> {
        let bits = self.bits(layout);
        if bits == 0 {
            return Err("the test cannot make a tuple to point to");
        }
        let pointer = match layout {
            Layout::Pointer(pointer) => Some(Pointer {
                buffer: self.buffers,
                alignment: self.alignment(pointer),
            }),
            _ => None,
        };
        self.buffers += usize::from(pointer.is_some());
        self.inputs.push(Input {
            name,
            layout: layout.clone(),
            bits,
            role,
            pointer,
            views: views(layout, bits, lane, &self.semantics.mentions),
        });
        Ok(())
    }

    fn alignment(&self, pointer: &PointerLayout) -> Option<u32> {
        match pointer.target.as_deref() {
            // Not all bits make one of these, so it needs a fixed place.
            Some(Layout::Bool | Layout::Pointer(_) | Layout::Tuple(_)) => None,
            _ if pointer.is_reference => None,
            Some(target) => Some(self.bits(target).div_ceil(8).next_power_of_two()),
            None => Some(1),
        }
    }

    fn add_contents(
        &mut self,
        name: String,
        layout: &PointerLayout,
        pointer: Pointer,
    ) -> Result<(), &'static str> {
        let target = layout.target.as_deref().unwrap_or(&Layout::Void);
        if pointer.alignment.is_none() && *target != Layout::Void {
            return self.add_input(name, target, Role::Target(pointer.buffer), None);
        }
        let bits = self.widest().max(self.bits(target)).max(LOADED_BITS);
        let own = views(target, self.bits(target), None, &self.semantics.mentions);
        self.add_input(
            name,
            &Layout::Vector { bits },
            Role::Loaded(pointer.buffer),
            None,
        )?;
        if let Some(input) = self.inputs.last_mut() {
            input.views = Vec::from_iter(BTreeSet::from_iter(input.views.drain(..).chain(own)));
        }
        Ok(())
    }

    /// The bits of its widest input or output.
    pub fn widest(&self) -> u32 {
        let inputs = self.inputs.iter().map(|it| it.bits);
        inputs
            .chain(self.outputs.iter().map(|it| it.bits))
            .max()
            .unwrap_or(0)
    }

    /// A pointer starts near the middle, and an instruction may move four vectors.
    pub fn buffer_bytes(&self) -> u32 {
        (self.widest() * 2)
            .next_power_of_two()
            .max(LEAST_BUFFER_BYTES)
    }

    pub fn arguments(&self) -> impl Iterator<Item = &Input> {
        self.inputs.iter().filter(|it| it.role == Role::Passed)
    }

    pub fn layouts(&self) -> Vec<(String, Layout)> {
        let inputs = self
            .arguments()
            .map(|it| (it.name.clone(), it.layout.clone()));
        inputs
            .chain(self.outputs.iter().map(|it| (it.name(), it.layout.clone())))
            .collect()
    }
}

/// `lane` is that of a vector's type. The semantics do not say which operand a lane is read from.
fn views(layout: &Layout, bits: u32, lane: Option<Scalar>, mentions: &Mentions) -> Vec<View> {
    let own = match layout {
        Layout::Void | Layout::Tuple(_) | Layout::Pointer(_) => return Vec::new(),
        Layout::Float(format) => return vec![View::float(*format)],
        Layout::Bool | Layout::Integer(_) | Layout::Word { .. } => Some(View::integer(bits)),
        Layout::Vector { .. } => lane.and_then(Scalar::bits).map(View::integer),
    };
    let read = mentions.lanes.iter().filter_map(|lane| match *lane {
        Lane::Bool => None,
        Lane::Integer(ty) => Some(View::integer(ty.bits)),
        Lane::Float(format) => Some(View::float(format)),
    });
    let mut views = BTreeSet::from_iter(read.filter(|view| (2..=bits).contains(&view.bits)));
    // A vector's own lanes matter only if the semantics name none.
    if views.is_empty() || !matches!(layout, Layout::Vector { .. }) {
        views.insert(own.unwrap_or(View::integer(1 << bits.min(32).ilog2())));
    }
    Vec::from_iter(views)
}
