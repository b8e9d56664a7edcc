//! The tables of functions through which the drivers make each call.

use crate::case::{Call, Case};
use crate::expression::list;

fn calls(cases: &[Case]) -> impl Iterator<Item = (&Case, &Call)> {
    (cases.iter()).flat_map(|case| case.calls.iter().map(move |call| (case, call)))
}

pub fn rust(cases: &[Case]) -> String {
    let caller = |(case, call): (&Case, &Call)| {
        let operands = case.signature.operands.iter().enumerate();
        let operands =
            operands.map(|(slot, (_, of))| format!("get::<{}>(slots[{slot}])", of.spellings()[1]));
        let results = &case.signature.results;
        let put =
            |index: usize, value| format!("put::<{}>({value})", results[index].spellings()[1]);
        let results = match results.len() {
            1 => format!("{}, 0", put(0, "result")),
            _ => format!("{}, {}", put(0, "result.0"), put(1, "result.1")),
        };
        format!(
            "    |slots| {{ let result = {}::<{}>({}); [{results}] }},\n",
            case.name,
            list(&call.immediates),
            list(operands)
        )
    };
    let callers = String::from_iter(calls(cases).map(caller));
    format!("static CALLERS: &[Caller] = &[\n{callers}];\n")
}

pub fn c(cases: &[Case]) -> String {
    let caller = |(index, (case, call)): (usize, (&Case, &Call))| {
        let (name, operands) = (&case.name, &case.signature.operands);
        let gets = (operands.iter().enumerate())
            .map(|(slot, (name, of))| format!("GET({}, {name}, {slot}); ", of.spellings()[2]));
        let arguments = operands.iter().map(|(name, _)| *name);
        let arguments = list(arguments.chain(call.immediates.iter().map(String::as_str)));
        let results = &case.signature.results;
        let put =
            |slot: usize, value| format!("PUT({}, {value}, {slot})", results[slot].spellings()[2]);
        let call = format!("cases_{name}({arguments})");
        let puts = match results.len() {
            1 => put(0, &call[..]),
            _ => format!(
                "{name}_pair pair = {call}; {} {}",
                put(0, "pair.first"),
                put(1, "pair.second")
            ),
        };
        let gets = String::from_iter(gets);
        format!("static void call{index}(const Slot *in, Slot *out) {{ {gets}{puts} }}\n")
    };
    let functions = String::from_iter(calls(cases).enumerate().map(caller));
    let names = list((0..calls(cases).count()).map(|index| format!("call{index}")));
    format!("{functions}static Caller *const CALLERS[] = {{ {names} }};\n")
}
