//! The intrinsics on the host: how they find their model, and what they tell it.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::thread;

use intrinsics_cde::model::{self, Form, Model, Operation};
use intrinsics_cde::*;

/// Has one operation, `cx1` with immediate 0, which gives this number.
struct Constant(u32);

impl Model for Constant {
    fn cx1(&mut self, imm: u32) -> Option<u32> {
        (imm == 0).then_some(self.0)
    }
}

fn ask() -> u32 {
    // SAFETY: on the host an intrinsic only calls a model.
    unsafe { cx1::<2, 0>() }
}

fn panic_of<R>(body: impl FnOnce() -> R) -> String {
    let panic = catch_unwind(AssertUnwindSafe(body)).err().expect("a panic");
    *panic.downcast().expect("a formatted message")
}

#[test]
fn a_missing_operation_is_reported_with_its_disassembly() {
    model::with_model::<2, _>(&mut Constant(7), || {
        // SAFETY: on the host an intrinsic only calls a model.
        let messages = unsafe {
            [
                panic_of(|| cx1::<2, 8191>()),
                panic_of(|| cx3da::<2, 37>(1, 2, 3)),
                panic_of(|| vcx2q::<2, 5, _>(uint32x4_t::default())),
            ]
        };
        let expected = [
            "cx1 p2, Rd, #8191",
            "cx3da p2, Rd, Rd+1, Rn, Rm, #37",
            "vcx2 p2, Qd, Qn, #5",
        ];
        assert_eq!(
            messages,
            expected.map(|text| format!("the model of coprocessor 2 lacks `{text}`"))
        );
        assert_eq!(ask(), 7, "the model survives the panics");
    });
}

#[test]
fn a_model_serves_one_coprocessor_on_one_thread_for_a_while() {
    let no_model = "cannot run `cx1 p2, Rd, #0`: this thread has no model of coprocessor 2";
    model::with_model::<3, _>(&mut Constant(1), || {
        assert!(panic_of(ask).starts_with(no_model));
        model::with_model::<2, _>(&mut Constant(2), || {
            assert_eq!(ask(), 2);
            assert!(
                thread::spawn(|| panic_of(ask))
                    .join()
                    .unwrap()
                    .starts_with(no_model)
            );
        });
        assert!(panic_of(ask).starts_with(no_model));
    });
    panic_of(|| model::with_model::<2, _>(&mut Constant(3), || panic!("{}", ask())));
    assert!(panic_of(ask).starts_with(no_model));
}

#[test]
fn a_second_model_is_refused_and_the_first_stays() {
    model::with_model::<2, _>(&mut Constant(1), || {
        let message = panic_of(|| model::with_model::<2, _>(&mut Constant(2), ask));
        assert_eq!(message, "coprocessor 2 has a model already");
        assert_eq!(ask(), 1);
    });
}

#[test]
fn an_installed_model_stays_until_it_is_replaced() {
    let answer = |number| {
        model::install_model::<2>(Box::leak(Box::new(Constant(number))));
        [ask(), ask()]
    };
    let answers = thread::spawn(move || [answer(1), answer(2)])
        .join()
        .unwrap();
    assert_eq!(answers, [[1, 1], [2, 2]]);
}

#[test]
fn a_model_cannot_enter_itself() {
    struct Recursive;

    impl Model for Recursive {
        fn cx1(&mut self, _: u32) -> Option<u32> {
            Some(ask())
        }
    }

    assert!(panic_of(|| model::with_model::<2, _>(&mut Recursive, ask)).contains("no model"));
}

#[test]
fn a_model_sees_the_predicate_but_not_the_inactive_lanes() {
    struct Recorder(Vec<Operation>);

    impl Model for Recorder {
        fn execute(&mut self, operation: Operation) -> Option<u128> {
            self.0.push(operation);
            Some(u128::MAX)
        }
    }

    let mut recorder = Recorder(Vec::new());
    let (inactive, n) = (
        uint32x4_t::splat(0x1111_1111),
        uint64x2_t::from_array([2, 3]),
    );
    // SAFETY: on the host an intrinsic only calls a model.
    let call = || unsafe { vcx2q_m::<0, 9, _>(inactive, n, 0x802f) };
    let result = model::with_model::<0, _>(&mut recorder, call);
    assert_eq!(
        result.to_array(),
        [0xffff_ffff, 0x1111_ff11, 0x1111_1111, 0xff11_1111]
    );
    let [
        Operation {
            form,
            imm,
            acc,
            n,
            m,
            mask,
            ..
        },
    ] = recorder.0[..]
    else {
        panic!("{:?}", recorder.0)
    };
    assert_eq!(
        (form, imm, acc, n, m, mask),
        (Form::Vcx2q, 9, 0, 3 << 64 | 2, 0, 0x802f)
    );
}

#[test]
fn access_is_kept_for_each_coprocessor() {
    use coprocessor::*;
    // SAFETY: on the host these only touch the thread's own copies.
    unsafe {
        assert!(with_enabled::<4, _>(|| is_enabled::<4>()));
        enable::<5>();
        disable::<4>();
        assert_eq!(
            [is_enabled::<3>(), is_enabled::<4>(), is_enabled::<5>()],
            [false, false, true]
        );
        allow_non_secure::<7>();
        assert_eq!(
            [is_allowed_non_secure::<6>(), is_allowed_non_secure::<7>()],
            [false, true]
        );
    }
}
