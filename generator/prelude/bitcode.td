// Reaches a C compiler's intrinsics from stable Rust. Each intrinsic gets a small
// C function, its shim. `intrinsics-gen bitcode` compiles the shims to archives,
// and with `-Clinker-plugin-lto` the linker inlines them into the caller.
//
//   def M33 : BitcodeTarget<"thumbv8m.main-none-eabi", "--target=arm-none-eabi -mcpu=cortex-m33">;
//   def Shims : BitcodeLibrary<[M33], "#include <arm_acle.h>">;
//   def Dsp : BitcodeBackend<"clang's intrinsic", "dsp_shims", Shims, "+dsp,+thumb-mode">;
//   def qadd : Intrinsic<i32, (ins i32:$a, i32:$b), "Adds and saturates."> {
//     let lowerings = [Bitcode<Dsp, "__qadd($a, $b)">];
//   }

#ifndef INTRINSICS_BITCODE_TD
#define INTRINSICS_BITCODE_TD

include "intrinsics.td"

// Tells the classes below from a user's own of the same names.
class OfBuiltInBitcode;

// A Rust target that gets archives, and clang's flags for its shims.
class BitcodeTarget<string rust_, string flags_> {
  string rust = rust_;
  string flags = flags_;
}

// The shims of a crate, which has one library at most. `prologue` is the C that
// goes before them. The crate's build script sets the `cfg` option `<name>_shims`
// where it links them, after the name of the instruction set.
class BitcodeLibrary<list<BitcodeTarget> targets_, code prologue_> {
  list<BitcodeTarget> targets = targets_;
  code prologue = prologue_;
  // The major version of LLVM in the oldest Rust that the crate supports. No LLVM
  // reads the bitcode of a later one.
  int llvm = 22;
  // Whether a build without `-Clinker-plugin-lto` links the shims too, as machine
  // code. Without this, such a build needs another lowering.
  bit machine_code = 1;
  // Whether the shims can use the crate's own C header.
  bit includes_header = 0;
}

// `features` are the LLVM target features that its shims need, and no more. An
// `InRust` rule converts what a shim takes, and an `InC` rule gives its type in C.
class BitcodeBackend<string title_, string rust_if_, BitcodeLibrary library_, string features_>
    : Backend<title_, rust_if_, ?> {
  BitcodeLibrary library = library_;
  string features = features_;
}

// Calls a shim, whose `body` is the inside of a C statement expression without its
// last semicolon. Each type must have the same size in Rust and in C.
class Bitcode<BitcodeBackend backend_, code body_> : Call<backend_, "">, OfBuiltInBitcode {
  code body = body_;
  // The shim has a copy of the body for each value of the immediates, so that they
  // are constant expressions. Without this, they are variables.
  bit enumerates = 1;
  // For immediates with too many values. The body runs only once inlining has made
  // them constant, so assembly can take them. Elsewhere this Rust runs instead.
  code otherwise = "";
  // Lets LLVM unroll and use hardware loops around the body's assembly, which it
  // would take for a call. The assembly is then never moved, merged or dropped, and
  // must mean the same in such a loop. Each of its constants must take one instruction
  // to make: LLVM moves others into registers, and the link then fails.
  bit allows_hardware_loops = 0;
}

#endif // INTRINSICS_BITCODE_TD
