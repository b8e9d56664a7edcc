use intrinsics_pisa::*;

/// Adds to `counts` how often each byte occurs. Each group counts in `bins` first, so that few
/// atomic operations reach global memory.
pub fn histogram(bytes: Constant<u8>, counts: Global<u32>, bins: Shared<u32>) {
    let own_bins = (local_id_x() as usize..bins.len()).step_by(local_size_x() as usize);
    for bin in own_bins.clone() {
        bins.store(bin, 0);
    }
    workgroup_barrier();

    for place in (global_id_x() as usize..bytes.len()).step_by(global_size_x() as usize) {
        iatom_add::<RELAXED, _, _>(bins.at(bytes.load(place).into()), 1);
    }
    workgroup_barrier();

    for bin in own_bins {
        iatom_add::<RELAXED, _, _>(counts.at(bin), bins.load(bin));
    }
}
