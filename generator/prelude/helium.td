// What `intrinsics-mve` and `intrinsics-cde` share of Helium: its vector types, its
// immediates and the way to compile its shims.

#ifndef INTRINSICS_HELIUM_TD
#define INTRINSICS_HELIUM_TD

include "bitcode.td"
include "cde-forms.td"
include "immediates.td"

// A shim takes no float and no vector by value, so one ABI serves both targets.
defvar HeliumTargets = !foreach(abi, ["eabi", "eabihf"],
    BitcodeTarget<"thumbv8m.main-none-" # abi, "--target=arm-none-eabihf -mcpu=cortex-m55">);

defvar HeliumIntegerFeatures = "+mve,+thumb-mode";
defvar HeliumFloatFeatures = "+mve.fp,+thumb-mode";

def HeliumStep : OneOf<"Step", [1, 2, 4, 8], "1, 2, 4 or 8">;

// The constants that `vbic` and `vorr` can hold, and with `ones` those of `vmvn`.
class HeliumPatterns<int width, bit ones> {
  defvar bytes = !range(1, 256);
  defvar shifted = !listflatten(!foreach(shift, !range(0, width, 8),
                                         !foreach(byte, bytes, !shl(byte, shift))));
  list<int> values = [0] # shifted
                   # !if(ones, !foreach(byte, bytes, !or(!shl(byte, 8), 0xff)), []<int>);
}

// A signed lane's pattern is negative if its high bit is set. A 16-bit one may
// also be written as it is, since that fits the parameter.
class HeliumPattern<int width, bit signed_, bit ones>
    : OneOf<!if(signed_, "Signed", "") # !if(ones, "ByteOrOnes", "Byte") # "In" # width, [],
            "a " # width # "-bit value in which one byte at most is not zero"
            # !if(ones, ", or one of the form 0xNNff", "")> {
  defvar all = HeliumPatterns<width, ones>.values;
  defvar high = !filter(value, all, !and(signed_, !ge(value, !shl(1, !sub(width, 1)))));
  let values = !if(!eq(width, 32), !listremove(all, high), all)
             # !foreach(value, high, !sub(value, !shl(1, width)));
  let signed = signed_;
}

// The offsets of a gather or a scatter whose lanes of `bytes` hold addresses.
class HeliumOffset<int bytes> : Range<!mul(-127, bytes), !mul(127, bytes), bytes>;

defvar HeliumImmediates = !listflatten([
    !foreach(count, [2, 4, 8, 16, 32], !cast<Immediate>(Range<0, !sub(count, 1)>)),
    !foreach(most, [8, 16, 32], !cast<Immediate>(Range<1, most>)),
    !foreach(bytes, [4, 8], !cast<Immediate>(HeliumOffset<bytes>)),
    !listflatten(!foreach(signed, [false, true], !foreach(pattern,
        [HeliumPattern<16, signed, false>, HeliumPattern<16, signed, true>,
         HeliumPattern<32, signed, false>, HeliumPattern<32, signed, true>],
        !cast<Immediate>(pattern)))),
    [!cast<Immediate>(HeliumStep)]]);

#endif // INTRINSICS_HELIUM_TD
