//! What `cargo check` must refuse, each beside its nearest legal call.

#![no_std]

use intrinsics_pisa::*;

pub fn modes(x: f32, word: u32) {
    _ = fadd::<RNA, true, _>(x, x);
    _ = fadd::<5, true, _>(x, x); //~ RZ
    _ = fadd::<-1, true, _>(x, x); //~ RNA
    _ = fadd::<RE, 1, _>(x, x); //~ mismatched types
    _ = fmin_sat::<2, _>(x, x); //~ mismatched types
    _ = sin_rnd::<RE, _>(x);
    _ = sin_rnd::<RU, _>(x); //~ RE
    _ = pow_rnd::<RZ, _>(x, x); //~ RE
    _ = bfn::<0x01, _>(word, word, word) + bfn::<0xfe, _>(word, word, word);
    _ = bfn::<0x00, _>(word, word, word); //~ 254
    _ = bfn::<0xff, _>(word, word, word); //~ 254
    _ = shfl::<SHFL_IDX, true, _>(x, 0, 0, x);
    _ = shfl::<4, true, _>(x, 0, 0, x); //~ SHFL_IDX
    _ = ired::<IRED_ABSMAX, _>(word, 0, 0);
    _ = ired::<9, _>(word, 0, 0); //~ IRED_ABSMAX
    _ = fred::<3, false, _>(x, 0, x); //~ FRED_ABSMAX
}

pub fn types(single: f32, double: f64, pair: F16x2) {
    _ = frsqrt(double);
    _ = frcp(double); //~ `f64` is not
    _ = sin_rnd::<RE, _>(double); //~ `f64` is not
    _ = fdiv_rnd::<RE, _>(pair, pair); //~ F16x2` is not
    _ = fmul_full::<RE, false, _>(single, single); //~ `f32` is not
    _ = smad(1_i8, 1, 1); //~ `i8` is not
    _ = ired::<IRED_SUM, _>(1_u64, 0, 0); //~ `u64` is not
    _ = fptosi_rnd::<RE, _, u8>(single); //~ `u8` is not
    _ = ftrunc::<RE, false, _, f32>(double);
    _ = ftrunc::<RE, false, _, f32>(single); //~ not a wider float type
    _ = fext::<_, f32>(single); //~ not a wider float type
}

pub fn orders(word: Global<u32>, float: Shared<f32>) {
    cas_fatom::<ACQ_REL, _, _>(float.at(0), 0.0, 1.0);
    cas_fatom::<SEQ_CST, _, _>(float.at(0), 0.0, 1.0); //~ ACQ_REL
    cas_fatom::<3, _, _>(float.at(0), 0.0, 1.0); //~ RELAXED
    atomic_load::<SEQ_CST, _, _>(word.at(0));
    atomic_load::<RELEASE, _, _>(word.at(0)); //~ ACQUIRE
    atomic_store::<ACQUIRE, _, _>(word.at(0), 1); //~ RELEASE
    fence_global::<SEQ_CST, SYSTEM>();
    fence_shared::<SEQ_CST, SYSTEM>(); //~ GPU
    fence::<RELAXED, GPU>(); //~ ACQUIRE
    fence::<GPU, ACQUIRE>(); //~ WORKGROUP
}

pub fn spaces(
    global: Global<u64>,
    shared: Shared<u64>,
    constant: Constant<u32>,
    double: Shared<f64>,
) {
    iatom_add::<RELAXED, _, _>(global.at(0), 1);
    iatom_cas::<RELAXED, _, _>(shared.at(0), 0, 1);
    iatom_add::<RELAXED, _, _>(shared.at(0), 1); //~ does not have this atomic operation
    fatom_add::<RELAXED, _, _>(double.at(0), 1.0); //~ does not have this atomic operation
    iatom_cas::<RELAXED, _, _>(constant.at(0), 0, 1); //~ Constant` is not
    constant.store(0, 1); //~ cannot store
    _ = isaddr_shared(shared.at(0).generic());
    _ = isaddr_shared(shared.at(0)); //~ mismatched types
    let _: Global<u64> = shared; //~ mismatched types
}

element! { #[derive(Clone, Copy)] pub struct Padded { pub byte: u8, pub word: u32 } }
element! { #[derive(Clone, Copy)] #[repr(packed)] pub struct Packed { byte: u8, word: u32 } } //~ unaligned
element! { #[derive(Clone, Copy)] pub struct Flagged { flag: bool } } //~ memory cannot hold `bool`
element! { pub struct Unique { word: u32 } } //~ Copy
element! { pub struct Tuple(u32); } //~ takes structs with named fields
element! { pub struct Empty {} } //~ `Empty` needs a field

pub fn elements(padded: Global<Padded>, constant: Constant<Padded>) {
    iatom_add::<RELAXED, _, _>(padded.at(0).fields().word, 1);
    atomic_load::<RELAXED, _, _>(padded.at(0)); //~ Padded`
    constant.at(0).fields().word.store(1); //~ cannot store
    _ = padded.load_at(1.0); //~ an index is an integer
    _ = Private::new(&mut [[0_u8; 2]]);
    _ = Private::new(&mut [['a'; 2]]); //~ memory cannot hold `[char; 2]`
}
