//! Feeds arbitrary bytes to the TableGen reader, and prints whatever comes of them.
//!
//! From this folder: `cargo run --release -- -max_total_time=300 -timeout=60 -max_len=2000`.
//! What it finds belongs in `generator/tablegen/tests/library/hostile.rs`.

#![no_main]

use std::io;

use intrinsics_tablegen::{Dag, Parser, Value};
use libfuzzer_sys::{fuzz_mutator, fuzz_target, fuzzer_mutate};

const CORNERS: &str = include_str!("../../tests/differential/corners.td");

fuzz_target!(|bytes: &[u8]| {
    let parser = Parser::new()
        .search_working_directory(false)
        .memory_file("self", String::from_utf8_lossy(bytes))
        .recover_unknown_names(bytes.len().is_multiple_of(2));
    // An error has been rendered by the time that it is returned.
    let Ok(records) = parser.parse_bytes("input", bytes) else {
        return;
    };
    records
        .write_json(io::sink())
        .expect("a sink takes everything");
    records
        .write_records(io::sink())
        .expect("a sink takes everything");
    let mut problems = records.recovered().to_vec();
    for def in records.defs().take(3) {
        for (name, value) in def.fields().take(3) {
            problems.extend(def.get::<Vec<Option<i64>>>(name).err());
            let arguments = value
                .get()
                .into_iter()
                .flat_map(Dag::args)
                .map(|(argument, _)| argument);
            arguments
                .chain(value.get::<Vec<Value>>().unwrap_or_default())
                .for_each(|part| {
                    std::hint::black_box(part.bit_reference());
                });
        }
    }
    std::hint::black_box(records.error(problems));
});

// Byte mutations alone would take hours to discover the grammar, so some append a whole program.
fuzz_mutator!(|data: &mut [u8], size: usize, most: usize, seed: u32| {
    let programs: Vec<&str> = CORNERS.lines().collect();
    let addition = format!(
        "\n{}",
        programs[seed as usize / 8 % programs.len()].replace('⏎', "\n")
    );
    let start = if seed.is_multiple_of(16) { 0 } else { size };
    let end = start + addition.len();
    if !seed.is_multiple_of(8) || end > most {
        return fuzzer_mutate(data, size, most);
    }
    data[start..end].copy_from_slice(addition.as_bytes());
    end
});
