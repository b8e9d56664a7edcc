//! Loads and stores on the device.
//!
//! Rust's pointers have no address space, so these are assembly on the space's own addresses.

use core::arch::asm;

use crate::space::sealed::Kind;
use crate::space::{self, Space, Writable};
use crate::types::bits::Bits;
use crate::{Element, Pointer};

/// An address in its own space. That of a private array is generic, like any Rust reference.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub(crate) struct Address(u64);

impl Address {
    #[inline(always)]
    pub(crate) fn on_device(address: u64) -> Self {
        Self(address)
    }

    #[inline(always)]
    pub(crate) fn private<T>(start: *mut T) -> Self {
        Self(start.expose_provenance() as u64)
    }

    #[inline(always)]
    pub(crate) fn advance<T>(self, elements: usize) -> Self {
        Self(self.0 + (elements * size_of::<T>()) as u64)
    }

    #[inline(always)]
    pub(crate) fn generic<S: Space>(self) -> Self {
        macro_rules! cast {
            ($space:literal, $class:ident, $address:expr) => {{
                let generic;
                // SAFETY: the address is in this space, and the cast touches no memory.
                unsafe {
                    asm!(
                        concat!("addrcast.generic", $space, " {}, {};"),
                        out(reg64) generic,
                        in($class) $address,
                        options(pure, nomem, nostack),
                    );
                }
                Self(generic)
            }};
        }
        match S::KIND {
            Kind::Global => cast!(".global", reg64, self.0),
            Kind::Constant => cast!(".const", reg64, self.0),
            Kind::Shared => cast!(".shared", reg32, self.0 as u32),
            Kind::Generic | Kind::Private => self,
        }
    }
}

impl<S: Space, T: Element> Pointer<'_, S, T> {
    #[inline(always)]
    pub(crate) fn address(self) -> u64 {
        self.address.0
    }
}

impl<T: Element> Pointer<'_, space::Generic, T> {
    #[inline(always)]
    pub(crate) fn as_raw(self) -> *mut u8 {
        core::ptr::with_exposed_provenance_mut(self.address() as usize)
    }
}

/// Expands `$access` with the qualifier, register class and address for the pointer's space.
macro_rules! in_space {
    ($access:ident, $pointer:ident $(, $constant:literal)?) => {
        match S::KIND {
            Kind::Global => $access!(".global", reg64, $pointer.address()),
            Kind::Shared => $access!(".shared", reg32, $pointer.address() as u32),
            $(Kind::Constant => $access!($constant, reg64, $pointer.address()),)?
            _ => $access!(".generic", reg64, $pointer.address()),
        }
    };
}
pub(super) use in_space;

#[inline(always)]
pub(crate) fn load<S: Space, T: Bits>(pointer: Pointer<'_, S, T>) -> T {
    macro_rules! read {
        ($text:expr, $class:ident, $address:expr, $register:ident, $type:ty) => {{
            let value: $type;
            // SAFETY: a pointer is in bounds, and whoever made its slice promised no race.
            unsafe {
                asm!(
                    $text,
                    out($register) value,
                    in($class) $address,
                    options(pure, readonly, nostack),
                );
            }
            Bits::to_word(value)
        }};
    }
    macro_rules! access {
        ($space:literal, $class:ident, $address:expr) => {
            match T::WIDTH {
                8 => read!(
                    concat!(
                        "{{\n.reg .8b %byte;\nld",
                        $space,
                        ".8b %byte, [{1}];\nzext.16b.8b {0}, %byte;\n}}"
                    ),
                    $class,
                    $address,
                    reg16,
                    u16
                ),
                16 => read!(
                    concat!("ld", $space, ".16b {}, [{}];"),
                    $class,
                    $address,
                    reg16,
                    u16
                ),
                32 => read!(
                    concat!("ld", $space, ".32b {}, [{}];"),
                    $class,
                    $address,
                    reg32,
                    u32
                ),
                _ => read!(
                    concat!("ld", $space, ".64b {}, [{}];"),
                    $class,
                    $address,
                    reg64,
                    u64
                ),
            }
        };
    }
    T::from_word(in_space!(access, pointer, ".const"))
}

#[inline(always)]
pub(crate) fn store<S: Writable, T: Bits>(pointer: Pointer<'_, S, T>, value: T) {
    let word = T::to_word(value);
    macro_rules! write {
        ($text:expr, $class:ident, $address:expr, $register:ident, $type:ty) => {
            // SAFETY: a pointer is in bounds, and whoever made its slice promised no race.
            unsafe { asm!($text, in($class) $address, in($register) word as $type, options(nostack)) }
        };
    }
    macro_rules! access {
        ($space:literal, $class:ident, $address:expr) => {
            match T::WIDTH {
                8 => write!(
                    concat!(
                        "{{\n.reg .8b %byte;\ntrunc.8b.16b %byte, {1};\nst",
                        $space,
                        ".8b [{0}], %byte;\n}}"
                    ),
                    $class,
                    $address,
                    reg16,
                    u16
                ),
                16 => write!(
                    concat!("st", $space, ".16b [{}], {};"),
                    $class,
                    $address,
                    reg16,
                    u16
                ),
                32 => write!(
                    concat!("st", $space, ".32b [{}], {};"),
                    $class,
                    $address,
                    reg32,
                    u32
                ),
                _ => write!(
                    concat!("st", $space, ".64b [{}], {};"),
                    $class,
                    $address,
                    reg64,
                    u64
                ),
            }
        };
    }
    in_space!(access, pointer);
}

#[cold]
#[track_caller]
pub(crate) fn out_of_bounds(
    _: Kind,
    _noun: &str,
    _start: i128,
    _end: Option<i128>,
    _len: usize,
) -> ! {
    panic!("an index is out of bounds")
}
