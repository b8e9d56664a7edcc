//! The macros on the functions that people have. On AArch64 every version that the CPU has is run.

mod opaque;
mod surroundings;

use std::cell::RefCell;
use std::fmt::Debug;
use std::num::ParseIntError;
use std::ops::Add;
use std::panic::{self, Location};
use std::sync::Barrier;
use std::thread;

use intrinsics_aarch64::target::FmvFeatures;
use intrinsics_aarch64::testing::{for_each_version, force};
use intrinsics_aarch64::{cpu, cpu_supports, multiversion, target_clones};

fn features(text: &str) -> FmvFeatures {
    text.parse().unwrap()
}

struct Point {
    x: i32,
    y: i32,
}

#[test]
fn patterns() {
    #[target_clones("sve2", "dotprod", "default")]
    fn sum(
        (a, b): (i32, i32),
        Point { x, y }: Point,
        &c: &i32,
        mut d: i32,
        _: u8,
        r#in @ [e, ..]: [i32; 2],
    ) -> i32 {
        d += r#in[1];
        a + b + x + y + c + d + e
    }
    for_each_version(|_| {
        assert_eq!(
            sum((1, 2), Point { x: 4, y: 8 }, &16, 32, 0, [64, 128]),
            255
        )
    });
}

#[test]
fn lifetimes() {
    #[target_clones("sve2", "dotprod", "default")]
    fn first_word(text: &str) -> &str {
        text.split(' ').next().unwrap_or_default()
    }
    #[target_clones("sve2", "dotprod", "default")]
    fn longer<'a, 'b: 'a>(
        a: &'a str,
        b: &'b str,
        length: &dyn for<'c> Fn(&'c str) -> usize,
    ) -> &'a str {
        if length(a) < length(b) { b } else { a }
    }
    for_each_version(|_| assert_eq!(longer(first_word("a b c"), "de", &str::len), "de"));
}

#[test]
fn generics() {
    #[target_clones("sve2", "dotprod", "default")]
    fn total<T, const N: usize>(items: [T; N], map: impl Fn(T) -> T) -> T
    where
        T: Add<Output = T> + Default,
    {
        items.into_iter().map(map).fold(T::default(), T::add)
    }
    #[target_clones("sve2", "default")]
    fn size<T>() -> usize {
        size_of::<T>()
    }
    for_each_version(|_| {
        assert_eq!(total([1, 2, 3], |x| x * 2), 12);
        assert_eq!(total([0.5, 0.25], |x| x), 0.75);
        assert_eq!((size::<u8>(), size::<u64>()), (1, 8));
    });
}

#[derive(Debug, PartialEq)]
struct Stack<Item>(Vec<Item>);

impl<Item: Clone> Stack<Item> {
    #[target_clones("sve2", "dotprod", "default")]
    fn new() -> Self {
        Self(Vec::new())
    }

    #[target_clones("sve2", "dotprod", "default")]
    fn with(mut self, items: impl IntoIterator<Item = Item>) -> Self {
        self.0.extend(items);
        self
    }

    #[target_clones("sve2", "dotprod", "default")]
    fn slice(&mut self, (from, to): (usize, usize)) -> Option<&mut [Item]> {
        let tail = self.0.get_mut(from..)?;
        tail.get_mut(..to - from)
    }

    #[target_clones("sve2", "dotprod", "default")]
    #[allow(clippy::boxed_local)]
    fn take(self: Box<Self>, into: &mut Vec<Item>) {
        if self.0.is_empty() {
            return;
        }
        into.extend(self.0);
    }

    #[target_clones("sve2", "dotprod", "default", generic)]
    fn twice(item: Item) -> [Item; 2] {
        [item.clone(), item]
    }
}

#[test]
fn methods() {
    for_each_version(|_| {
        let mut stack = Stack::new().with(Stack::twice(7)).with([8]);
        stack.slice((1, 3)).unwrap()[0] = 0;
        assert_eq!(stack.slice((4, 5)), None);
        let mut items = Vec::new();
        Box::new(stack).take(&mut items);
        assert_eq!(items, [7, 0, 8]);
        assert_eq!(Stack::twice("a"), ["a", "a"]);
    });
}

#[test]
fn traits() {
    trait Shape {
        fn sides(&self) -> &[u32];

        #[target_clones("sve2", "dotprod", "default")]
        fn perimeter(&self) -> u32 {
            self.sides().iter().sum()
        }
    }
    impl<const N: usize> Shape for [u32; N] {
        #[target_clones("sve2", "dotprod", "default")]
        fn sides(&self) -> &[u32] {
            &self[..N]
        }
    }
    for_each_version(|_| assert_eq!((&[3u32, 4, 5] as &dyn Shape).perimeter(), 12));
}

#[test]
fn parameters_of_an_impl() {
    struct View<'a, T>(&'a T);
    impl<'a, T: Debug> View<'a, T> {
        #[target_clones("sve2", "dotprod", "default")]
        fn show(value: &'a T) -> Box<dyn Debug + 'a> {
            Box::new(View(value).0)
        }
    }
    for_each_version(|_| {
        assert_eq!(
            format!("{:?}{:?}", View::show(&1), View::show(&'x')),
            "1'x'"
        )
    });
}

#[test]
fn unsafe_and_extern() {
    /// # Safety
    /// `at` is readable.
    #[target_clones("sve2", "dotprod", "default")]
    unsafe extern "C" fn read(at: *const u8) -> u8 {
        // SAFETY: the caller promises it.
        unsafe { *at }
    }
    let pointer: unsafe extern "C" fn(*const u8) -> u8 = read;
    // SAFETY: a reference is readable.
    for_each_version(|_| assert_eq!(unsafe { pointer(&9) }, 9));
}

/// Public, so that clippy checks what it does with the pointer.
#[target_clones("sve2", "default")]
pub fn is_null(at: *const u8) -> bool {
    at.is_null()
}

#[test]
fn pointers_in_a_safe_function() {
    for_each_version(|_| assert!(is_null(std::ptr::null()) && !is_null(&0)));
}

#[test]
fn control_flow() {
    #[target_clones("sve2", "dotprod", "default")]
    fn factorial(text: &str) -> Result<u64, ParseIntError> {
        let n: u64 = text.parse()?;
        if n == 0 {
            return Ok(1);
        }
        Ok(n * factorial(&(n - 1).to_string())?)
    }
    #[target_clones("sve2", "dotprod", "default")]
    fn fail() -> ! {
        panic::resume_unwind(Box::new(()))
    }
    for_each_version(|_| {
        assert_eq!(factorial("5"), Ok(120));
        assert!(factorial("x").is_err());
        assert!(panic::catch_unwind(fail).is_err());
    });
}

#[test]
fn arguments_are_dropped_as_in_a_plain_function() {
    struct Noisy<'a>(u8, &'a RefCell<Vec<u8>>);
    impl Drop for Noisy<'_> {
        fn drop(&mut self) {
            self.1.borrow_mut().push(self.0);
        }
    }
    impl Noisy<'_> {
        #[target_clones("sve2", "default")]
        fn consume(self, _: Self, _named: Self) {
            self.1.borrow_mut().push(0);
        }
    }
    struct Pair<'a>(#[expect(dead_code)] Noisy<'a>, Noisy<'a>);
    impl Pair<'_> {
        #[target_clones("sve2", "default")]
        fn second(self) -> u8 {
            let second = &self.1;
            second.0
        }
    }
    for_each_version(|_| {
        let log = RefCell::default();
        Noisy(3, &log).consume(Noisy(2, &log), Noisy(1, &log));
        assert_eq!(*log.borrow(), [0, 1, 2, 3]);
        assert_eq!(Pair(Noisy(4, &log), Noisy(5, &log)).second(), 5);
        assert_eq!(log.borrow()[4..], [4, 5]);
    });
}

#[test]
fn attributes() {
    #[target_clones("sve2", "dotprod", "default")]
    #[track_caller]
    #[inline(always)]
    #[must_use]
    fn line() -> u32 {
        #![expect(unused_variables)]
        let unused = 0;
        Location::caller().line()
    }
    for_each_version(|_| assert_eq!(line(), line!()));
}

#[test]
fn inside_a_macro() {
    macro_rules! kernel {
        ($version:literal, $name:ident($argument:ident: $type:ty) $body:block) => {
            #[target_clones($version, "default")]
            fn $name($argument: $type) -> $type $body
        };
    }
    kernel!("dotprod", double(x: u8) { x * 2 });
    for_each_version(|_| assert_eq!(double(4), 8));
}

multiversion! {
    #[target_version("default")]
    fn which() -> &'static str { "default" }
    #[target_version("dotprod")]
    fn which() -> &'static str { "dotprod" }
    #[target_version("sme")]
    fn which() -> &'static str { "sme" }
    #[target_version("simd")]
    fn which() -> &'static str { "simd" }
    #[cfg(any())]
    #[target_version("lse;priority=9")]
    fn which() -> &'static str { left_out() }

    #[target_clones("crc", "default")]
    fn next<T: Add<u8, Output = T>>(value: T) -> T { value + 1 }
    #[target_version("sve")]
    fn next<T: Add<u8, Output = T>>(other_name: T) -> T { other_name + 2 }
}

impl Point {
    multiversion! {
        #[target_version("dotprod")]
        #[allow(unused_variables)]
        fn pick(&self, unused: u8) -> i32 { self.x }
        #[target_version("default")]
        fn pick(&self, _: u8) -> i32 { self.y }
    }
}

struct Machine;

impl Machine {
    multiversion! {
        #[target_version("sme")]
        fn vector_bytes(&self) -> usize {
            let bytes;
            // SAFETY: this version runs only with SME, and the instruction only reads a length.
            unsafe { std::arch::asm!(".arch_extension sme", "rdsvl {}, 1", out(reg) bytes) };
            bytes
        }
        #[target_version("sve")]
        fn vector_bytes(&self) -> usize {
            let bytes;
            // SAFETY: this version runs only with SVE, and the instruction only reads a length.
            unsafe { std::arch::asm!("cntb {}", out(reg) bytes) };
            bytes
        }
        #[target_version("default")]
        fn vector_bytes(&self) -> usize { 16 }
    }
}

#[test]
fn a_version_uses_its_instructions() {
    for_each_version(|_| assert!([16, 32, 64, 128, 256].contains(&Machine.vector_bytes())));
}

/// Those of `versions` that this CPU can run.
fn runnable(versions: &[&'static str]) -> Vec<&'static str> {
    let can_run = |version: &&str| cpu::features().is_superset_of(features(version));
    versions.iter().copied().filter(can_run).collect()
}

const WHICH: [&str; 4] = ["sme", "dotprod", "simd", "default"];

#[test]
fn a_version_is_forced_by_its_string() {
    let best = runnable(&WHICH)[0];
    assert_eq!(which(), best);
    for version in WHICH {
        assert_eq!(force(features(version), which), runnable(&[version]).pop());
    }
    assert_eq!(which(), best);

    let point = Point { x: 1, y: 2 };
    assert_eq!(
        force(features("default"), || (next(0), point.pick(0))),
        Some((1, 2))
    );
    let both = runnable(&["sve+dotprod"]).pop().map(|_| (2, 1));
    assert_eq!(
        force(features("sve+dotprod"), || (next(0), point.pick(0))),
        both
    );
}

#[test]
fn each_version_gets_a_turn() {
    let mut seen = Vec::new();
    for_each_version(|_| seen.push(which()));
    seen.dedup();
    assert_eq!(seen, runnable(&WHICH));
}

#[test]
fn forcing_reaches_cpu_supports_and_ends_with_a_panic() {
    let has = || cpu_supports!("dotprod");
    let unforced = !runnable(&["dotprod"]).is_empty();
    assert_eq!(has(), unforced);
    let outcome =
        panic::catch_unwind(|| force(FmvFeatures::EMPTY, || panic::resume_unwind(Box::new(has()))));
    assert_eq!(outcome.unwrap_err().downcast_ref(), Some(&false));
    assert_eq!(has(), unforced);
}

#[test]
fn threads_force_on_their_own() {
    let versions = runnable(&WHICH);
    let start = Barrier::new(versions.len() + 1);
    thread::scope(|scope| {
        for &version in &versions {
            let start = &start;
            scope.spawn(move || {
                start.wait();
                (0..500).for_each(|_| assert_eq!(force(features(version), which), Some(version)));
            });
        }
        start.wait();
        (0..5000).for_each(|_| assert_eq!(which(), versions[0]));
    });
}
