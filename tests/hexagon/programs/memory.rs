//! Ordinary accesses on both sides of intrinsics that touch memory, where the optimiser sees them all.
#![no_std]
#![no_main]
#![feature(asm_experimental_arch)]

#[macro_use]
#[rustfmt::skip]
mod runtime;

use core::array::from_fn;
use core::hint::black_box;

use intrinsics_hexagon::{scalar::*, v128::*};

fn main() {
    slices();
    gather_and_scatter();
    predicated_store();
    delay_line();
    println!("in order");

    let vectors = [HvxVector::ZERO; 2];
    _ = HvxVector::load_aligned(black_box(&HvxVector::lanes::<u32>(&vectors)[1..]));
}

fn slices() {
    let source: [u8; 400] = from_fn(|n| (n * 7) as u8);
    for offset in 0..=130 {
        let mut copy = [0_u8; 400];
        HvxVector::load(black_box(&source[offset..])).store(black_box(&mut copy[130 - offset..]));
        let expected = from_fn(|n| match (n + offset).checked_sub(130) {
            Some(index @ 0..128) => source[offset + index],
            _ => 0,
        });
        assert_eq!(copy, expected);

        HvxVectorPair::load(black_box(&source[offset..])).store(black_box(&mut copy[1..]));
        assert_eq!(copy[1..257], source[offset..][..256]);
    }

    // A pair needs only a vector's alignment.
    let mut vectors: [HvxVector; 4] = from_fn(|n| Q6_V_vsplat_R(n as i32));
    let words = black_box(HvxVector::lanes_mut::<i32>(&mut vectors));
    HvxVectorPair::load_aligned(&words[32..]).store_aligned(words);
    assert_eq!(vectors, [1, 2, 2, 3].map(Q6_V_vsplat_R));
}

/// Accesses follow at once, to show the compiler's order. Only under QEMU is that soon enough.
fn gather_and_scatter() {
    let backwards = HvxVector::from(from_fn::<i32, 32, _>(|lane| 124 - 4 * lane as i32));
    let all = Q6_Q_vsetq2_R(0);
    let mut memory = [HvxVector::ZERO; 2];
    for round in 1..4 {
        let rising = HvxVector::from(from_fn::<i32, 32, _>(|lane| round * lane as i32));
        let falling = HvxVector::from(from_fn::<i32, 32, _>(|lane| round * (31 - lane as i32)));
        let [region, gathered] = &mut memory;

        *region = rising;
        unsafe { Q6_vgather_ARMVw(gathered, (&raw const *region).cast(), 127, backwards) };
        *region = falling;
        assert_eq!(*gathered, falling);
        unsafe { Q6_vgather_AQRMVw(gathered, all, (&raw const *region).cast(), 127, backwards) };
        *region = HvxVector::ZERO;
        assert_eq!(*gathered, rising);

        unsafe { Q6_vscatter_RMVwV((&raw mut *region).cast(), 127, backwards, rising) };
        assert_eq!(*region, falling);
        unsafe { Q6_vscatter_QRMVwV(all, (&raw mut *region).cast(), 127, backwards, falling) };
        unsafe { HvxVector::scatter_release(gathered) };
        assert_eq!(*gathered, rising);
        assert_eq!(*region, rising);
    }
}

fn predicated_store() {
    let (first_five, sevens) = (Q6_Q_vsetq_R(5), Q6_Vb_vsplat_R(7));
    let mut vector = Q6_Vb_vsplat_R(1);
    unsafe { Q6_vmem_QRIV(first_five, &mut vector, sevens) };
    assert_eq!(
        <[u8; 128]>::from(vector),
        from_fn(|n| if n < 5 { 7 } else { 1 })
    );
    vector = Q6_Vb_vsplat_R(2);
    unsafe { Q6_vmaskedstorentnq_QAV(first_five, &mut vector, sevens) };
    assert_eq!(
        <[u8; 128]>::from(vector),
        from_fn(|n| if n < 5 { 2 } else { 7 })
    );
}

/// Two circular buffers at once, so that each access needs its own modifier and start.
fn delay_line() {
    let (table, mut line) = ([10, 20, 30], [0_i16; 5]);
    let (start, line_start) = (table.as_ptr(), line.as_mut_ptr());
    let (mut from, mut to) = (start, line_start);
    for round in 0..black_box(7) {
        unsafe {
            let value = Q6_R_memw_IM_circ::<4>(&mut from, 12, start);
            Q6_memh_IMR_circ::<2>(&mut to, 10, value + round, line_start);
        }
    }
    assert_eq!(line, [35, 16, 32, 13, 24]);
}
