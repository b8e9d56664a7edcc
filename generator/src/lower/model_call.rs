//! How Rust calls an intrinsic's model: the conversions between its types and the operands'.

use crate::keywords::escaped;
use crate::model::{Layout, Signature, Snippet, Type};

/// The inside of a block. `path` is the model's module and name.
pub(super) fn call(
    path: [&str; 2],
    signature: &Signature,
    operands: &[Layout],
    gives: &Layout,
) -> Snippet {
    let arguments = signature
        .operands
        .iter()
        .zip(operands)
        .map(|(operand, layout)| {
            let name = format!("${}", operand.name);
            match (layout, operand.ty()) {
                (_, Some(ty)) if needs_cast(layout, ty) => format!("{name} as _"),
                (Layout::Float(_), _) => format!("{name}.to_bits()"),
                (Layout::Vector { .. }, _) => format!("semantics::vector({name})"),
                (Layout::Pointer(it), _) => match (it.is_reference, it.is_writable) {
                    (true, true) => format!("core::ptr::from_mut({name}).cast()"),
                    (true, false) => format!("core::ptr::from_ref({name}).cast_mut().cast()"),
                    (false, true) => format!("{name}.cast()"),
                    (false, false) => format!("{name}.cast_mut().cast()"),
                },
                _ => name,
            }
        });
    let [module, name] = path.map(escaped);
    let call = format!(
        "semantics::{module}::{name}({})",
        Vec::from_iter(arguments).join(", ")
    );
    let Layout::Tuple(members) = gives else {
        return Snippet::new(result(call, gives, &signature.result));
    };
    let parts = members.iter().zip(signature.result.parts()).enumerate();
    let parts =
        parts.map(|(index, ((_, layout), ty))| result(format!("parts.{index}"), layout, ty));
    Snippet::new(format!(
        "let parts = {call}; ({})",
        Vec::from_iter(parts).join(", ")
    ))
}

/// Whether it is an integer that the model has under another name.
fn needs_cast(layout: &Layout, ty: &Type) -> bool {
    match layout {
        Layout::Integer(own) => own.to_string() != ty.spelling.rust.text,
        Layout::Word { .. } => true,
        _ => false,
    }
}

fn result(value: String, layout: &Layout, ty: &Type) -> String {
    let spelling = &ty.spelling.rust.text;
    match layout {
        Layout::Float(_) => format!("{spelling}::from_bits({value})"),
        Layout::Vector { .. } => format!("{value}.to::<{spelling}>()"),
        Layout::Pointer(_) => format!("{value}.cast()"),
        _ if needs_cast(layout, ty) => format!("{value} as {spelling}"),
        _ => value,
    }
}
