//! What a function without branches stores, as expressions over what it loads.
//!
//! Two functions that differ only in their choice of registers and their order of instructions give
//! the same expressions. A wrong instruction, immediate or order of operands does not.

use std::collections::HashMap;
use std::sync::LazyLock;

use intrinsics_harness::code::Instruction;
use regex_lite::{Captures, Regex};

pub fn regex(pattern: &str) -> Regex {
    Regex::new(pattern).expect("the pattern is valid")
}

static REGISTER: LazyLock<Regex> = LazyLock::new(|| regex(r"\b([rvqpm])(\d+)(?::(\d+))?\b"));
static ASSIGNMENT: LazyLock<Regex> = LazyLock::new(|| {
    regex(r"^(?<if>if \(\S+\) )?(?<to>[rvqpm][\d:]+|vtmp)(?<lane>\.\w+)? (?<how>\S?)= (?<from>.*)$")
});
/// `@` and a number is an address in the frame.
static ADDRESS: LazyLock<Regex> = LazyLock::new(|| regex(r"(\w+)\(@(\d+)[+,]#+(-?\w+)\)"));

/// The stores and other effects of `function`, sorted, where a vector has `bytes` bytes.
pub fn effects(function: &[Instruction], bytes: usize) -> Vec<String> {
    let mut machine = Machine {
        registers: HashMap::from([("r0".to_owned(), "@0".to_owned())]),
        effects: Vec::new(),
        bytes: bytes as i64,
    };
    let lines: Vec<_> = function.iter().map(|line| line.text.as_str()).collect();
    let text = lines.join(";");
    for packet in in_order_of_execution(text.split('}')) {
        let instructions = packet.split([';', '{']).map(str::trim);
        let ignored = [
            "immext",
            "jumpr r31",
            "callr",
            "nop",
            "allocframe",
            "dealloc",
            "r31:30 =",
            ":mem",
        ];
        let matters =
            |text: &&str| !text.is_empty() && !ignored.iter().any(|it| text.starts_with(it));
        // Within a packet, some loads come first and the users of new values last.
        let phase = |text: &str| match () {
            () if text.contains(".cur =") || text.contains(".tmp =") => 0,
            () if text.contains(".new") => 2,
            () => 1,
        };
        for now in 0..3 {
            let due = instructions
                .clone()
                .filter(matters)
                .filter(|it| phase(it) == now);
            let writes: Vec<_> = due.flat_map(|text| machine.execute(text)).collect();
            machine.registers.extend(writes);
        }
    }
    machine.effects.sort();
    machine.effects
}

/// The crate's outlined functions stand between a jump over them and their call.
fn in_order_of_execution<'a>(mut packets: impl Iterator<Item = &'a str>) -> Vec<&'a str> {
    let (mut ordered, mut outlined) = (Vec::new(), Vec::new());
    while let Some(packet) = packets.next() {
        if packet.contains("add(pc,") {
            outlined.extend(packets.by_ref().take_while(|it| !it.contains("jumpr r31")));
            continue;
        }
        ordered.push(packet);
        if packet.contains("callr") {
            ordered.append(&mut outlined);
        }
    }
    ordered
}

struct Machine {
    registers: HashMap<String, String>,
    effects: Vec<String>,
    bytes: i64,
}

impl Machine {
    /// Returns the registers that the instruction writes, with their values.
    fn execute(&mut self, text: &str) -> Vec<(String, String)> {
        let text = text
            .replace(".cur", "")
            .replace(".tmp", "")
            .replace(".new", "");
        if let Some((slot, value)) = text.split_once(" = ")
            && is_on_stack(slot)
        {
            return vec![(slot.to_owned(), self.evaluate(value))];
        }
        let Some(parts) = ASSIGNMENT.captures(&text) else {
            let gathered = self.value("vtmp");
            self.effects
                .push(self.evaluate(&text).replace("vtmp", &gathered));
            return Vec::new();
        };
        let part = |name| parts.name(name).map_or("", |it| it.as_str());
        let (to, from) = (part("to"), part("from"));
        let mut value = self.evaluate(from);
        if let Some(addend) = value
            .strip_prefix("add(")
            .and_then(|it| it.strip_suffix(",@0)"))
        {
            value = format!("add(@0,{addend})");
        }
        let keeps_some = from.starts_with("vinsert") || from.starts_with("vasrinto");
        if keeps_some || !part("if").is_empty() || !part("how").is_empty() {
            let (condition, old) = (self.evaluate(part("if")), self.evaluate(to));
            value = format!("[{condition}{old} {}= {value}]", part("how"));
        }
        value += part("lane");

        let mut writes = Vec::new();
        if from.ends_with(":carry") {
            let carry = REGISTER.find_iter(from).last().expect("it has a predicate");
            writes.push((carry.as_str().to_owned(), format!("carry({value})")));
        }
        let Some((high, low)) = to.split_once(':') else {
            writes.push((to.to_owned(), value));
            return writes;
        };
        let sources: Vec<_> = REGISTER.find_iter(from).map(|it| it.as_str()).collect();
        let halves = match sources[..] {
            [high, low] if from.contains("combine(") => [self.value(high), self.value(low)],
            _ => [format!("high({value})"), format!("low({value})")],
        };
        let names = [high.to_owned(), format!("{}{low}", &high[..1])];
        names.into_iter().zip(halves).collect()
    }

    fn value(&self, register: &str) -> String {
        self.registers
            .get(register)
            .map_or("?", String::as_str)
            .to_owned()
    }

    fn evaluate(&self, text: &str) -> String {
        if is_on_stack(text) {
            return self.value(text);
        }
        let text = REGISTER.replace_all(text, |found: &Captures| {
            let value = |number: &str| self.value(&format!("{}{number}", &found[1]));
            match found.get(3) {
                Some(low) => format!("{}:{}", value(&found[2]), value(low.as_str())),
                None => value(&found[2]),
            }
        });
        let folded = ADDRESS.replace_all(&text, |found: &Captures| {
            let (operation, offset) = (&found[1], number(&found[3]));
            let scale = if operation.starts_with("vmem") {
                self.bytes
            } else {
                1
            };
            let address = number(&found[2]) + scale * offset;
            if operation == "add" {
                format!("@{address}")
            } else {
                format!("{operation}(@{address})")
            }
        });
        folded.into_owned()
    }
}

fn is_on_stack(operand: &str) -> bool {
    operand.contains("mem") && (operand.contains("(r29+") || operand.contains("(r30+"))
}

fn number(text: &str) -> i64 {
    let value = i64::from_str_radix(
        &text.replace("0x", ""),
        if text.contains("0x") { 16 } else { 10 },
    );
    value.expect("the disassembler prints numbers")
}
