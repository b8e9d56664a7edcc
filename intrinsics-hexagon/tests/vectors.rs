//! The vector types' conversions, loads and stores.

use std::array::from_fn;

use intrinsics_hexagon::v64;
use intrinsics_hexagon::v128::{HvxVector, HvxVectorPair, HvxVectorPred};

fn counting() -> HvxVector {
    from_fn::<u8, 128, _>(|n| n as u8).into()
}

#[test]
fn sizes_and_alignments_are_those_of_c() {
    fn layout<T>() -> (usize, usize) {
        (size_of::<T>(), align_of::<T>())
    }
    assert_eq!(layout::<HvxVector>(), (128, 128));
    assert_eq!(layout::<HvxVectorPair>(), (256, 256));
    assert_eq!(layout::<HvxVectorPred>(), (128, 128));
    assert_eq!(layout::<v64::HvxVector>(), (64, 64));
    assert_eq!(layout::<v64::HvxVectorPair>(), (128, 128));
}

#[test]
fn lanes_are_little_endian_and_the_low_vector_comes_first() {
    assert_eq!(<[u16; 64]>::from(counting())[1], 0x0302);
    let pair = HvxVectorPair::from([HvxVector::ZERO, counting()]);
    assert_eq!(<[u32; 64]>::from(pair)[31..=32], [0, 0x0302_0100]);
}

#[test]
fn a_store_changes_one_vector_at_any_address() {
    let mut bytes = [0xff_u8; 131];
    counting().store(&mut bytes[1..]);
    assert_eq!(bytes[..3], [0xff, 0, 1]);
    assert_eq!(bytes[128..], [127, 0xff, 0xff]);
    assert_eq!(HvxVector::load(&bytes[1..]), counting());
}

#[test]
fn partial_accesses_stop_at_the_shorter_end() {
    let lanes = <[i16; 64]>::from(HvxVector::load_partial(&[-1_i16, 2]));
    assert_eq!(lanes, from_fn(|n| [-1, 2].get(n).copied().unwrap_or(0)));
    assert_eq!(HvxVector::load_partial::<u8>(&[]), HvxVector::ZERO);
    assert_eq!(HvxVector::load_partial(&[9_u8; 200]), [9_u8; 128].into());

    let mut bytes = [0xff_u8; 200];
    counting().store_partial(&mut bytes[..2]);
    assert_eq!(bytes[..3], [0, 1, 0xff]);
    counting().store_partial(&mut bytes);
    assert_eq!(bytes[127..=128], [127, 0xff]);
}

#[test]
fn a_slice_splits_at_aligned_addresses() {
    let vectors = [HvxVector::ZERO, counting(), HvxVector::ZERO];
    let (head, middle, tail) = HvxVector::split(&HvxVector::lanes::<i32>(&vectors)[30..70]);
    assert_eq!((head.len(), middle, tail.len()), (2, &[counting()][..], 6));
}

#[test]
#[should_panic(expected = "the slice has 63 elements, but 64 are needed")]
fn a_short_slice_is_refused() {
    counting().store(&mut [0_i16; 63]);
}

#[test]
#[should_panic(expected = "is not aligned to 128 bytes")]
fn an_aligned_store_refuses_another_address() {
    counting().store_aligned(&mut HvxVector::lanes_mut::<u8>(&mut [HvxVector::ZERO; 2])[64..]);
}

#[test]
fn a_predicate_has_a_truth_for_each_byte() {
    let truths: [bool; 128] = from_fn(|n| n % 3 == 0);
    let predicate = HvxVectorPred::from(truths);
    assert_eq!(<[bool; 128]>::from(predicate), truths);
    assert!(format!("{predicate:?}").starts_with("HvxVectorPred(1001001"));
    assert!(format!("{:?}", counting()).starts_with("HvxVector([03020100, 07060504, "));
}
