//! Times each kernel beside a plain loop over its lanes. `kernels.c` is its twin.

use std::array::from_fn;
use std::hash::{DefaultHasher, Hasher};
use std::hint::black_box;
use std::time::Instant;

fn add_word(a: u32, b: u32) -> u32 {
    let add = |shift: u32| ((a >> shift) as i16).saturating_add((b >> shift) as i16) as u16;
    u32::from(add(16)) << 16 | u32::from(add(0))
}

fn add_vector(a: [i16; 8], b: [i16; 8]) -> [i16; 8] {
    from_fn(|i| a[i].saturating_add(b[i]))
}

fn dot_word(a: u32, b: u32) -> i32 {
    let (a, b) = (a.to_le_bytes(), b.to_le_bytes());
    (0..4)
        .map(|i| i32::from(a[i] as i8) * i32::from(b[i] as i8))
        .sum()
}

fn dot_vector(a: [i8; 16], b: [i8; 16]) -> i32 {
    (0..16).map(|i| i32::from(a[i]) * i32::from(b[i])).sum()
}

fn average<const N: usize>(a: [u8; N], b: [u8; N]) -> [u8; N] {
    from_fn(|i| ((u16::from(a[i]) + u16::from(b[i]) + 1) >> 1) as u8)
}

fn average_word(a: u32, b: u32) -> u32 {
    u32::from_le_bytes(average(a.to_le_bytes(), b.to_le_bytes()))
}

fn average_trick(a: u32, b: u32) -> u32 {
    (a | b) - ((a ^ b) >> 1 & 0x7f7f7f7f)
}

const CALLS: usize = 256;
const PASSES: usize = 50;
const ROUNDS: usize = 300;

#[inline(never)]
fn apply<In: Copy, Out>(
    kernel: &impl Fn(In, In) -> Out,
    [a, b]: &[[In; CALLS]; 2],
    out: &mut [Out; CALLS],
) {
    for i in 0..CALLS {
        out[i] = kernel(a[i], b[i]);
    }
}

/// Nanoseconds for each call.
fn time<In: Copy, Out>(
    kernel: &impl Fn(In, In) -> Out,
    inputs: &[[In; CALLS]; 2],
    out: &mut [Out; CALLS],
) -> f64 {
    let start = Instant::now();
    for _ in 0..PASSES {
        apply(kernel, black_box(inputs), black_box(out));
    }
    start.elapsed().as_secs_f64() * 1e9 / (PASSES * CALLS) as f64
}

/// The two take turns on the same memory, so that they meet the same noise.
fn compare<In: Copy, Out: Copy + Default + PartialEq>(
    name: &str,
    mut input: impl FnMut() -> In,
    ours: impl Fn(In, In) -> Out,
    peer: impl Fn(In, In) -> Out,
) {
    let inputs = from_fn(|_| from_fn(|_| input()));
    let (mut out, mut best) = ([Out::default(); CALLS], [f64::INFINITY; 2]);
    for _ in 0..ROUNDS {
        best[0] = best[0].min(time(&ours, &inputs, &mut out));
        let our_results = out;
        best[1] = best[1].min(time(&peer, &inputs, &mut out));
        assert!(our_results == out, "{name}: the results differ");
    }
    println!("{name}\t{}\t{}", best[0], best[1]);
}

fn main() {
    let mut hasher = DefaultHasher::new();
    let mut next = || {
        hasher.write_u8(0);
        hasher.finish() as u32
    };
    compare(
        "saturating add, u32",
        &mut next,
        kernels::add_word,
        add_word,
    );
    compare("dot product, u32", &mut next, kernels::dot_word, dot_word);
    compare(
        "average, u32",
        &mut next,
        kernels::average_word,
        average_word,
    );
    compare(
        "average, u32, beside a bit trick",
        &mut next,
        kernels::average_word,
        average_trick,
    );
    let shorts = || from_fn(|_| next() as i16);
    compare(
        "saturating add, 16 bytes",
        shorts,
        kernels::add_vector,
        add_vector,
    );
    let signed = || from_fn(|_| next() as i8);
    compare(
        "dot product, 16 bytes",
        signed,
        kernels::dot_vector,
        dot_vector,
    );
    let bytes = || from_fn(|_| next() as u8);
    compare("average, 16 bytes", bytes, kernels::average_vector, average);
}
