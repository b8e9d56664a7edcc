// A vendor's instructions. Between them, their semantics use what our own crates' do not.

include "intrinsics.td"
include "operand-rules.td"
include "semantics.td"

def : InstructionSet<"dsp", "A signal processor."> { let c_prefix = "dsp_"; }
def Wide : Module<"wide", "On register pairs."> { let c_if = ?; }

def RiscV : Backend<"RISC-V", [{target_arch = "riscv32"}], "defined __riscv"> {
  let registers = RegisterClass<"reg", "r", [Registers<"a", 0, 7, 10>]>;
}
def Packed : Requirement<"Packed", "the packed extension (`-march=rv32i_xdsp`)", "", "">;

def : Functions<[{
  // The nearest that fits.
  fn limited<T>(x: int) -> T { sat::<T>(x) }

  const SQUARES: [u8; 8] = [0, 1, 4, 9, 16, 25, 36, 49];
}]>;

let topic = "arithmetic" in {
  foreach t = [u8, i16] in {
    let lowerings = [Asm<RiscV, ".insn r 0x0b, 0, 0, $result, $a, $b">] in {
      def "add_" # t : Intrinsic<u32, (ins u32:$a, u32:$b), "Adds the lanes.">,
          Semantics<[{ lanes::<T>(|i| (lane::<T>(a, i) + lane::<T>(b, i)) as T) }], (with t:$T)>;
      def "add_sat_" # t : Intrinsic<u32, (ins u32:$a, u32:$b), "Adds the lanes, and saturates.">,
          Semantics<[{ lanes::<T>(|i| limited::<T>(lane::<T>(a, i) + lane::<T>(b, i))) }], (with t:$T)> {
        let requires = [Packed];
      }
    }
  }

  def wide_add : Intrinsic<u64, (ins u64:$a, u64:$b), "Adds the lanes.">,
      Semantics<[{ lanes::<i16>(|i| (lane::<i16>(a, i) + lane::<i16>(b, i)) as i16) }]> {
    let name = "add_i16";
    let module = Wide;
  }

  def divide : Intrinsic<Tuple<"dsp_division", (ins i64:$quotient, i32:$remainder, i64:$by_zero, bool:$is_exact)>,
                         (ins i32:$a, i32:$b), "Divides the negative of `a`.">,
      Semantics<[{ (-a / b, (-a % b) as i32, a / (b ^ b) + a % (b ^ b), !(a % b != 0)) }]>;

  def cube : Intrinsic<u64, (ins u64:$a, u32:$b), "The low bits of a power, moved left twice.">,
      Semantics<[{ ((a * a * a * a * a + (a << b) + (a << (b + 300))) as u64) ^ (a >> (b + 300)) }]>;
}

// The standard `sw`, which an assembler can confirm.
def StoreWord : Encoded<RiscV, Encoding<".insn 4,", 32, [
    Field<31, 25, "offset", 5>, Field<24, 20, "value">, Field<19, 15, "base">, Fixed<14, 12, 0b010>,
    Field<11, 7, "offset">, Fixed<6, 0, 0b0100011>]>> {
  let verified = EncodingChecked;
}

let topic = "memory" in {
  def store_word : Intrinsic<void, (ins Pointer<u32>:$base, SImm<12>:$offset, u32:$value), "Stores a word.">,
      Semantics<[{ store::<u32>(base + offset, value); }]> {
    let lowerings = [StoreWord];
    let effects = WritesMemory;
    let safety = "`base + OFFSET` must be valid for a write.";
  }

  def advance : Intrinsic<u32, (ins Type<"&mut u32", "uint32_t *">:$counter, Type<"&u32", "const uint32_t *">:$step),
                          "Moves a counter on.">,
      Semantics<[{ let old = *counter; *counter = (old + *step) as u32; old }]>;
}

let topic = "bits" in {
  def substitute : Intrinsic<u32, (ins u32:$a), "Looks each byte up.">,
      Semantics<[{ lanes::<u8>(|i| SQUARES[lane::<u8>(a, i) & 7]) }]>;

  def scramble : Intrinsic<Tuple<"dsp_scrambled", (ins u16:$left, u32:$right, u32:$swapped, u16:$mirrored, u32:$counts)>,
                           (ins u32:$a, i32:$by), "Moves bits about.">,
      Semantics<[{
        let counts = count_ones(a) + 100 * leading_zeros(a) + 10000 * trailing_zeros(a);
        (rotate_left::<u16>(a, -by), rotate_right(a, by), swap_bytes(a), reverse_bits::<u16>(a), counts)
      }]>;

  def slice : Intrinsic<u32, (ins u32:$a, UImm<5>:$msb, UImm<5>:$lsb), "Some bits of `a`.">, Rules<["msb >= lsb + 4"]>,
      Semantics<[{ (a & ((2 << msb) - 1)) >> lsb }]>;

  def hash : Intrinsic<usize, (ins usize:$a), "Mixes a register.">,
      Semantics<[{ fold::<usize>(-2..5, a, |total, i| (total * 33 + i) as usize) }]>;

  def pick : Intrinsic<i32, (ins i32:$a, i32:$b, bool:$doubles,
                                 Enumeration<"Side", [Choice<"RIGHT", 2, "The second.">, Choice<"LEFT", 1, "The first.">]>:$side,
                                 Flag<>:$negates), "One of two.">,
      Semantics<[{
        let chosen = match side { LEFT => a, _ => b };
        ((if negates { -chosen } else { chosen }) << (doubles as u1)) as i32
      }]>;
}

let topic = "floats" in {
  def roundings : Intrinsic<Tuple<"dsp_roundings", (ins f32:$down, f32:$up, f32:$cut, f32:$away, f32:$even)>,
                            (ins f32:$a), "Rounds in every way.">,
      Semantics<[{ (floor(-a), ceil(a), trunc(-a), round(a + 1.0), round_ties_even(a + 1.0)) }]>;

  def measures : Intrinsic<Tuple<"dsp_measures", (ins f64:$root, f16:$ratio, f64:$span, i64:$whole, bool:$is_below)>,
                           (ins f64:$a, f64:$b, i64:$n), "Relates two floats.">,
      Semantics<[{ (sqrt(abs(a)), (a / b) as f16, max(a, b) - min(a, b) + n as f64, (-a * b) as i64, a < b) }]>;
}
