//! Arrays of scalars on the device, in as few loads and stores as their alignment allows.
//!
//! A vector of 32-bit or 64-bit lanes needs only a lane's alignment. One of narrower lanes must be
//! aligned to its whole size, which an array does not promise, so those go one by one.

use core::arch::asm;

use super::memory::in_space;
use crate::Pointer;
use crate::space::sealed::Kind;
use crate::space::{Space, Writable};
use crate::types::bits::Bits;

/// Calls `access` with the first item and the number of items of each instruction.
#[inline(always)]
fn in_runs<T: Bits, const N: usize>(mut access: impl FnMut(usize, usize)) {
    let longest = if T::WIDTH < 32 { 1 } else { 4 };
    for run in 0..N / longest {
        access(run * longest, longest);
    }
    let left = N % longest;
    if left >= 2 {
        access(N - left, 2);
    }
    if left % 2 == 1 {
        access(N - 1, 1);
    }
}

/// Expands `$access` for the vector of `$count` lanes of `T`, after the arguments of `in_space!`.
macro_rules! in_shape {
    ($access:ident, $count:expr, $($place:tt)*) => {
        match (T::WIDTH, $count) {
            (32, 4) => $access!($($place)*, ".v4", ".32b", reg32, u32, x y z w),
            (32, _) => $access!($($place)*, ".v2", ".32b", reg32, u32, x y),
            (_, 4) => $access!($($place)*, ".v4", ".64b", reg64, u64, x y z w),
            _ => $access!($($place)*, ".v2", ".64b", reg64, u64, x y),
        }
    };
}

#[inline(always)]
pub(crate) fn load<S: Space, T: Bits, const N: usize>(from: Pointer<'_, S, [T; N]>) -> [T; N] {
    let mut items = [T::from_word(0); N];
    in_runs::<T, N>(
        #[inline(always)]
        |done, count| {
            let first = from.at(done);
            let items = &mut items[done..done + count];
            macro_rules! read {
            ($space:literal, $class:ident, $address:expr, $vector:literal, $width:literal,
             $register:ident, $type:ty, $($lane:ident)*) => {{
                $(let $lane: $type;)*
                // SAFETY: the lanes are in the array, and whoever made its slice promised no race.
                unsafe {
                    asm!(
                        concat!(
                            "{{\n.reg ", $vector, $width, " %lanes;\n",
                            "ld", $space, $vector, $width, " %lanes, [{}];\n",
                            $("mov", $width, " {}, %lanes.", stringify!($lane), ";\n",)*
                            "}}"
                        ),
                        in($class) $address,
                        $(out($register) $lane,)*
                        options(pure, readonly, nostack),
                    );
                }
                items.copy_from_slice(&[$(T::from_word(Bits::to_word($lane))),*]);
            }};
        }
            macro_rules! access {
            ($($place:tt)*) => { in_shape!(read, count, $($place)*) };
        }
            match count {
                1 => items[0] = first.load(),
                _ => in_space!(access, first, ".const"),
            }
        },
    );
    items
}

#[inline(always)]
pub(crate) fn store<S: Writable, T: Bits, const N: usize>(
    to: Pointer<'_, S, [T; N]>,
    items: [T; N],
) {
    in_runs::<T, N>(
        #[inline(always)]
        |done, count| {
            let first = to.at(done);
            macro_rules! write {
            ($space:literal, $class:ident, $address:expr, $vector:literal, $width:literal,
             $register:ident, $type:ty, $($lane:ident)*) => {{
                let [$($lane),*] = core::array::from_fn(|lane| T::to_word(items[done + lane]) as $type);
                // SAFETY: the lanes are in the array, and whoever made its slice promised no race.
                unsafe {
                    asm!(
                        concat!(
                            "{{\n.reg ", $vector, $width, " %lanes;\n",
                            $("mov", $width, " %lanes.", stringify!($lane), ", {};\n",)*
                            "st", $space, $vector, $width, " [{}], %lanes;\n}}"
                        ),
                        $(in($register) $lane,)*
                        in($class) $address,
                        options(nostack),
                    );
                }
            }};
        }
            macro_rules! access {
            ($($place:tt)*) => { in_shape!(write, count, $($place)*) };
        }
            match count {
                1 => first.store(items[done]),
                _ => in_space!(access, first),
            }
        },
    );
}
