// The functions of `ordering.c`.

use intrinsics_hexagon::{scalar::*, v128::*};

#[inline(always)]
fn late(x: u32) -> u32 {
    (1..=4).fold(x, |sum, term| sum.wrapping_mul(x).wrapping_add(term))
}

macro_rules! function {
    ($prefix:literal $suffix:tt ($frame:ident: $type:ty) $body:block) => {
        const _: () = {
            #[unsafe(export_name = concat!($prefix, $suffix))]
            unsafe extern "C" fn function($frame: &mut $type) {
                unsafe { $body }
            }
        };
    };
}

macro_rules! loads {
    ($prefix:literal $suffix:literal $T:ty, |$value:ident, $cursor:ident, $base:ident| $load:expr) => {
        function!($prefix $suffix (table: [$T; 8]) {
            let table = table.as_mut_ptr();
            let ($base, x, mut sum) = (table.cast_const(), *table.add(4), 0);
            let mut $cursor = $base;
            *table.add(2) = late(x as u32) as $T;
            for _ in 0..4 {
                let mut $value = 0;
                $load;
                sum ^= $value;
            }
            *table.add(3) = x;
            *table.add(5) = sum;
        });
    };
}

macro_rules! stores {
    ($prefix:literal $suffix:literal $T:ty, |$value:ident, $cursor:ident, $base:ident| $store:expr) => {
        function!($prefix $suffix (table: [$T; 8]) {
            let $base = table.as_mut_ptr();
            let (mut $cursor, x) = ($base, *$base.add(4));
            let before = *$base.add(late(x as u32) as usize & 3);
            *$base.add(1) = late(x as u32) as $T;
            for n in 0..4 {
                let $value = (x ^ n).into();
                $store;
            }
            *$base.add(5) = before;
            *$base.add(6) = *$base.add(2);
            *$base.add(3) = 0;
        });
    };
}

macro_rules! loaded {
    ($($suffix:literal $T:ty: $reversed:ident $update:ident $circular:ident $stepped:ident;)*) => {$(
        const _: () = {
            const SIZE: i32 = size_of::<$T>() as i32;
            loads!("reversed_load_" $suffix $T, |value, at, base| $reversed(&mut value, &mut at, 2));
            loads!("update_load_" $suffix $T, |value, at, base| $update::<1>(&mut value, &mut at, 4, 3));
            loads!("circular_load_" $suffix $T,
                |value, at, base| value ^= $circular::<SIZE>(&mut at, 4 * SIZE, base) as $T);
            loads!("stepped_load_" $suffix $T,
                |value, at, base| value ^= $stepped(&mut at, 1 << 17 | 4 * SIZE, base) as $T);
        };
    )*};
}

macro_rules! stored {
    ($($suffix:literal $T:ty: $reversed:ident $update:ident $circular:ident $stepped:ident;)*) => {$(
        const _: () = {
            const SIZE: i32 = size_of::<$T>() as i32;
            stores!("reversed_store_" $suffix $T, |value, at, base| $reversed(value, &mut at, 2));
            stores!("update_store_" $suffix $T, |value, at, base| $update::<1>(value, &mut at, 4, 3));
            stores!("circular_store_" $suffix $T,
                |value, at, base| $circular::<SIZE>(&mut at, 4 * SIZE, value, base));
            stores!("stepped_store_" $suffix $T,
                |value, at, base| $stepped(&mut at, 1 << 17 | 4 * SIZE, value, base));
        };
    )*};
}

loaded! {
    "B" i8: Q6_bitrev_load_update_B Q6_circ_load_update_B Q6_R_memb_IM_circ Q6_R_memb_M_circ;
    "UB" u8: Q6_bitrev_load_update_UB Q6_circ_load_update_UB Q6_R_memub_IM_circ Q6_R_memub_M_circ;
    "H" i16: Q6_bitrev_load_update_H Q6_circ_load_update_H Q6_R_memh_IM_circ Q6_R_memh_M_circ;
    "UH" u16: Q6_bitrev_load_update_UH Q6_circ_load_update_UH Q6_R_memuh_IM_circ Q6_R_memuh_M_circ;
    "W" i32: Q6_bitrev_load_update_W Q6_circ_load_update_W Q6_R_memw_IM_circ Q6_R_memw_M_circ;
    "D" i64: Q6_bitrev_load_update_D Q6_circ_load_update_D Q6_P_memd_IM_circ Q6_P_memd_M_circ;
}

stored! {
    "B" i8: Q6_bitrev_store_update_B Q6_circ_store_update_B Q6_memb_IMR_circ Q6_memb_MR_circ;
    "HL" i16: Q6_bitrev_store_update_HL Q6_circ_store_update_HL Q6_memh_IMR_circ Q6_memh_MR_circ;
    "HH" i16: Q6_bitrev_store_update_HH Q6_circ_store_update_HH Q6_memh_IMRh_circ Q6_memh_MRh_circ;
    "W" i32: Q6_bitrev_store_update_W Q6_circ_store_update_W Q6_memw_IMR_circ Q6_memw_MR_circ;
    "D" i64: Q6_bitrev_store_update_D Q6_circ_store_update_D Q6_memd_IMP_circ Q6_memd_MP_circ;
}

#[repr(align(2))]
struct Tiny<T>(T);

macro_rules! tiny {
    ($($suffix:literal $T:ty: $load:ident $log2_count:literal;)*) => {$(
        function!("tiny_" $suffix (word: u32) {
            static mut TABLE: Tiny<[$T; 1 << $log2_count]> = Tiny([0; _]);
            let table = (&raw mut TABLE).cast::<$T>();
            let reversed = |at| Q6_R_combine_RhRh(at as i32, Q6_R_brev_R(at as i32)) as usize;
            let (mut cursor, mut value) = (table.cast_const().map_addr(reversed), 0);
            *table = late(*word) as $T;
            $load(&mut value, &mut cursor, $log2_count);
            *table = 0;
            *word = value as u32;
        });
    )*};
}

tiny! {
    "B" i8: Q6_bitrev_load_update_B 1;
    "UB" u8: Q6_bitrev_load_update_UB 1;
    "H" i16: Q6_bitrev_load_update_H 0;
    "UH" u16: Q6_bitrev_load_update_UH 0;
}

macro_rules! regions {
    (|$region:ident, $gathered:ident, $data:ident, $offsets:ident, $some:ident| $($name:literal => $access:expr;)*) => {$(
        function!($name "" (frame: [HvxVector; 6]) {
            let [mut region, mut gathered, $data, ..] = *frame;
            let ($region, $gathered) = (&raw mut region, &raw mut gathered);
            let $offsets = Q6_V_vand_VV(frame[3], Q6_V_vsplat_R(124));
            let $some = Q6_Q_vcmp_gt_VwVw($data, frame[3]);
            $access;
            frame[4] = Q6_V_vsplat_R(*$gathered.cast::<i32>().add(9));
            frame[5] = *$gathered;
        });
    )*};
}

regions! { |region, gathered, data, offsets, some|
    "gather" => (Q6_vgather_ARMVw(gathered, region.cast(), 127, offsets), *region = offsets);
    "gather_some" => (Q6_vgather_AQRMVw(gathered, some, region.cast(), 127, offsets), *region = offsets);
    "scatter" => Q6_vscatter_RMVwV(gathered.cast(), 127, offsets, data);
    "scatter_some" => Q6_vscatter_QRMVwV(some, gathered.cast(), 127, offsets, data);
    "scatter_sum" => Q6_vscatteracc_RMVwV(gathered.cast(), 127, offsets, data);
    "store_some" => Q6_vmem_QRIV(some, gathered, data);
    "zero_line" => Q6_dczeroa_A(gathered.cast::<u8>().add(32));
}

function!("store_word" "" (frame: [u32; 2]) {
    static mut LONE_WORD: u32 = 0;
    let word = &raw mut LONE_WORD;
    let its_bytes = Q6_Q_and_QQn(Q6_Q_vsetq2_R(word as i32 + 4), Q6_Q_vsetq_R(word as i32));
    *word = late(frame[0]);
    Q6_vmem_QRIV(its_bytes, word.map_addr(|at| at & !127).cast(), Q6_V_vsplat_R(frame[1] as i32));
    frame[0] = *word;
});
