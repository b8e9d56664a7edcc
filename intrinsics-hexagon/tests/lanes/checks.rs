//! Operators and partial accesses against plain Rust. They run on the host and under QEMU, with the
//! types of the module that includes them.

use core::array::from_fn;
use core::hint::black_box;

use intrinsics_hexagon::{Bf16, F16};

use super::{HvxLanes, HvxVector, HvxVectorPair, HvxVectorPred};

const BYTES: usize = HvxVector::BYTES;

/// Random bytes, of which half are those that make the ends of a lane's range.
fn operand(seed: u32) -> HvxVector {
    let mut state = black_box(seed);
    HvxVector::from_array(from_fn::<u8, BYTES, _>(|_| {
        state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        let edges = [0, 0xff, 0x7f, 0x80];
        *edges
            .get(state as usize >> 29)
            .unwrap_or(&((state >> 16) as u8))
    }))
}

macro_rules! integers {
    ($($lane:ident $($abs:ident)?),*) => {$({
        type Lanes = HvxLanes<$lane>;
        const N: usize = Lanes::COUNT;

        #[track_caller]
        fn check(found: Lanes, a: Lanes, b: Lanes, expected: &dyn Fn($lane, $lane) -> $lane) {
            let (a, b) = (a.to_array::<N>(), b.to_array::<N>());
            assert_eq!(found.to_array::<N>(), from_fn(|n| expected(a[n], b[n])));
        }

        for round in 0..40 {
            let (a, b) = (Lanes::new(operand(2 * round)), Lanes::new(operand(2 * round + 1)));
            let truths = |q: HvxVectorPred| q.select(Lanes::splat(!0), Lanes::default());
            check(a + b, a, b, &$lane::wrapping_add);
            check(a - b, a, b, &$lane::wrapping_sub);
            check(a * b, a, b, &$lane::wrapping_mul);
            check(-a, a, b, &|a, _| a.wrapping_neg());
            check(a << round, a, b, &|a, _| a.wrapping_shl(round));
            check(a >> round, a, b, &|a, _| a.wrapping_shr(round));
            check(a & !b, a, b, &|a, b| a & !b);
            check(a.min(b), a, b, &$lane::min);
            check(a.max(b), a, b, &$lane::max);
            check(a.saturating_add(b), a, b, &$lane::saturating_add);
            check(a.saturating_sub(b), a, b, &$lane::saturating_sub);
            check(truths(a.greater(b)), a, b, &|a, b| if a > b { !0 } else { 0 });
            check(truths(a.less(b)), a, b, &|a, b| if a < b { !0 } else { 0 });
            check(truths(a.equal(a.min(b))), a, b, &|a, b| if a <= b { !0 } else { 0 });
            $(check(a.$abs(), a, b, &|a, _| a.wrapping_abs());)?

            let mut assigned = a;
            assigned -= b;
            check(assigned, a, b, &$lane::wrapping_sub);

            let lanes = a.to_array::<N>();
            check(Lanes::splat(lanes[0]), a, b, &|_, _| lanes[0]);
            assert_eq!(a.reduce_sum(), lanes.into_iter().fold(0, $lane::wrapping_add));
            assert_eq!(Some(a.reduce_min()), lanes.into_iter().min());
            assert_eq!(Some(a.reduce_max()), lanes.into_iter().max());
        }
    })*};
}

pub fn integer_arithmetic() {
    integers!(u8, i8 abs, u16, i16 abs, u32, i32 abs);
}

pub fn bit_operators() {
    macro_rules! check {
        ($array:ty: $a:expr, $b:expr) => {{
            let (a, b) = ($a, $b);
            let (x, y) = (<$array>::from(a), <$array>::from(b));
            assert_eq!(<$array>::from(a & b), from_fn(|n| x[n] & y[n]));
            assert_eq!(<$array>::from(a | b), from_fn(|n| x[n] | y[n]));
            assert_eq!(<$array>::from(a ^ b), from_fn(|n| x[n] ^ y[n]));
            assert_eq!(<$array>::from(!a), from_fn(|n| !x[n]));
        }};
    }
    let pair = |seed| HvxVectorPair::from([operand(seed), operand(seed + 1)]);
    let predicate = |seed| HvxVectorPred::from(<[i8; BYTES]>::from(operand(seed)).map(|it| it < 0));
    check!([u8; BYTES]: operand(1), operand(2));
    check!([u8; 2 * BYTES]: pair(1), pair(3));
    check!([bool; BYTES]: predicate(1), predicate(2));
}

pub fn constructors() {
    const TABLE: HvxVector = HvxVector::from_array([F16::from_f32(1.0); BYTES / 2]);
    assert_eq!(TABLE.to_array::<u16, _>(), [0x3c00_u16; BYTES / 2]);
    assert_eq!(
        HvxVector::INDICES.to_array::<u8, BYTES>(),
        from_fn(|n| n as u8)
    );

    assert_eq!(HvxVector::splat(black_box(F16::from_f32(1.0))), TABLE);
    let twos = HvxVector::splat(black_box(Bf16::from_f32(-2.0)));
    assert_eq!(twos.to_array::<u16, _>(), [0xc000_u16; BYTES / 2]);
    let halves = HvxVectorPair::splat(black_box(0.5_f32));
    assert_eq!(halves.to_array::<u32, _>(), [0x3f00_0000_u32; BYTES / 2]);

    for count in (0..=BYTES).chain([usize::MAX]) {
        let first = HvxVectorPred::first::<i16>(black_box(count));
        assert_eq!(<[bool; BYTES]>::from(first), from_fn(|n| n / 2 < count));
    }
}

pub fn partial_accesses() {
    let source: [HvxVector; 4] = from_fn(|n| operand(n as u32) | HvxVector::splat(1_u8));
    let source = HvxVector::lanes::<u8>(&source);
    let (vector, pair) = (HvxVector::load(source), HvxVectorPair::load(source));

    macro_rules! check {
        ($type:ident $value:ident, $start:expr, $length:expr) => {{
            let (range, kept) = (
                black_box($start..$start + $length),
                $length.min($type::BYTES),
            );
            let mut expected = [$type::ZERO];
            $type::lanes_mut(&mut expected)[..kept].copy_from_slice(&source[$start..][..kept]);
            assert_eq!([$type::load_partial(&source[range.clone()])], expected);

            let [mut found, mut expected] = [[HvxVector::ZERO; 4]; 2];
            $value.store_partial(&mut HvxVector::lanes_mut::<u8>(&mut found)[range]);
            HvxVector::lanes_mut(&mut expected)[$start..][..kept].copy_from_slice(&source[..kept]);
            assert_eq!(found, expected);
        }};
    }
    for start in 0..BYTES {
        for length in 0..=BYTES + 1 {
            check!(HvxVector vector, start, length);
        }
        for length in [0, 1, BYTES, BYTES + 1 + start, 2 * BYTES + 1] {
            check!(HvxVectorPair pair, start, length);
        }
    }
    // An empty slice may lie anywhere.
    assert_eq!(
        HvxVector::load_partial::<u32>(black_box(&[])),
        HvxVector::ZERO
    );
    vector.store_partial::<u32>(black_box(&mut []));
}

/// The compiler sees all of a variable that is smaller than a vector, and gains by moving its accesses.
pub fn partial_accesses_in_order() {
    #[inline(never)]
    fn exchange(x: u32, vector: &mut HvxVector) -> u32 {
        let mut words = [x, (1..=4).fold(x, |sum, term| sum * x + term)];
        let loaded = HvxVector::load_partial(&words);
        vector.store_partial(&mut words);
        *vector = loaded;
        words[1]
    }
    let mut vector = HvxVector::splat(7_u32);
    assert_eq!(exchange(black_box(3), black_box(&mut vector)), 7);
    assert_eq!(vector.to_array::<u32, { BYTES / 4 }>()[..3], [3, 301, 0]);
}
