//! Loads, stores and addressing modes.
//!
//! Where the hardware would silently round an address down or drop a lane, a debug build panics and
//! a release build does as the hardware does.

use super::bits::{sxt, zxt};
use super::register::{Integer, Register, count, index};

/// `*const T` or `*mut T`.
pub(crate) trait Pointer: Copy {
    type Element;

    fn address(self) -> usize;
    fn moved_to(self, address: usize) -> Self;
}

macro_rules! pointers {
    ($($pointer:ty),*) => {$(
        impl<T> Pointer for $pointer {
            type Element = T;

            #[inline]
            fn address(self) -> usize {
                self.addr()
            }
            #[inline]
            fn moved_to(self, address: usize) -> Self {
                self.with_addr(address)
            }
        }
    )*};
}

pointers!(*const T, *mut T);

#[inline]
#[track_caller]
fn aligned<P: Pointer>(pointer: P, alignment: usize) -> P {
    let address = pointer.address();
    debug_assert!(
        address.is_multiple_of(alignment),
        "the address {address:#x} is not aligned to {alignment} bytes"
    );
    pointer.moved_to(address & !(alignment - 1))
}

/// # Safety
///
/// `pointer` is valid for a read.
#[inline]
#[track_caller]
pub(crate) unsafe fn load<T>(pointer: *const T) -> T {
    // SAFETY: the caller promises it.
    unsafe { aligned(pointer, size_of::<T>()).read() }
}

/// # Safety
///
/// `pointer` is valid for a write.
#[inline]
#[track_caller]
pub(crate) unsafe fn store<T>(pointer: *mut T, value: T) {
    // SAFETY: the caller promises it.
    unsafe { aligned(pointer, size_of::<T>()).write(value) }
}

/// # Safety
///
/// The cache line at `pointer` is valid for a write.
#[inline]
#[track_caller]
pub(crate) unsafe fn zero_line(pointer: *mut u8) {
    // SAFETY: the caller promises it.
    unsafe { store(pointer.cast(), [0_u8; 32]) }
}

/// The step in a modifier register, in elements.
#[inline]
pub(crate) fn step_in(modifier: i32) -> i32 {
    let modifier = i64::from(modifier);
    sxt(modifier >> 28 << 7 | zxt(modifier >> 17, 7), 11) as i32
}

/// Returns `*cursor`, and advances it by `step` bytes round the buffer that `modifier` describes.
#[inline]
pub(crate) fn circular<P: Pointer>(cursor: &mut P, step: i32, modifier: i32, base: usize) -> P {
    let (here, length) = (*cursor, index(zxt(modifier.into(), 17)));
    // The older way has no base: the buffer is aligned to a power of two that the modifier gives.
    let (start, end) = match modifier >> 24 & 15 {
        0 if length >= 4 => (base, base.wrapping_add(length)),
        power => {
            let start = here.address() & usize::MAX << (power + 2);
            (start, start | length)
        }
    };
    *cursor = here.moved_to(match here.address().wrapping_add_signed(step as isize) {
        next if next >= end => next.wrapping_sub(length),
        next if next < start => next.wrapping_add(length),
        next => next,
    });
    here
}

/// The same for a buffer of `size` elements that is aligned to `2^power` of them.
#[inline]
#[track_caller]
pub(crate) fn circular_aligned<P: Pointer>(cursor: &mut P, step: i32, size: i32, power: i32) -> P {
    let shift = size_of::<P::Element>().ilog2() as i32;
    debug_assert!(
        (3 - shift..=17 - shift).contains(&power),
        "`k` is {power}, but the buffer's alignment must be from 8 bytes to 128 KiB"
    );
    let modifier = power.wrapping_add(shift - 2) << 24 | size << shift;
    circular(cursor, step << shift, modifier, 0)
}

/// Returns `*cursor` with its low 16 bits reversed, and advances it in `2^log2_size` elements.
#[inline]
#[track_caller]
pub(crate) fn bit_reversed<P: Pointer>(cursor: &mut P, log2_size: i32) -> P {
    let most = 16 - size_of::<P::Element>().ilog2() as i32;
    debug_assert!(
        (0..=most).contains(&log2_size),
        "`log2bufsize` is {log2_size}, but must be from 0 to {most}"
    );
    let (here, address) = (*cursor, cursor.address());
    *cursor = here.moved_to(address.wrapping_add(1 << (most - log2_size)));
    here.moved_to(address & !0xffff | usize::from((address as u16).reverse_bits()))
}

/// Stores the bytes of `value` whose bytes of `mask` are `wanted`.
///
/// # Safety
///
/// Those bytes of `place` are valid for writes.
#[inline]
#[track_caller]
pub(crate) unsafe fn store_where<V: Register>(
    mask: impl Register,
    wanted: bool,
    place: *mut V,
    value: V,
) {
    let place = aligned(place, size_of::<V>()).cast::<u8>();
    for n in (0..size_of::<V>()).filter(|&n| (mask.b(n) != 0) == wanted) {
        // SAFETY: the caller promises it.
        unsafe { place.wrapping_add(n).write(value.all()[n]) };
    }
}

/// The memory that a scatter or a gather may touch.
#[derive(Clone, Copy)]
pub(crate) struct Region {
    start: *mut u8,
    /// The offset of its last byte.
    last: usize,
}

impl Region {
    #[inline]
    pub(crate) fn new(start: *const u8, last: i32) -> Self {
        Self {
            start: start.cast_mut(),
            last: last.cast_unsigned() as usize,
        }
    }

    /// Where lane `i` is, and which of its bytes `mask` chooses. A lane that leaves the region has none.
    #[inline]
    #[track_caller]
    fn lane<L>(
        self,
        i: usize,
        offset: i64,
        mask: Option<impl Register>,
    ) -> (*mut u8, impl Iterator<Item = usize>) {
        let (offset, size, last) = (index(offset), size_of::<L>(), self.last);
        let chosen = move |&n: &usize| mask.is_none_or(|mask| mask.b(i * size + n) != 0);
        let is_inside = offset.saturating_add(size - 1) <= last;
        debug_assert!(
            is_inside || !(0..size).any(|n| chosen(&n)),
            "lane {i} has {size} bytes at offset {offset}, but the region ends at offset {last}"
        );
        let bytes = 0..if is_inside { size } else { 0 };
        (
            aligned(self.start, size).wrapping_add(offset),
            bytes.filter(chosen),
        )
    }
}

/// Copies lane `i` of `*place` from `offset(i)` in `region`.
///
/// # Safety
///
/// The region is valid for reads, and `place` for a write.
#[inline]
#[track_caller]
pub(crate) unsafe fn gather<L: Integer, V: Register, Q: Register>(
    region: Region,
    offset: impl Fn(usize) -> i64,
    mask: Option<Q>,
    place: *mut V,
) {
    let place = aligned(place, size_of::<V>()).cast::<u8>();
    // The destination may lie in the region, so every read comes first.
    let mut gathered = [None; 128];
    for i in 0..count::<L, V>() {
        let (lane, bytes) = region.lane::<L>(i, offset(i), mask);
        for n in bytes {
            // SAFETY: it is within the region.
            gathered[i * size_of::<L>() + n] = Some(unsafe { lane.add(n).read() });
        }
    }
    for (n, byte) in gathered.into_iter().enumerate() {
        if let Some(byte) = byte {
            // SAFETY: it is within `*place`.
            unsafe { place.add(n).write(byte) };
        }
    }
}

/// Stores or adds lane `i` of `values` at `offset(i)` in `region`, the lowest lane first.
/// Only an addition needs an aligned offset.
///
/// # Safety
///
/// The region is valid for reads and writes.
#[inline]
#[track_caller]
pub(crate) unsafe fn scatter<L: Integer, V: Register, Q: Register>(
    region: Region,
    offset: impl Fn(usize) -> i64,
    mask: Option<Q>,
    values: V,
    adds: bool,
) {
    for i in 0..count::<L, V>() {
        let mut value = values.lane::<L>(i);
        let (lane, bytes) = region.lane::<L>(i, offset(i), mask);
        let lane = aligned(lane, if adds { size_of::<L>() } else { 1 });
        for n in bytes {
            let byte = lane.wrapping_add(n);
            if adds {
                // SAFETY: it is within the region.
                value += i64::from(unsafe { byte.read() }) << (8 * n);
            }
            // SAFETY: it is within the region.
            unsafe { byte.write(value.ub(n) as u8) };
        }
    }
}
