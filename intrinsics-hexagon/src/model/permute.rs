//! Moving bytes between lanes.

use core::mem::swap;

use super::bits::bit;
use super::register::{Integer, Pair, Register, Single, combine, count, index, lanes, zero};

/// Half of `pair`, from byte `offset` on.
#[inline(always)]
pub(crate) fn window<P: Pair>(pair: P, offset: usize) -> P::Single {
    let mut result = zero::<P::Single>();
    let bytes = &pair.all::<u8>()[offset..][..P::SPAN];
    result.all_mut().copy_from_slice(bytes);
    result
}

/// The powers of two below `length`.
#[inline]
pub(crate) fn rising(length: usize) -> impl DoubleEndedIterator<Item = usize> {
    (0..length.ilog2()).map(|power| 1 << power)
}

/// For each size that is a bit of `chosen`, swaps the even blocks of `high` with the odd ones of `low`.
#[inline]
pub(crate) fn transpose<V: Single>(
    mut high: V,
    mut low: V,
    chosen: i64,
    sizes: impl Iterator<Item = usize>,
) -> V::Pair {
    for size in sizes.filter(|size| index(chosen) & size != 0) {
        for n in (0..V::SPAN).filter(|n| n & size == 0) {
            swap(&mut high.all_mut::<u8>()[n], &mut low.all_mut()[n + size]);
        }
    }
    combine(high, low)
}

/// At each stride, a byte whose switch has that bit set takes its partner's value.
#[inline]
pub(crate) fn butterfly<V: Register>(
    bytes: V,
    switches: V,
    strides: impl Iterator<Item = usize>,
) -> V {
    strides.fold(bytes, |bytes, stride| {
        lanes::<u8, _>(|i| bytes.ub(i ^ (index(switches.ub(i)) & stride)))
    })
}

/// Entry `number` of a table of 256, of which `table` holds a segment of 32 bytes or 16 halves.
///
/// A number outside `segment` gives zero if it `must_match`, and otherwise is moved into it.
/// The entries fill the even lanes of `table`, and then its odd lanes.
#[inline(always)]
pub(crate) fn look_up<L: Integer, V: Register>(
    table: &V,
    number: i64,
    segment: i64,
    must_match: bool,
) -> i64 {
    let (length, evens) = (32 / size_of::<L>(), count::<L, V>() / 2);
    let entry = (index(segment & 15) * length + index(number) % length) % 256;
    if must_match && entry != index(number) % 256 {
        return 0;
    }
    let odd = bit(segment, (V::SPAN / 64).ilog2() as usize);
    table.lane::<L>(2 * (entry % evens) + usize::from(odd))
}
