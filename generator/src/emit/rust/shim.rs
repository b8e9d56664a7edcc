//! Calls of shims.

use super::layout;
use super::names::Names;
use super::topic::TopicFile;
use crate::model::{Call, Cfg, Shim, ShimImmediates};

/// The inside of a block that makes the call and the result.
pub(super) fn call<'a>(
    names: &Names,
    file: &mut TopicFile<'a>,
    call: &Call,
    shim: &Shim,
    used_if: &'a Cfg,
) -> String {
    let (mut parameters, mut arguments) = (Vec::new(), Vec::new());
    if let Some(ty) = &call.returns {
        parameters.push(format!("result: *mut {}", names.snippet(ty)));
        arguments.push("result.as_mut_ptr()".to_owned());
    }
    for (value, parameter) in call.arguments.iter().zip(&shim.parameters) {
        let borrow = if parameter.is_by_address { "&" } else { "" };
        let expression = names.snippet(&value.expression);
        let is_path_or_call = !expression.contains(' ');
        parameters.extend(
            value
                .ty
                .iter()
                .map(|ty| format!("_: {borrow}{}", names.snippet(ty))),
        );
        arguments.push(match is_path_or_call || !parameter.is_by_address {
            true => format!("{borrow}{expression}"),
            false => format!("&({expression})"),
        });
    }
    let otherwise = match &shim.immediates {
        ShimImmediates::Folded(otherwise) => Some(names.snippet(otherwise)),
        _ => None,
    };
    let mut shims = names.module.shims_of(names.intrinsic);
    let symbol = shims
        .find(|it| std::ptr::eq(it.call, call))
        .map(|it| it.name);
    let close = if otherwise.is_some() {
        ") -> bool;"
    } else {
        ");"
    };
    let callee = file.declare_shim(used_if, &symbol.unwrap_or_default(), &parameters, close);

    let invocation = format!("{callee}({})", arguments.join(", "));
    let mut lines = Vec::new();
    if call.returns.is_some() {
        lines.push("let mut result = bitcode::MaybeUninit::uninit();".to_owned());
    }
    lines.push(match otherwise {
        Some(otherwise) => layout::statements(&format!(
            "if !{invocation} {{ return bitcode::out_of_line(|| {{ {otherwise} }}); }}"
        )),
        None => invocation + ";",
    });
    match &call.result {
        Some(conversion) if conversion.as_placeholder() != Some("result") => lines.extend([
            "let result = result.assume_init();".to_owned(),
            layout::statements(&names.snippet(conversion)),
        ]),
        _ => lines.extend(
            call.returns
                .as_ref()
                .map(|_| "result.assume_init()".to_owned()),
        ),
    }
    layout::lines(lines)
}
