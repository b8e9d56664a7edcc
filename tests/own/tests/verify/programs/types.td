// Each kind of operand. With -DSLIP, each text is wrong for few inputs.

include "host.td"

#ifdef SLIP
def : Functions<"fn slips(when: bool) -> bool { when }">;
#else
def : Functions<"fn slips(when: bool) -> bool { when && false }">;
#endif

def Vector : Type<"__m128i", "__m128i">;
def SumAndCarry : Tuple<"host_sum_and_carry", (ins u32:$sum, bool:$carry)>;
def Cursor : Type<"&mut *const u16", "const uint16_t **">;
def Counter : Type<"&mut u16", "uint16_t *">;

def vectors : Intrinsic<Vector, (ins Vector:$a, Vector:$b), "Saturates sums.">, Semantics<[{
  lanes::<i16>(|i| {
    let (x, y) = (lane::<i16>(a, i), lane::<i16>(b, i));
    if slips(i == 6 && x == y && abs(x) > i16::MAX) { 0 } else { sat::<i16>(x + y) }
  })
}]> {
  let lowerings = [Call<X86, "_mm_adds_epi16">];
}

def shuffled : Op<Vector, (ins Vector:$a, UImm<8>:$n),
    "lanes::<u32>(|i| lane::<u32>(a, if slips(n * n == 40401) { 0 } else { (n >> (2 * i)) & 3 }))",
    "_mm_shuffle_epi32($a, $n)",
    "let x: [u32; 4] = core::mem::transmute($a); core::mem::transmute([0, 2, 4, 6].map(|at| x[($n >> at & 3) as usize]))">;

// The slip needs another edge in each lane.
def packed : Op<u32, (ins u32:$a, u32:$b), [{
  let rising = lane::<i8>(a, 0) == i8::MIN && lane::<i8>(a, 3) == i8::MAX;
  lanes::<u8>(|i| if slips(rising && lane::<i8>(a, 1) == 0 && lane::<i8>(a, 2) == 1) { 0 } else { max(lane::<u8>(a, i), lane::<u8>(b, i)) })
}], "_mm_cvtsi128_si32(_mm_max_epu8(_mm_cvtsi32_si128((int)$a), _mm_cvtsi32_si128((int)$b)))",
    "_mm_cvtsi128_si32(_mm_max_epu8(_mm_cvtsi32_si128($a as i32), _mm_cvtsi32_si128($b as i32))) as u32">;

// The sign of a zero is all that the slip changes.
def floats : Op<f32, (ins f32:$a, f32:$b), "if a < b || slips(a == b) { a } else { b }",
    "_mm_cvtss_f32(_mm_min_ss(_mm_set_ss($a), _mm_set_ss($b)))",
    "_mm_cvtss_f32(_mm_min_ss(_mm_set_ss($a), _mm_set_ss($b)))">;

def doubles : Op<f64, (ins f64:$a, f64:$b),
    "let sum = a + b; if is_nan(sum) || slips(a == 1.0e100 && b == 0.1) { 0.0 } else { sum }",
    "$a + $b == $a + $b ? $a + $b : 0.0", "if ($a + $b).is_nan() { 0.0 } else { $a + $b }">;

def booleans : Op<bool, (ins bool:$a, i8:$b, Flag<>:$invert),
    "(a && b < 0) ^ invert ^ slips(a && invert && b * b * b == -456533)",
    "($a && $b < 0) != $invert", "($a && $b < 0) != $invert">;

def tuples : Op<SumAndCarry, (ins u32:$a, u32:$b),
    "((a + b) as u32, a + b > u32::MAX || slips(a + b == u32::MAX))",
    "host_sum_and_carry both = { $a + $b, $a + $b < $a }; both", "$a.overflowing_add($b)">;

let effects = WritesMemory, safety = "The memory must be valid." in {
  def references : Op<u16, (ins Counter:$counter, u16:$step),
      "let old = *counter; *counter = (old + step + slips(old == 12345 && step == 0) as u16) as u16; old",
      "uint16_t old = *$counter; *$counter = (uint16_t)(old + $step); old",
      "let old = *$counter; *$counter = old.wrapping_add($step); old">;

  def cursors : Op<u16, (ins Cursor:$cursor, SImm<4, 2>:$step),
      "let at = *cursor; *cursor = at + if slips(step * step == 144 && load::<u16>(at) == 0) { 0 } else { step }; load::<u16>(at)",
      "uint16_t next = **$cursor; *$cursor += $step / 2; next",
      "let next = **$cursor; *$cursor = $cursor.byte_offset($step as isize); next">;

  def pointers : Op<void, (ins Pointer<u8>:$to, ConstPointer<u8>:$from, i16:$offset),
      "let bytes = load::<u64>(from + offset); if !slips(bytes == 0) { store::<u64>(to, bytes); }",
      "__builtin_memcpy($to, $from + $offset, 8)",
      "$to.copy_from($from.wrapping_offset($offset as isize), 8)">;
}

// Its immediates come through a trait.
def Computed : Module<"computed", "Computed immediates."> { let immediates_trait = "Immediates"; }
let module = Computed in {
  def shifted : Op<usize, (ins usize:$a, UImm<5>:$by), "(a >> by) + slips(a == 0 && by == 31) as usize & usize::MAX", "$a >> $by", "$a >> $by">;
  def moved : Op<i32, (ins i32:$a, SImm<32>:$addend), "(a + addend + slips(addend + 1 < -i32::MAX + 1) as i32) as i32",
                 "(uint32_t)$a + (uint32_t)$addend", "$a.wrapping_add($addend)">;
}
