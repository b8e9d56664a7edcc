//! The product of two matrices of `i8`, with sums in `i32`.

use intrinsics_hexagon::v128::*;

/// The columns of the right matrix and of the product: one word of a vector each.
pub const COLUMNS: usize = HvxVector::BYTES / 4;

/// Four neighbours in a row of the left matrix, aligned so that one load reads them.
#[derive(Clone, Copy)]
#[repr(C, align(4))]
pub struct Quad(pub [i8; 4]);

/// Rearranges the right matrix so that each word holds four neighbours in a column.
pub fn pack(right: &[[i8; COLUMNS]], packed: &mut [HvxVector]) {
    assert_eq!(right.len(), 4 * packed.len());
    for (rows, vector) in right.chunks_exact(4).zip(packed) {
        let lanes: [i8; 4 * COLUMNS] = core::array::from_fn(|lane| rows[lane % 4][lane / 4]);
        *vector = lanes.into();
    }
}

/// Multiplies `left`, whose rows have a quad for each vector of `packed`, by the packed matrix.
#[inline]
pub fn matmul(left: &[Quad], packed: &[HvxVector], product: &mut [HvxVector]) {
    for (n, output) in product.iter_mut().enumerate() {
        let row = &left[n * packed.len()..][..packed.len()];
        let mut sums = Q6_V_vzero();
        for (&columns, quad) in packed.iter().zip(row) {
            let word = i32::from_le_bytes(quad.0.map(i8::cast_unsigned));
            sums = Q6_Vw_vrmpyacc_VwVbVb(sums, columns, Q6_V_vsplat_R(word));
        }
        *output = sums;
    }
}

/// The same in plain Rust, on the right matrix as it was.
pub fn matmul_plain(left: &[Quad], right: &[[i8; COLUMNS]], product: &mut [[i32; COLUMNS]]) {
    for (row, sums) in left.chunks_exact(right.len() / 4).zip(product) {
        *sums = core::array::from_fn(|column| {
            let pairs = row.iter().flat_map(|quad| quad.0).zip(right);
            pairs
                .map(|(a, b)| i32::from(a) * i32::from(b[column]))
                .sum()
        });
    }
}
