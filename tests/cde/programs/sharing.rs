//! Two libraries and `intrinsics-cde` each model some operations of coprocessor 0.

#![cfg_attr(target_os = "none", no_std, no_main)]

use firmware::println;
use intrinsics_cde::model;

audio::intrinsics_cde::fault_handler!(HardFault => other_fault);
video::intrinsics_cde::fault_handler!(UsageFault => other_fault);

extern "C" fn other_fault() {
    panic!("a fault that is no CDE instruction");
}

#[cfg(target_os = "none")]
#[unsafe(no_mangle)]
extern "C" fn start() -> ! {
    main();
    firmware::exit(0)
}

/// Adds its number to what it counts.
struct Chip(u32);

macro_rules! models {
    ($($library:ident)*) => {$(
        impl $library::model::Model for Chip {
            fn popcount(&mut self, word: u32) -> u32 {
                self.0 + word.count_ones()
            }

            fn rotate(&mut self, word: u32, _: i32, count: u32) -> u32 {
                word.rotate_left(count)
            }

            fn add_distance(
                &mut self,
                sums: $library::uint16x8_t,
                a: $library::uint8x16_t,
                b: $library::uint8x16_t,
            ) -> $library::uint16x8_t {
                let distance = a.to_array()[0].abs_diff(b.to_array()[0]);
                sums.to_array().map(|sum| sum + u16::from(distance)).into()
            }
        }
    )*};
}

models!(audio video);

impl model::Model for Chip {
    fn cx3a(&mut self, acc: u32, n: u32, m: u32, _: u32) -> Option<u32> {
        Some(acc + n * m)
    }
}

fn main() {
    // SAFETY: this is privileged code, and each operation has a model.
    let calls = || unsafe {
        audio::coprocessor::with_enabled::<0, _>(|| {
            let (ours, theirs) = (audio::popcount(0xff), video::popcount(0xff));
            let direct = intrinsics_cde::cx3a::<0, 1>(2, 5, 8);
            let a = video::uint8x16_t::from(audio::uint8x16_t::splat(7).to_array());
            let sums = video::add_distance([1; 8].into(), a, [3; 16].into());
            println!("{ours} {theirs} {direct} {:?}", sums.to_array());
        })
    };
    audio::model::with_model(&mut Chip(0), || {
        video::model::with_model(&mut Chip(100), || {
            model::with_model::<0, _>(&mut Chip(0), calls)
        })
    });
}
