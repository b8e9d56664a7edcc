use intrinsics_pisa::*;

/// The sum of `value` over this lane and those below it.
fn scan_subgroup(mut value: u32) -> u32 {
    for offset in [1, 2, 4, 8, 16] {
        let below = shfl::<SHFL_UP, false, _>(value, offset, u32::MAX, 0);
        // A lane with nothing that far below it gets its own value back.
        if lane_id() >= offset {
            value += below;
        }
    }
    value
}

/// Replaces each element with the sum of it and those before it, in one pass.
///
/// `totals` has a place for each sub-group and one more. `carries` and `ready` have one for each
/// group, and `ready` starts as zeros.
pub fn prefix_sum(
    data: Global<u32>,
    carries: Global<u32>,
    ready: Global<u32>,
    totals: Shared<u32>,
) {
    let (place, group) = (global_id_x() as usize, group_id_x() as usize);
    let subgroup = (local_id_x() / subgroup_size()) as usize;
    let is_last = local_id_x() + 1 == local_size_x();
    let carry_place = totals.len() - 1;

    let mut sum = scan_subgroup(data.load(place));
    if lane_id() + 1 == subgroup_size() {
        totals.store(subgroup, sum);
    }
    workgroup_barrier();
    sum += (0..subgroup)
        .map(|earlier| totals.load(earlier))
        .sum::<u32>();

    // Each group waits for the total of those before it, and passes on its own. PISA does not
    // promise that groups start in order, though the host executor starts them so.
    if is_last {
        let mut carry = 0;
        if group > 0 {
            while atomic_load::<ACQUIRE, _, _>(ready.at(group - 1)) == 0 {}
            carry = carries.load(group - 1);
        }
        carries.store(group, carry + sum);
        atomic_store::<RELEASE, _, _>(ready.at(group), 1);
        totals.store(carry_place, carry);
    }
    workgroup_barrier();
    data.store(place, sum + totals.load(carry_place));
}
