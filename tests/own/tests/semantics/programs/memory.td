include "intrinsics.td"
include "semantics.td"

def : InstructionSet<"memory", "Loads and stores."> {
  let c_prefix = "memory_";
  let c_prologue = "typedef struct { int16_t lanes[8]; } shorts_t;";
}

def Shorts : Type<"[i16; 8]", "shorts_t">;
def Carry : Type<"&mut u32", "uint32_t *">;

class Reads<Type gives, dag takes, string text> : Intrinsic<gives, takes, text> {
  let effects = ReadsMemory;
  let safety = "What it touches must be valid.";
}
class Writes<Type gives, dag takes, string text> : Reads<gives, takes, text> { let effects = WritesMemory; }

def fetch_add : Writes<u32, (ins Pointer<u32>:$counter, i8:$step), "Adds, and gives the old value.">,
    Semantics<[{
      let old = *counter;
      *counter = (old + step) as u32;
      old
    }]>;

def add_with_carry : Intrinsic<u32, (ins u32:$a, u32:$b, Carry:$carry), "Adds a carry in and gives one out.">,
    Semantics<[{
      let total = a + b + (*carry & 1);
      *carry = total >> 32;
      total as u32
    }]> {
  let effects = WritesMemory;
}

def load_before : Reads<i32, (ins ConstPointer<u8>:$end, u8:$back), "Loads at any alignment.">,
    Semantics<[{ load::<i32>(end - back) }]>;

def copy : Writes<void, (ins Pointer<u8>:$to, ConstPointer<u8>:$from), "Copies 16 bytes.">,
    Semantics<[{ store::<[u8; 16]>(to, load::<[u8; 16]>(from)); }]>;

def load_active : Reads<Shorts, (ins ConstPointer<i16>:$from, u16:$p), "Loads the active lanes.">,
    Semantics<[{ lanes::<i16>(|i| if lane::<bool>(p, 2 * i) { load::<i16>(from + 2 * i) } else { 0 }) }]>;

def store_active : Writes<void, (ins Pointer<i8>:$to, Shorts:$a, u16:$p), "Narrows and stores the active lanes.">,
    Semantics<[{
      for i in 0..8 {
        if lane::<bool>(p, 2 * i) { store::<i8>(to + i, sat::<i8>(lane::<i16>(a, i))); }
      }
    }]>;

def is_set : Reads<bool, (ins ConstPointer<u32>:$p), "Reads nothing through a null pointer.">,
    Semantics<[{ address(p) != 0 && *p != 0 }]>;

def swap : Writes<u32, (ins Pointer<u32>:$p, Pointer<u32>:$q), "Swaps, and gives the change in `p`.">,
    Semantics<[{
      let (x, y) = (*p, *q);
      *p = y;
      *q = x;
      *p ^ x
    }]>;

def load_aligned : Reads<u32, (ins ConstPointer<u8>:$p), "Ignores the low bits of the address.">,
    Semantics<[{ load::<u32>(p - (address(p) & 3)) }]>;

def scale : Intrinsic<f16, (ins f16:$a, f32:$by), "Multiplies a half.">,
    Semantics<[{ (a as f32 * by) as f16 + 0.5 }]>;

def : Functions<[{
  #[inline]
  fn word_at(p: pointer, back: int) -> u32 {
    let at = address(p) % 4;
    debug_assert!(at == 0, "100% {{wrong}}: \"{at:#x}\" and {back}");
    load::<u32>(p - at)
  }
}]>;

def load_checked : Reads<u32, (ins ConstPointer<u8>:$p, i8:$back), "Checks its address in a debug build.">,
    // The call's value is not used, but its assertion is.
    Semantics<[{ word_at(p, back) * 0 + load::<u32>(p - address(p) % 4) }]>;

def deal : Intrinsic<Shorts, (ins Shorts:$a), "Gives the even lanes, and then the negatives of the odd ones.">,
    Semantics<[{
      lanes::<[i16; 4]>(|k| lanes::<i16>(|i| sat::<i16>((1 - 2 * k) * lane::<i16>(a, 2 * i + k))))
    }]>;

def zip : Intrinsic<Shorts, (ins Shorts:$a), "Interleaves the halves.">,
    Semantics<[{ lanes::<i16>(|i| lane::<i16>(lane::<[i16; 4]>(a, i % 2), i / 2)) }]>;
