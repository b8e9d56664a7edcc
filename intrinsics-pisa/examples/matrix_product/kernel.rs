use intrinsics_pisa::*;

/// The side of a work-group, and of a tile in words.
pub const TILE: usize = 16;

/// `product = a * b`, with a work-item for each element.
///
/// The rows of `a` and the columns of `b` are `depth` words of four `i8` each. All three sizes are
/// multiples of [`TILE`], and each of `tiles` is that squared.
pub fn matrix_product(
    a: Global<u32>,
    b: Global<u32>,
    product: Global<i32>,
    depth: usize,
    tiles: [Shared<u32>; 2],
) {
    let [a_tile, b_tile] = tiles;
    let (x, y) = (local_id_x() as usize, local_id_y() as usize);
    let (column, row) = (global_id_x() as usize, global_id_y() as usize);

    let mut sum = 0;
    for start in (0..depth).step_by(TILE) {
        a_tile.store(y * TILE + x, a.load(row * depth + start + x));
        b_tile.store(y * TILE + x, b.load(column * depth + start + y));
        workgroup_barrier();
        for k in 0..TILE {
            sum = dp4a_ss::<false>(sum, a_tile.load(y * TILE + k), b_tile.load(k * TILE + x));
        }
        workgroup_barrier();
    }
    product.store(row * global_size_x() as usize + column, sum);
}
