//! What a debug build catches, where the hardware would say nothing.

use std::panic::{UnwindSafe, catch_unwind};

use intrinsics_hexagon::scalar::*;

#[track_caller]
fn assert_panics(with: &str, call: impl FnOnce() + UnwindSafe) {
    let payload = catch_unwind(call).expect_err("it should panic");
    let message = payload.downcast::<String>().expect("it has a message");
    assert!(message.contains(with), "`{message}` lacks `{with}`");
}

macro_rules! for_width {
    ($width:ident, $bytes:literal) => {
        mod $width {
            use intrinsics_hexagon::$width::*;

            use super::assert_panics;

            const LAST: i32 = $bytes - 1;

            fn all() -> HvxVectorPred {
                [true; $bytes].into()
            }

            /// Offsets of zero, but for the one of lane 3.
            fn offsets(third: u32) -> HvxVector {
                HvxVector::load_partial(&[0, 0, 0, third])
            }

            #[test]
            fn a_misaligned_store_panics() {
                assert_panics(concat!("is not aligned to ", $bytes, " bytes"), || {
                    let mut memory = [HvxVector::ZERO; 2];
                    let place = memory.as_mut_ptr().wrapping_byte_add($bytes / 2);
                    // SAFETY: the address is in the buffer, rounded down or not.
                    unsafe { Q6_vmem_QRIV(all(), place, HvxVector::ZERO) }
                });
            }

            fn gather(mask: HvxVectorPred, last: i32, third: u32, skew: usize) {
                let (region, mut result) = ([HvxVector::ZERO; 2], [HvxVector::ZERO; 2]);
                let place = result.as_mut_ptr().wrapping_byte_add(skew);
                // SAFETY: both buffers are larger than what is asked for.
                unsafe {
                    Q6_vgather_AQRMVw(place, mask, region.as_ptr().cast(), last, offsets(third))
                }
            }

            fn scatter(third: u32) {
                let mut region = [HvxVector::ZERO; 2];
                // SAFETY: the buffer is larger than the region.
                unsafe {
                    Q6_vscatteracc_RMVwV(
                        region.as_mut_ptr().cast(),
                        LAST,
                        offsets(third),
                        offsets(1),
                    )
                }
            }

            #[test]
            fn a_lane_outside_the_region_panics() {
                let message = format!(
                    "lane 3 has 4 bytes at offset {}, but the region ends at offset {LAST}",
                    $bytes
                );
                assert_panics(&message, || gather(all(), LAST, $bytes, 0));
                assert_panics(&message, || scatter($bytes));
                assert_panics("offset 4294967292", || scatter(-4_i32 as u32));
                assert_panics("the region ends at offset 7", || gather(all(), 6, 5, 0));
            }

            #[test]
            fn the_length_of_a_region_is_rounded_up_to_a_lane() {
                let words: [u32; $bytes / 4] = std::array::from_fn(|n| n as u32 + 1);
                let (region, offsets) =
                    (HvxVector::from(words), words.map(|it| 4 * (it - 1)).into());
                let [mut gathered, mut scattered, mut added] = [HvxVector::ZERO; 3];
                // SAFETY: each region is one vector.
                unsafe {
                    Q6_vgather_ARMVw(&mut gathered, (&raw const region).cast(), LAST - 3, offsets);
                    Q6_vscatter_RMVwV((&raw mut scattered).cast(), LAST - 3, offsets, region);
                    Q6_vscatteracc_RMVwV((&raw mut added).cast(), LAST - 3, offsets, region);
                }
                assert_eq!([gathered, scattered, added], [region; 3]);
            }

            #[test]
            fn a_misaligned_lane_or_destination_panics() {
                assert_panics("is not aligned to 4 bytes", || scatter(2));
                assert_panics(concat!("is not aligned to ", $bytes), || {
                    gather(all(), LAST, 0, 4)
                });
            }

            #[test]
            fn the_last_lane_of_the_region_and_a_masked_one_are_accepted() {
                let region = HvxVector::from([7_u8; $bytes]);
                let (start, mut result) = (std::ptr::from_ref(&region).cast(), HvxVector::ZERO);
                let offsets = HvxVector::load_partial(&[$bytes - 4, 1000_u32]);
                // SAFETY: the region is the vector, and the result is one.
                unsafe { Q6_vgather_AQRMVw(&mut result, Q6_Q_vsetq_R(4), start, LAST, offsets) };
                assert_eq!(result, HvxVector::load_partial(&[7_u8; 4]));
            }
        }
    };
}

for_width!(v64, 64);
for_width!(v128, 128);

#[test]
fn a_misaligned_scalar_access_panics() {
    assert_panics("is not aligned to 4 bytes", || {
        let buffer = [0_i32; 8];
        let mut cursor = buffer.as_ptr().wrapping_byte_add(2);
        // SAFETY: the address is in the buffer, rounded down or not.
        unsafe { Q6_R_memw_IM_circ::<4>(&mut cursor, 32, buffer.as_ptr()) };
    });
    assert_panics("is not aligned to 32 bytes", || {
        let mut buffer = intrinsics_hexagon::v64::HvxVector::ZERO;
        // SAFETY: as above.
        unsafe { Q6_dczeroa_A(std::ptr::from_mut(&mut buffer).cast::<u8>().wrapping_add(8)) };
    });
}

#[test]
fn an_impossible_buffer_size_panics() {
    let (buffer, mut value) = ([0_i32; 8], 0);
    assert_panics("`k` is 0", move || {
        // SAFETY: the address is the buffer's.
        unsafe { Q6_circ_load_update_W::<1>(&mut value, &mut buffer.as_ptr(), 1, 0) };
    });
    assert_panics("`log2bufsize` is 15, but must be from 0 to 14", move || {
        // SAFETY: the check comes before the access.
        unsafe { Q6_bitrev_load_update_W(&mut value, &mut buffer.as_ptr(), 15) };
    });
}
