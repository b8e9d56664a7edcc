//! The Rust half of two functions whose other versions are in `mixed.c`.

use std::ffi::c_char;

#[intrinsics_aarch64::target_version("sve2+bf16", export)]
extern "C" fn dispatched_by_c() -> *const c_char {
    c"Rust sve2".as_ptr()
}

intrinsics_aarch64::multiversion! {
    #[target_version("sve2+bf16")]
    unsafe extern "C" fn in_rust() -> *const c_char;

    #[target_version("dotprod")]
    unsafe extern "C" fn in_rust() -> *const c_char {
        c"Rust dotprod".as_ptr()
    }

    #[target_version("default", export = "dispatched_by_rust")]
    unsafe extern "C" fn in_rust() -> *const c_char {
        c"Rust default".as_ptr()
    }
}
