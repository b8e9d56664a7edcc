//! An emulator's results for the floating point that released QEMU lacks.

use intrinsics_differential::Oracle;
use intrinsics_hexagon_tests::{Case, Field, Kind, catalog};

const ROWS: &str = include_str!("../float-reference.tsv");

/// Every row, for vectors of so many bytes.
pub fn oracle(bytes: usize) -> Oracle<Case> {
    let rows = ROWS.lines().filter(|it| !it.starts_with('#'));
    let rows = Vec::from_iter(rows.map(|it| Vec::from_iter(it.split('\t'))));
    let (mut cases, mut before, mut after) = (Vec::new(), Vec::new(), Vec::new());
    for rows in rows.chunk_by(|one, next| one[0] == next[0]) {
        let mut namesakes = catalog().iter().filter(|it| it.name == rows[0][0]);
        let intrinsic = namesakes
            .find(|it| it.bytes == bytes)
            .expect("the catalog has it");
        let case = Case::all(intrinsic).remove(0);
        let (fields, size) = (case.fields(), case.frame_size());
        let (result, operands) = fields.split_first().expect("it has a result");
        let mut frames = [Vec::new(), Vec::new()];
        for row in rows {
            assert_eq!(row.len(), 2 + operands.len(), "{row:?}");
            let mut frame = vec![0; size];
            for (field, text) in operands.iter().zip(&row[1..]) {
                fill(&mut frame, field, text);
            }
            frames[0].extend(&frame);
            fill(&mut frame, result, row[row.len() - 1]);
            frames[1].extend(frame);
        }
        let [given, expected] = frames;
        cases.push(case);
        before.push(given);
        after.push(expected);
    }
    assert_eq!((rows.len(), cases.len()), (4740, 107));
    Oracle {
        cases,
        before,
        after,
    }
}

fn fill(frame: &mut [u8], field: &Field, text: &str) {
    let (place, patterns) = (
        &mut frame[field.place.clone()],
        Vec::from_iter(text.split(':')),
    );
    let length = place.len() / patterns.len();
    for (vector, pattern) in place.chunks_mut(length).zip(patterns) {
        let bits = u64::from_str_radix(pattern, 16).expect("it is hexadecimal");
        let true_byte = if field.operand.kind == Kind::Predicate {
            0xff
        } else {
            1
        };
        vector.copy_from_slice(&(bits * true_byte).to_be_bytes().repeat(length / 8));
    }
}
