//! Functions that use every intrinsic, in Rust and in C, with what they must compute.
//!
//! Each works on a [`Memory`], whose cells it reaches with `CELL(type, index)`.

use std::fmt::Write;

use crate::acle::{Bank, Intrinsic, VECTORS};
use crate::mix::{Memory, mix};

/// One function.
pub struct Case {
    /// Its symbol, after `case_`.
    pub name: String,
    /// Whether a Cortex-M33 lacks its instructions.
    pub needs_mve: bool,
    /// The intrinsic that it calls, with each coprocessor and immediate.
    pub calls: Option<(Intrinsic, Vec<(u32, u32)>)>,
    /// What it leaves of the memory that it starts from.
    pub expected: Memory,
    rust: String,
    c: String,
}

/// A variable's type in Rust and in C.
type Type = (&'static str, &'static str);

const U32: Type = ("u32", "uint32_t");
const U64: Type = ("u64", "uint64_t");
const PREDICATE: Type = ("u16", "uint16_t");
/// Results go to the cells from this one on.
const RESULTS: usize = 32;

fn vector(index: usize) -> Type {
    (VECTORS[index].1, VECTORS[index].1)
}

fn low_bits((name, _): Type) -> u128 {
    match name {
        "u16" => u16::MAX.into(),
        "u32" => u32::MAX.into(),
        "u64" => u64::MAX.into(),
        _ => u128::MAX,
    }
}

/// The bits of the lanes whose lowest byte `pred` selects.
fn active(pred: u128, lane_bytes: usize) -> u128 {
    let is_active = |byte: &usize| pred >> (byte - byte % lane_bytes) & 1 != 0;
    (0..16)
        .filter(is_active)
        .fold(0, |bits, byte| bits | 0xff << (8 * byte))
}

/// Every case, in the order in which the firmware runs them.
pub fn all() -> Vec<Case> {
    starting_from(&Memory::new(0))
}

/// The same, each with what it makes of `start`.
pub fn starting_from(start: &Memory) -> Vec<Case> {
    let mut cases = Vec::from_iter(Intrinsic::all().map(|it| Case::of_intrinsic(it, start)));
    cases.extend((0..8).map(|index| Case::of_transfers(index, start)));
    cases.extend([Case::of_casts(start), Case::of_predicates(start)]);
    cases
}

impl Case {
    fn new(name: &str, needs_mve: bool, start: &Memory) -> Self {
        Self {
            name: name.to_owned(),
            needs_mve,
            calls: None,
            expected: start.clone(),
            rust: String::new(),
            c: String::new(),
        }
    }

    /// Adds a statement. `CELL(@, 3)` is the cell 3 as a `ty`, and `let` declares one.
    fn statement(&mut self, ty: Type, rust: &str, c: &str) {
        _ = writeln!(
            self.rust,
            "{};",
            rust.replace("CELL(", "CELL!(").replace('@', ty.0)
        );
        _ = writeln!(self.c, "{};", c.replace("let mut", "@").replace('@', ty.1));
    }

    /// Adds a statement that sets a cell.
    fn store(&mut self, ty: Type, cell: usize, rust: &str, c: &str, value: u128) {
        self.statement(
            ty,
            &format!("CELL(@, {cell}) = {rust}"),
            &format!("CELL(@, {cell}) = {c}"),
        );
        let old = self.expected.0[cell];
        self.expected.0[cell] = old & !low_bits(ty) | value & low_bits(ty);
    }

    /// Each coprocessor, immediate bit, end of the range, type and module. Many variables stay live
    /// throughout, so that the compiler has to vary the registers.
    fn of_intrinsic(intrinsic: Intrinsic, start: &Memory) -> Self {
        let bank = intrinsic.bank();
        let mut case = Self::new(
            intrinsic.0,
            matches!(bank, Bank::Double | Bank::Vector),
            start,
        );
        let types = match bank {
            Bank::Core => vec![U32; 11],
            Bank::Pair => vec![U64; 5],
            Bank::Single => vec![U32; 29],
            Bank::Double => vec![U64; 13],
            Bank::Vector => (0..10).map(vector).collect(),
        };
        let mut values = Vec::new();
        for (index, &ty) in types.iter().enumerate() {
            let text = format!("let mut x{index} = CELL(@, {index})");
            case.statement(ty, &text, &text);
            values.push(case.expected.0[index] & low_bits(ty));
        }

        let max = (1 << intrinsic.imm_bits()) - 1;
        let mut immediates = vec![0, max];
        immediates.extend((0..intrinsic.imm_bits()).map(|bit| 1 << bit));
        let arbitrary = (0..).map(|step| mix(intrinsic.0, 0, step, &[]) as u32 & max);
        let count = immediates.len().max(10);
        immediates.extend(arbitrary.take(count + 3 - immediates.len()));

        let mut calls = Vec::new();
        for (step, imm) in immediates.into_iter().enumerate() {
            let cp = step as u32 % 8;
            let module = step
                .checked_sub(count)
                .map_or("", |extra| ["volatile::", "raw::", "raw_volatile::"][extra]);
            let pick = |operand: usize| (step * [7, 3, 9][operand] + 2 * operand) % types.len();
            let is_tied = intrinsic.takes_destination();
            let (mut rust, mut c, mut inputs) = (Vec::new(), Vec::new(), Vec::new());
            for operand in 0..usize::from(is_tied) + intrinsic.sources() {
                let x = pick(operand);
                if bank == Bank::Pair && !(is_tied && operand == 0) {
                    let shift = 32 * (operand % 2);
                    rust.push(format!("(x{x} >> {shift}) as u32"));
                    c.push(format!("(uint32_t)(x{x} >> {shift})"));
                    inputs.push(values[x] >> shift & low_bits(U32));
                } else {
                    rust.push(format!("x{x}"));
                    c.push(format!("x{x}"));
                    inputs.push(values[x]);
                }
            }

            let cell = RESULTS + step;
            let target = if bank == Bank::Vector && !intrinsic.is_generic() {
                0
            } else {
                pick(0)
            };
            let seen = &inputs[usize::from(is_tied && !intrinsic.accumulates())..];
            let mut result = mix(intrinsic.stem(), cp, imm, seen) & low_bits(types[target]);
            if intrinsic.is_predicated() {
                let active = active(case.expected.0[cell], 1);
                result = result & active | inputs[0] & !active;
            }

            let immediates = if module.starts_with("raw") {
                format!("At<{cp}, {imm}>")
            } else {
                format!("{cp}, {imm}")
            };
            let rust =
                intrinsic.rust_call(module, &immediates, &rust, &format!("CELL(u16, {cell})"));
            let c = intrinsic.c_call(
                &cp.to_string(),
                &c,
                &imm.to_string(),
                &format!("CELL(uint16_t, {cell})"),
            );
            if is_tied || step % 2 == 1 {
                let x = format!("x{target}");
                case.statement(
                    types[target],
                    &format!("{x} = {rust}"),
                    &format!("{x} = {c}"),
                );
                case.store(types[target], cell, &x, &x, result);
                values[target] = result;
            } else {
                case.store(types[target], cell, &rust, &c, result);
            }
            calls.push((cp, imm));
        }
        for (index, &ty) in types.iter().enumerate() {
            let x = format!("x{index}");
            case.store(ty, index + 1, &x, &x, values[index]);
        }
        case.calls = Some((intrinsic, calls));
        case
    }

    /// Loads and stores, aligned for no more than a lane, under arbitrary predicates.
    fn of_transfers(index: usize, start: &Memory) -> Self {
        let (suffix, _, rust_lane, c_lane, bytes) = VECTORS[index];
        let mut case = Self::new(&format!("transfers_{suffix}"), true, start);
        let shift = 8 * bytes;
        // Each argument is a call with `#` for an address, `$` for a vector and `?` for a predicate.
        let spell = |call: &str, cell: usize| {
            let call = call.replace('$', &format!("CELL(@, {})", cell + 2));
            [
                (
                    format!("(&raw mut CELL({rust_lane}, {cell})).add(1)"),
                    PREDICATE.0,
                ),
                (format!("&CELL({c_lane}, {cell}) + 1"), PREDICATE.1),
            ]
            .map(|(address, pred)| {
                call.replace('#', &address)
                    .replace('?', &format!("CELL({pred}, {})", cell + 3))
            })
        };
        for round in 0..4 {
            let (from, to) = (8 * round, 8 * round + 4);
            let cells = case.expected.0;
            let lanes = |cell: usize| {
                if round == 0 {
                    u128::MAX
                } else {
                    active(cells[cell + 3], bytes)
                }
            };
            let (load, store) = match round {
                0 => (
                    format!("vld1q_{suffix}(#)"),
                    format!("vst1q_{suffix}(#, $)"),
                ),
                _ => (
                    format!("vld1q_z_{suffix}(#, ?)"),
                    format!("vst1q_p_{suffix}(#, $, ?)"),
                ),
            };

            let [rust, c] = spell(&load, from);
            let loaded = (cells[from] >> shift | cells[from + 1] << (128 - shift)) & lanes(from);
            case.store(vector(index), RESULTS + round, &rust, &c, loaded);

            let [rust, c] = spell(&store, to);
            case.statement(vector(index), &rust, &c);
            let (stored, lanes) = (cells[to + 2] & lanes(to), lanes(to));
            case.expected.0[to] = cells[to] & !(lanes << shift) | stored << shift;
            case.expected.0[to + 1] =
                cells[to + 1] & !(lanes >> (128 - shift)) | stored >> (128 - shift);
        }
        case
    }

    fn of_casts(start: &Memory) -> Self {
        let mut case = Self::new("casts", true, start);
        for (index, (suffix, name, ..)) in VECTORS.into_iter().enumerate() {
            let mut call = format!("__arm_vreinterpretq_u8(CELL({name}, {index}))");
            if index > 0 {
                call = format!("__arm_vreinterpretq_{suffix}_u8({call})");
            }
            case.store(
                vector(index),
                RESULTS + index,
                &call.replace("__arm_", ""),
                &call,
                case.expected.0[index],
            );
        }
        case
    }

    fn of_predicates(start: &Memory) -> Self {
        let mut case = Self::new("predicates", true, start);
        let mut cells = 0..;
        for bytes in [1, 2, 4, 8] {
            let lanes = 16 / bytes;
            for (count, cell) in [0, 1, lanes - 1, lanes, lanes + 1, 1 << 31, u32::MAX]
                .into_iter()
                .zip(&mut cells)
            {
                let call = |count| format!("vctp{}q({count})", 8 * bytes);
                let bits = (0..16)
                    .filter(|byte| byte / bytes < count)
                    .fold(0, |bits, byte| bits | 1 << byte);
                case.store(
                    PREDICATE,
                    cell,
                    &call(count.to_string()),
                    &call(format!("opaque({count}u)")),
                    bits,
                );
            }
        }
        case
    }
}

/// The functions in Rust, and `CASES`.
pub fn rust() -> String {
    let (mut functions, mut table) = (String::new(), String::new());
    for Case {
        name,
        needs_mve,
        rust,
        ..
    } in all()
    {
        let rust = rust.replace("CELL!(", "CELL!(memory, ");
        _ = writeln!(
            functions,
            "#[unsafe(no_mangle)] #[inline(never)]\n\
             unsafe extern \"C\" fn case_{name}(memory: *mut Memory) {{ unsafe {{\n{rust}}} }}"
        );
        _ = writeln!(
            table,
            "Case {{ run: Some(case_{name}), needs_mve: {} }},",
            u32::from(needs_mve)
        );
    }
    format!("{functions}pub static CASES: &[Case] = &[\n{table}];\n")
}

/// The functions in C, and `cases`, for `programs/cases.c` to include.
pub fn c() -> String {
    let (mut functions, mut table) = (String::new(), String::new());
    for Case {
        name, needs_mve, c, ..
    } in all()
    {
        let condition = if needs_mve {
            "defined(__ARM_FEATURE_MVE)"
        } else {
            "1"
        };
        _ = writeln!(
            functions,
            "#if {condition}\nvoid case_{name}(char *memory) {{\n{c}}}\n#endif"
        );
        _ = writeln!(
            table,
            "#if {condition}\n{{case_{name}, {}}},\n#endif",
            u32::from(needs_mve)
        );
    }
    format!("{functions}TABLE = {{\n{table}{{0, 0}}}};\n")
}
