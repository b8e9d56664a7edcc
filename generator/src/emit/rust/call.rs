//! Calls of functions and of LLVM's intrinsics.

use super::layout;
use super::names::Names;
use super::topic::TopicFile;
use crate::model::{Call, Cfg, Value};

/// The inside of a block that makes the call and the result.
pub(super) fn call<'a>(
    names: &Names,
    file: &mut TopicFile<'a>,
    call: &'a Call,
    used_if: &'a Cfg,
) -> String {
    if let Some(shim) = &call.shim {
        return super::shim::call(names, file, call, shim, used_if);
    }
    let returns = call.returns.as_ref().map(|ty| names.snippet(ty));
    let callee = if call.is_llvm {
        let types = call.arguments.iter().flat_map(|it| &it.ty);
        let parameters = types.map(|ty| format!("_: {}", names.snippet(ty)));
        file.declare(used_if, call, parameters.collect(), returns.clone())
    } else {
        names.snippet(&call.callee)
    };
    let arguments = Vec::from_iter(call.arguments.iter().map(|it| argument(names, it)));
    let invocation = format!("{callee}({})", arguments.join(", "));
    let result = (call.result.as_ref()).filter(|result| result.as_placeholder() != Some("result"));
    layout::statements(&match (returns, result.map(|it| names.snippet(it))) {
        (Some(_), None) if names.intrinsic.signature.result.is_void() => invocation + ";",
        (_, None) => invocation,
        (None, Some(result)) => format!("{invocation}; {result}"),
        (Some(ty), Some(result)) => format!("let result: {ty} = {invocation}; {result}"),
    })
}

fn argument(names: &Names, value: &Value) -> String {
    let expression = names.snippet(&value.expression);
    // LLVM wants a constant even where nothing is optimised.
    if value.is_constant && value.expression.as_placeholder().is_none() {
        return format!("const {{ {expression} }}");
    }
    expression
}
