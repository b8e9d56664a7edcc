//! What a type is to the semantics.

use intrinsics_tablegen::{Dag, Record};

use super::{Context, Result, all};
use crate::model::{
    Lane, Language, Layout, PointerKind, PointerLayout, Scalar, Shape, Signature, Type,
};
use crate::semantics::{FloatFormat, IntegerType, limits};

/// Whether `record` derives from the class of `semantics.td`, and not from a user's of that name.
pub(super) fn is_built_in(record: Record, class: &str) -> bool {
    record.is_a("OfBuiltInSemantics") && record.is_a(class)
}

/// `None` if the spelling does not show it.
pub(super) fn of_spelling(spelling: &str) -> Option<Layout> {
    let float = |bits| FloatFormat::ALL.into_iter().find(|it| it.bits() == bits);
    Some(match Shape::of(Language::Rust, spelling) {
        Shape::Void => Layout::Void,
        Shape::Scalar(Scalar::Bool) => Layout::Bool,
        Shape::Scalar(Scalar::Integer { bits, signed }) => bits
            .map_or(Layout::Word { signed }, |bits| {
                Layout::Integer(IntegerType { bits, signed })
            }),
        Shape::Scalar(Scalar::Float { bits }) => Layout::Float(float(bits)?),
        Shape::Vector {
            lane: Scalar::Bool, ..
        } => return None,
        vector @ Shape::Vector { .. } => Layout::Vector {
            bits: vector
                .bits()
                .filter(|it| (1..=limits::VECTOR_BITS).contains(it))?,
        },
        Shape::Opaque => match spelling.rsplit("::").next()?.trim() {
            "F16" => Layout::Float(FloatFormat::F16),
            "Bf16" | "bf16" => Layout::Float(FloatFormat::Bf16),
            _ => return None,
        },
        Shape::Pointer(PointerKind::Wrapped) | Shape::AnyInteger => return None,
        Shape::Pointer(kind) => {
            let (is_writable, target) = Shape::pointee(spelling);
            // Only one more level is followed: a spelling may have thousands.
            let is_last = !Shape::pointee(target).1.starts_with(['*', '&']);
            Layout::Pointer(PointerLayout {
                target: is_last
                    .then(|| of_spelling(target))
                    .flatten()
                    .and_then(in_memory),
                is_writable,
                is_reference: kind != PointerKind::Raw,
            })
        }
    })
}

/// What can be loaded and stored whole, with any bits.
fn in_memory(layout: Layout) -> Option<Box<Layout>> {
    match &layout {
        Layout::Void | Layout::Tuple(_) => None,
        Layout::Pointer(it) if it.is_reference => None,
        _ => Some(Box::new(layout)),
    }
}

impl<'r> Context<'r> {
    /// The names of a `Tuple`'s members. Another type has none.
    pub(super) fn member_names(&self, record: Record<'r>) -> Result<Vec<String>> {
        if !is_built_in(record, "Tuple") {
            return Ok(Vec::new());
        }
        let members: Dag = self.get(record, "members")?;
        let mut seen = rustc_hash::FxHashSet::default();
        let names =
            all(members
                .args()
                .map(|(_, name)| match name.filter(|&it| seen.insert(it)) {
                    Some(name) => self
                        .check_c_name(record, "members", name)
                        .map(|()| name.to_owned()),
                    None => Err(self.fail(
                        record,
                        "members",
                        "each member needs a name of its own".to_owned(),
                    )),
                }))?;
        self.check_c_name(record, "c", self.get(record, "c")?)?;
        if names.len() < 2 {
            return Err(self.fail(
                record,
                "members",
                "a tuple has at least two members".to_owned(),
            ));
        }
        Ok(names)
    }

    pub(super) fn stated_lanes(
        &self,
        record: Record<'r>,
        signature: &Signature,
    ) -> Result<Vec<(String, Lane)>> {
        const FIELD: &str = "semantics_lanes";
        let stated: Dag = self.get(record, FIELD)?;
        let stated = stated.args().filter(|it| it.0.get::<&str>() != Some(""));
        all(stated.map(|(value, name)| {
            let Some(name) = name.filter(|&it| it == "result" || signature.operand(it).is_some())
            else {
                let message = format!("`{value}` needs the name of an operand, or `$result`");
                return Err(self.fail(record, FIELD, message));
            };
            let text = value.get::<&str>();
            let float = FloatFormat::ALL
                .into_iter()
                .find(|it| Some(it.name()) == text);
            match (float, text.and_then(of_spelling)) {
                (Some(format), _) => Ok((name.to_owned(), Lane::Float(format))),
                (_, Some(Layout::Integer(ty))) => Ok((name.to_owned(), Lane::Integer(ty))),
                _ => {
                    let message = format!("`{value}` is no lane type, such as \"i16\" or \"f32\"");
                    Err(self.fail(record, FIELD, message))
                }
            }
        }))
    }

    /// How many times as wide as their types say the vectors of the intrinsic `record` are.
    pub(super) fn scale(&self, record: Record<'r>) -> Result<i64> {
        match is_built_in(record, "Semantics") {
            true => self.get(record, "semantics_scale"),
            false => Ok(1),
        }
    }

    pub(super) fn scaled(
        &self,
        record: Record<'r>,
        mut layout: Layout,
        scale: i64,
    ) -> Result<Layout> {
        match &mut layout {
            Layout::Vector { bits } => {
                let most = limits::VECTOR_BITS;
                let wider = u32::try_from(scale.saturating_mul((*bits).into())).ok();
                let message =
                    || format!("{scale} times {bits} bits are outside the limit of 8 to {most}");
                *bits = (wider.filter(|it| (1..=most).contains(it)))
                    .ok_or_else(|| self.fail(record, "semantics_scale", message()))?;
            }
            Layout::Pointer(PointerLayout {
                target: Some(target),
                ..
            }) => {
                **target = self.scaled(record, (**target).clone(), scale)?;
            }
            Layout::Tuple(members) => {
                for (_, member) in members {
                    *member = self.scaled(record, member.clone(), scale)?;
                }
            }
            _ => {}
        }
        Ok(layout)
    }

    /// `ty` is that of `record`, but for its layout.
    pub(super) fn layout(&self, record: Record<'r>, ty: &Type) -> Result<Option<Layout>> {
        if is_built_in(record, "Width") {
            let (width, most): (i64, _) = (self.get(record, "width")?, limits::VECTOR_BITS);
            let bits = u32::try_from(width)
                .ok()
                .filter(|it| it % 8 == 0 && (1..=most).contains(it));
            let message =
                || format!("a width is a multiple of 8 up to the limit of {most}, not {width}");
            let bits = bits.ok_or_else(|| self.fail(record, "width", message()))?;
            if let Some(own) = ty.shape.rust.bits().filter(|&own| own != bits) {
                let message = format!("`{}` has {own} bits, not {bits}", ty.spelling.rust.text);
                return Err(self.fail(record, "width", message));
            }
            return Ok(Some(Layout::Vector { bits }));
        }
        if !ty.member_names.is_empty() {
            let is_single = |it: &Layout| !matches!(it, Layout::Void | Layout::Tuple(_));
            let members = ty.member_names.iter().zip(ty.parts());
            let members = members
                .map(|(name, ty)| Some((name.clone(), ty.layout.clone().filter(is_single)?)));
            return Ok(members.collect::<Option<_>>().map(Layout::Tuple));
        }
        let alias = self.optional(record, "semantics_type")?;
        let mut layout = of_spelling(alias.unwrap_or(&ty.spelling.rust.text));
        if let (Some(Layout::Pointer(pointer)), [part]) = (&mut layout, ty.parts())
            && Shape::pointee(&ty.spelling.rust.text).1 == part.spelling.rust.text
        {
            pointer.target = part.layout.clone().and_then(in_memory);
        }
        Ok(layout)
    }
}
