//! Atomic operations, fences and the tests of an address's space.

use std::sync::atomic::{self, Ordering::SeqCst};

use super::{integer, scalar};
use crate::host::check::{self, Effect, Order, Scope, Spaces};
use crate::host::current::{self, ATOMIC_COST};
use crate::host::memory::invalid_access;
use crate::space::sealed::Kind;
use crate::space::{self, Space};
use crate::types::bits::{Bits, IntegerLanes};
use crate::types::format::Format;
use crate::{Element, Pointer, RE, WORKGROUP};

#[inline(always)]
#[track_caller]
fn require_atomic<S: Space, T: Bits>(pointer: Pointer<'_, S, T>) {
    if !matches!(pointer.kind(), Kind::Global | Kind::Shared) {
        invalid_access("an atomic operation needs global or shared memory");
    }
}

#[inline(always)]
#[track_caller]
fn update<S: Space, T: Bits>(
    pointer: Pointer<'_, S, T>,
    order: i32,
    change: impl Fn(T) -> Option<T>,
) -> T {
    require_atomic(pointer);
    let old = pointer.update(&change);
    if pointer.is_checked() {
        let (new, order) = (change(old), Order::of(order));
        let effect = new.map_or(Effect::AtomicRead(order), |_| Effect::AtomicUpdate(order));
        pointer.report(
            effect,
            new.is_some_and(|new| T::to_word(new) != T::to_word(old)),
        );
    }
    current::with(|current| current.spend_turn(ATOMIC_COST));
    old
}

#[inline]
#[track_caller]
pub(crate) fn atomic_load<S: Space, T: Bits>(pointer: Pointer<'_, S, T>, order: i32) -> T {
    require_atomic(pointer);
    let value = pointer.read(SeqCst);
    if pointer.is_checked() {
        pointer.report(Effect::AtomicRead(Order::of(order)), false);
    }
    current::with(|current| current.spend_turn(ATOMIC_COST));
    value
}

#[inline]
#[track_caller]
pub(crate) fn atomic_store<S: Space, T: Bits>(pointer: Pointer<'_, S, T>, value: T, order: i32) {
    require_atomic(pointer);
    if pointer.is_checked() {
        let changes = T::to_word(pointer.read(SeqCst)) != T::to_word(value);
        pointer.report(Effect::AtomicWrite(Order::of(order)), changes);
    }
    pointer.write(value, SeqCst);
}

/// It compares bits, for floats too.
#[inline]
#[track_caller]
pub(crate) fn cas<S: Space, T: Bits>(
    pointer: Pointer<'_, S, T>,
    expected: T,
    new: T,
    order: i32,
) -> T {
    update(pointer, order, |old| {
        (T::to_word(old) == T::to_word(expected)).then_some(new)
    })
}

macro_rules! updates {
    ($($name:ident<$bound:ident>(|$old:pat_param, $value:ident| $new:expr);)*) => {$(
        #[inline]
        #[track_caller]
        pub(crate) fn $name<S: Space, T: $bound>(pointer: Pointer<'_, S, T>, $value: T, order: i32) -> T {
            update(pointer, order, |$old| Some($new))
        }
    )*};
}

updates! {
    iatom_add<IntegerLanes>(|old, value| integer::iadd(old, value, false));
    iatom_sub<IntegerLanes>(|old, value| integer::isub(old, value, false));
    iatom_min<IntegerLanes>(|old, value| integer::min(old, value));
    iatom_max<IntegerLanes>(|old, value| integer::max(old, value));
    iatom_and<Bits>(|old, value| T::from_word(T::to_word(old) & T::to_word(value)));
    iatom_or<Bits>(|old, value| T::from_word(T::to_word(old) | T::to_word(value)));
    iatom_xor<Bits>(|old, value| T::from_word(T::to_word(old) ^ T::to_word(value)));
    iatom_xchg<Bits>(|_, value| value);
    iatom_incwrap<Bits>(|old, limit| {
        let old = T::to_word(old);
        T::from_word(if old < T::to_word(limit) { old + 1 } else { 0 })
    });
    iatom_decwrap<Bits>(|old, limit| {
        T::from_word(T::to_word(old).wrapping_sub(1).min(T::to_word(limit)))
    });
    fatom_add<Format>(|old, value| scalar::add(old, value, RE));
    fatom_sub<Format>(|old, value| scalar::sub(old, value, RE));
    fatom_min<Format>(|old, value| scalar::extreme(scalar::Extreme::Least, old, value, false));
    fatom_max<Format>(|old, value| scalar::extreme(scalar::Extreme::Greatest, old, value, false));
}

#[inline]
fn fence_on(spaces: Spaces, order: i32, scope: i32) {
    let scope = if scope == WORKGROUP {
        Scope::Workgroup
    } else {
        Scope::Gpu
    };
    // Within a work-group, everything happens on one thread.
    if scope == Scope::Gpu {
        atomic::fence(SeqCst);
    }
    check::fence(Order::of(order), scope, spaces);
}

#[inline]
pub(crate) fn fence(order: i32, scope: i32) {
    fence_on(Spaces::BOTH, order, scope);
}

#[inline]
pub(crate) fn fence_global(order: i32, scope: i32) {
    fence_on(Spaces::GLOBAL, order, scope);
}

#[inline]
pub(crate) fn fence_shared(order: i32, scope: i32) {
    fence_on(Spaces::SHARED, order, scope);
}

#[inline]
pub(crate) fn fence_subgroup() {
    check::fence(
        Order {
            acquires: true,
            releases: true,
        },
        Scope::Subgroup,
        Spaces::BOTH,
    );
}

#[inline]
fn all_ones_if(condition: bool) -> u32 {
    if condition { u32::MAX } else { 0 }
}

#[inline]
pub(crate) fn isaddr_private<T: Element>(pointer: Pointer<'_, space::Generic, T>) -> u32 {
    all_ones_if(pointer.kind() == Kind::Private)
}

#[inline]
pub(crate) fn isaddr_shared<T: Element>(pointer: Pointer<'_, space::Generic, T>) -> u32 {
    all_ones_if(pointer.kind() == Kind::Shared)
}

#[inline]
pub(crate) fn isaddr_global<T: Element>(pointer: Pointer<'_, space::Generic, T>) -> u32 {
    all_ones_if(matches!(pointer.kind(), Kind::Global | Kind::Constant))
}
