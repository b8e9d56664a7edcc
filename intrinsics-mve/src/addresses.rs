//! The 32-bit addresses in the lanes of the `_base` gathers and scatters, on a machine that has more.

/// Gives the address of `start` for a lane, and lets this thread's gathers and scatters reach `count` elements by it.
///
/// On the device this is `start as u32`. A PC has longer addresses, so there each thread remembers the last 16 buffers
/// that it has exposed. An address that is in none of them panics, unless Linux has memory at it.
///
/// ```
/// use intrinsics_mve::*;
///
/// let words = [10, 11, 12, 13];
/// let start = expose(words.as_ptr(), words.len());
/// let addresses = vddupq_n_u32::<4>(start.wrapping_add(12));
/// // SAFETY: each address is that of a word.
/// let reversed = unsafe { vldrwq_gather_base_s32::<0>(addresses) };
/// assert_eq!(reversed.to_array(), [13, 12, 11, 10]);
/// ```
#[inline]
pub fn expose<T>(start: *const T, count: usize) -> u32 {
    let start = start.expose_provenance();
    machine::remember(start, count.saturating_mul(size_of::<T>()));
    start as u32
}

/// Makes this thread forget the buffers that it has given to [`expose`].
#[inline]
pub fn forget_exposed() {
    machine::forget();
}

#[inline(always)]
#[allow(dead_code, reason = "only the semantics call it")]
#[track_caller]
pub(crate) fn pointer_at(address: u32) -> *mut u8 {
    core::ptr::with_exposed_provenance_mut(machine::widen(address))
}

cfg_select! {
    any(target_pointer_width = "32", target_os = "none") => {
        mod machine {
            #[inline(always)]
            pub fn remember(_start: usize, _size: usize) {}

            #[inline(always)]
            pub fn forget() {}

            #[inline(always)]
            pub fn widen(address: u32) -> usize {
                address as usize
            }
        }
    }
    _ => {
        use wide as machine;
    }
}

#[cfg(not(any(target_pointer_width = "32", target_os = "none")))]
mod wide {
    extern crate std;

    use core::cell::RefCell;
    use std::vec::Vec;

    const MOST_BUFFERS: usize = 16;

    std::thread_local! {
        /// The start and the size of each, the latest first.
        static BUFFERS: RefCell<Vec<(usize, usize)>> = const { RefCell::new(Vec::new()) };
    }

    pub fn remember(start: usize, size: usize) {
        BUFFERS.with_borrow_mut(|buffers| {
            let same = buffers.extract_if(.., |it| it.0 == start);
            let size = same.fold(size, |size, it| size.max(it.1));
            buffers.insert(0, (start, size));
            buffers.truncate(MOST_BUFFERS);
        });
    }

    pub fn forget() {
        BUFFERS.with_borrow_mut(Vec::clear);
    }

    #[track_caller]
    pub fn widen(address: u32) -> usize {
        let (found, is_alone) = BUFFERS.with_borrow(|buffers| {
            let mut all = buffers.iter().filter_map(|&(start, size)| {
                let offset = address.wrapping_sub(start as u32) as usize;
                (offset < size).then(|| start + offset)
            });
            let first = all.next();
            (first, all.all(|it| Some(it) == first))
        });
        let cause = match found {
            Some(found) if is_alone => return found,
            Some(_) => {
                "in two exposed buffers: call `intrinsics_mve::forget_exposed`, and expose only one"
            }
            None if is_mapped(address) => return address as usize,
            None => "in no buffer that this thread has given to `intrinsics_mve::expose`",
        };
        panic!("a gather or a scatter has the 32-bit address {address:#x}, which is {cause}");
    }

    /// Memory below 4 GiB needs no exposing.
    #[cfg(all(target_os = "linux", not(miri)))]
    fn is_mapped(address: u32) -> bool {
        const MS_ASYNC: i32 = 1;
        // SAFETY: these are the C library's signatures. With that flag, `msync` only looks the page up.
        unsafe extern "C" {
            safe fn getpagesize() -> i32;
            safe fn msync(page: usize, size: usize, flags: i32) -> i32;
        }
        let page = address - address % getpagesize().unsigned_abs();
        msync(page as usize, 1, MS_ASYNC) == 0
    }

    #[cfg(not(all(target_os = "linux", not(miri))))]
    fn is_mapped(_address: u32) -> bool {
        false
    }
}
