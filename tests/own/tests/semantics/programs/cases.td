// What the cases share.

include "intrinsics.td"
include "semantics.td"

def : InstructionSet<"cases", "Expressions to test."> {
  let c_prefix = "cases_";
  let tests = 0;
  let c_prologue = [{
typedef struct { uint8_t bytes[16]; } bytes_t;
typedef uint16_t uint16x4_t __attribute__((vector_size(8)));
typedef struct { uint32_t words[3]; } triple_t;
}];
  let items = [{
    /// Three words.
    #[derive(Clone, Copy)]
    #[repr(C)]
    pub struct Triple(pub [u32; 3]);
  }];
}

def Bytes : Type<"[u8; 16]", "bytes_t">;
def Halves : Type<"[u16; 4]", "uint16x4_t">;
def Triple : Type<"crate::Triple", "triple_t">, Width<96>;

def LEFT : Choice<"LEFT", -1, "To the left.">;
def STILL : Choice<"STILL", 0, "Nowhere.">;
def RIGHT : Choice<"RIGHT", 5, "To the right.">;
def Side : Enumeration<"Side", [LEFT, STILL, RIGHT]>;

def : Functions<[{ const HALF: int = 1 << 14; const PRIMES: [u8; 4] = [2, 3, 5, 7]; }]>;
