// Runs any instruction set on other machines, through a model that the crate's
// user writes:
//
//   def Host : HostModel<[{target_arch = "riscv64"}]>;
//   ... let lowerings = [Asm<...>, Modelled<Host>];

#ifndef HOST_MODEL_TD
#define HOST_MODEL_TD

include "intrinsics.td"

// The back end, and the `model` module. They are in force on a machine with an
// operating system for which the `cfg` predicate `device` is false.
class HostModel<string device>
    : Backend<"host model", "not(any(" # device # [{, target_os = "none"))}], ?>,
      Module<"model", "Runs the intrinsics on a host, through a model of them."> {
  defvar on_host = [{#[cfg(not(any(}] # device # [{, target_os = "none")))]}];

  let c_if = ?;
  let verified = HostModelOnly;
  let items = [{
    /// What the instructions compute. An immediate arrives as an argument.
    ///
    /// A method that is not implemented panics when it is called.
    #[allow(clippy::len_without_is_empty, clippy::new_ret_no_self, clippy::wrong_self_convention)]
    pub trait Model { $methods }
  }] # on_host # [{
    pub use self::host::*;
  }] # on_host # [{
    mod host {
      extern crate std;

      use core::cell::Cell;

      use super::Model;

      type Current = Option<*mut (dyn Model + 'static)>;

      std::thread_local! { static CURRENT: Cell<Current> = const { Cell::new(None) }; }

      struct Restore(Current);

      impl Drop for Restore {
        fn drop(&mut self) {
          CURRENT.set(self.0);
        }
      }

      /// Runs `body`, during which this thread's intrinsics call `model`.
      ///
      /// # Panics
      ///
      /// If this thread has a model already.
      #[track_caller]
      pub fn with_model<R>(model: &mut dyn Model, body: impl FnOnce() -> R) -> R {
        #[doc = " # Safety"]
        #[doc = ""]
        #[doc = " The pointer must not be used after the borrow has ended."]
        unsafe fn erase<'a>(model: &'a mut (dyn Model + 'a)) -> *mut (dyn Model + 'static) {
          unsafe { core::mem::transmute(model) }
        }
        assert!(CURRENT.get().is_none(), "this thread has a model already");
        let _remove = Restore(CURRENT.replace(Some(unsafe { erase(model) })));
        body()
      }

      /// The model is taken out for the call, so that it is never borrowed twice.
      #[track_caller]
      #[allow(dead_code, reason = "another back end may come first")]
      pub(crate) fn call<R>(name: &str, method: impl FnOnce(&mut dyn Model) -> R) -> R {
        let taken = Restore(CURRENT.take());
        match taken.0 {
          Some(model) => method(unsafe { &mut *model }),
          None => panic!("`{name}` has no model here: call it inside `model::with_model`"),
        }
      }
    }
  }];
}

// Calls the method of `Model` that has the intrinsic's name.
class Modelled<HostModel host>
    : Code<host, [{super::super::model::call(stringify!($THIS), |__model| __model.$THIS($ARGUMENTS))}]> {
  let fragments = [Fragment<host, "methods", [{
    $SUMMARY
    fn $THIS(&mut self, $PARAMETERS) $RETURNS {
      unimplemented!(concat!("the model lacks `", stringify!($THIS), "`"))
    }
  }]>];
}

#endif // HOST_MODEL_TD
