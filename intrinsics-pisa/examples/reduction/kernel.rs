use intrinsics_pisa::*;

/// Writes each group's sum to `sums`, by halving in shared memory. A full group's size is a power
/// of two, and `tile` has that many elements.
pub fn tree_sum(input: Global<u32>, sums: Global<u32>, tile: Shared<u32>) {
    let (local, size) = (local_id_x() as usize, local_size_x() as usize);
    tile.store(local, input.load(global_id_x() as usize));
    workgroup_barrier();

    let mut stride = tile.len() / 2;
    while stride > 0 {
        if local < stride && local + stride < size {
            tile.store(
                local,
                tile.load(local).wrapping_add(tile.load(local + stride)),
            );
        }
        workgroup_barrier();
        stride /= 2;
    }
    if local == 0 {
        sums.store(group_id_x() as usize, tile.load(0));
    }
}

/// Adds all of `input` to `total`, with one atomic operation for each sub-group.
pub fn subgroup_sum(input: Global<u32>, total: Global<u32>) {
    let sum = ired::<IRED_SUM, _>(input.load(global_id_x() as usize), u32::MAX, 0);
    if lane_id() == 0 {
        iatom_add::<RELAXED, _, _>(total.at(0), sum);
    }
}
