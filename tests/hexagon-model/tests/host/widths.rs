//! QEMU has no 64-byte mode, so each 64-byte function is compared with its 128-byte namesake.
//!
//! The wide call gets every piece of each vector twice, and the narrow call gets it once. Its result
//! must then be every other piece of the wide one.

use intrinsics_hexagon_model_tests::cases::{cases, modelled};
use intrinsics_hexagon_model_tests::inputs::random_frames;
use intrinsics_hexagon_model_tests::{difference, field, number, run, set};
use intrinsics_hexagon_tests::{Case, Kind, MEMORY_SIZE};

const CALLS: usize = 48;

fn mnemonic(case: &Case) -> &str {
    case.intrinsic.name.split('_').nth(2).unwrap_or_default()
}

/// The size of an operand's pieces. It is a whole vector unless lanes travel.
fn piece(case: &Case, operand: &str) -> usize {
    let is_single = case.intrinsic.operands.len() == 1;
    match (mnemonic(case), operand) {
        ("vpack" | "vpacke" | "vpacko", "result") => 32,
        ("vdeal", "result") | ("vshuff", "vu") if is_single => 32,
        ("vdeale", "result") => 16,
        ("vunpack" | "vunpackoor", "result" | "vxx") => 128,
        _ => 64,
    }
}

/// The byte count or the set of block sizes that means to the wide call what `rt` means to the narrow.
fn wide_scalar(case: &Case, rt: u64) -> u64 {
    match mnemonic(case) {
        "valign" | "vlalign" | "vshuff" | "vdeal" | "vsetq" => rt % 64,
        "vsetq2" => (rt + 63) % 64 + 1,
        _ => rt,
    }
}

/// A table holds consecutive entries in its even lanes, and then in its odd ones. This is the wide
/// table that has the entries of `narrow` twice.
fn wide_table(narrow: &[u8], size: usize) -> Vec<u8> {
    let lanes = narrow.chunks(size);
    let entries = lanes.clone().step_by(2).chain(lanes.skip(1).step_by(2));
    entries.flat_map(|entry| entry.repeat(2)).collect()
}

/// What the narrow call's frame has for a frame of the wide one.
fn narrowed(wide: &Case, narrow: &Case, frame: &[u8]) -> Vec<u8> {
    let mut result = vec![0; narrow.frame_size()];
    if wide.has_memory() {
        result[..MEMORY_SIZE].copy_from_slice(&frame[..MEMORY_SIZE]);
    }
    for (from, to) in wide.fields().into_iter().zip(narrow.fields()) {
        let name = from.operand.name.as_str();
        // Only the end of `valign`'s result reaches from one source into the other.
        let skipped = usize::from(name == "result" && mnemonic(wide) == "valign");
        let pieces = frame[from.place].chunks(piece(wide, name));
        result[to.place]
            .copy_from_slice(&pieces.skip(skipped).step_by(2).collect::<Vec<_>>().concat());
    }
    result
}

fn widened(wide: &Case, narrow: &Case, frame: &[u8]) -> Vec<u8> {
    let mut result = vec![0; wide.frame_size()];
    if wide.has_memory() {
        result[..MEMORY_SIZE].copy_from_slice(&frame[..MEMORY_SIZE]);
    }
    for (from, to) in narrow.fields().into_iter().zip(wide.fields()) {
        let (name, bytes, place) = (
            from.operand.name.as_str(),
            &frame[from.place],
            &mut result[to.place],
        );
        match (mnemonic(wide), name) {
            (_, "rt") => set(place, wide_scalar(wide, number(bytes))),
            ("vlut32" | "vlut32or", "vv") => place.copy_from_slice(&wide_table(bytes, 1)),
            ("vlut16" | "vlut16or", "vv") => place.copy_from_slice(&wide_table(bytes, 2)),
            _ if place.len() == bytes.len() => place.copy_from_slice(bytes),
            _ => {
                let pieces = bytes.chunks(piece(wide, name)).map(|piece| piece.repeat(2));
                place.copy_from_slice(&pieces.collect::<Vec<_>>().concat());
            }
        }
    }
    result
}

/// Runs the narrow call. One that writes memory runs again, for the second half of a wide vector.
fn run_narrow(case: &Case, frame: &[u8]) -> Vec<u8> {
    let mut frame = run(case, frame);
    if case.has_memory() {
        let mut fields = case.fields().into_iter();
        let vector =
            fields.find(|it| it.operand.kind == Kind::Address && it.operand.rust.contains("Hvx"));
        if let Some(pointer) = vector.map(|field| &mut frame[field.place]) {
            set(pointer, number(pointer) + 64);
        }
        frame = run(case, &frame);
    }
    frame
}

fn check(wide: &Case, narrow: &Case, calls: usize) -> Option<String> {
    let frames = random_frames(wide, calls);
    frames.chunks(wide.frame_size()).find_map(|frame| {
        let before = narrowed(wide, narrow, frame);
        let expected = narrowed(wide, narrow, &run(wide, &widened(wide, narrow, &before)));
        // The operands that were adjusted for one of the calls are not compared.
        let mut found = run_narrow(narrow, &before);
        for operand in ["rs", "rt", "vv"]
            .into_iter()
            .filter_map(|name| field(narrow, name))
        {
            found[operand.place.clone()].copy_from_slice(&expected[operand.place]);
        }
        difference(narrow, &expected, &found)
    })
}

#[test]
fn each_narrow_function_agrees_with_the_wide_one() {
    let of_width = |bytes| modelled().filter(move |it| it.bytes == bytes);
    let mut differences = Vec::new();
    for (wide, narrow) in of_width(128).zip(of_width(64)) {
        assert_eq!(wide.name, narrow.name);
        let (wide, narrow) = (cases(wide), cases(narrow));
        let calls = CALLS.div_ceil(wide.len());
        differences.extend(wide.iter().zip(&narrow).find_map(|(wide, narrow)| {
            assert_eq!(wide.immediates, narrow.immediates);
            check(wide, narrow, calls)
        }));
    }
    assert_eq!((of_width(64).count(), of_width(128).count()), (533, 533));
    assert!(differences.is_empty(), "{}", differences.concat());
}
