// HVX's integer operations. Sums, means and the like are in packed.td, and products in hvx_multiply.td.

// The pair with `A` above `B`.
defvar combined = "lanes::<[u8; N], 2>(|k| if k == 0 { B } else { A })";

//------------------------------------------------------------------------------
// Moves
//------------------------------------------------------------------------------

foreach name = ["V_vzero", "W_vzero"] in
  def name : Whole<"lanes::<u32>(|i| 0)", "Zero">;
foreach name = ["V=copy(V)", "W=copy(W)"] in
  def name : Whole<"A", "The value of @a">;
def "lo(..)" : Whole<"lane::<[u8; N]>(A, 0)", "The low vector of @A">;
def "hi(..)" : Whole<"lane::<[u8; N]>(A, 1)", "The high vector of @A">;
def "vcombine(..)" : Whole<combined, "The pair with @A above @B">;
def "vsplat(..)" : Lanes<"|i| A", "@a in every lane">;
def "vextract(..)" : Whole<"a((B & (N - 1)) / 4)", "The word of @A that holds byte @b">;
def "vinsert(..)" : Lanes<"|i| if i == 0 { A } else { x(i) }", "@X with @a as its first word">;

//------------------------------------------------------------------------------
// Logic and predicates. A predicate is a vector: all ones in a true byte of a result, and any but zero in an operand.
//------------------------------------------------------------------------------

class Bytes<code body, string text> : Lanes<body, text, lane_b, lane_>;

foreach it = [["and", "|i| a(i) & b(i)", "@a AND @b"], ["or", "|i| a(i) | b(i)", "@a OR @b"],
              ["xor", "|i| a(i) ^ b(i)", "@a XOR @b"]] in {
  def "v" # it[0] # "(..)" : Lanes<it[1], it[2]>;
  def "Q=" # it[0] # "(Q,Q)" : Bytes<it[1], it[2]>;
}
def "vnot(..)" : Lanes<"|i| !a(i)", "The complement of @a">;
def "Q=not(Q)" : Bytes<"|i| !a(i)", "The complement of @a">;

def "V=vand(Q,R)" : Bytes<"|i| truth(a(i)) & lane::<i8>(B, i % 4)", "The bytes of @b, repeated, where @a is true, and zero elsewhere">;
def "V=vand(Q,V)" : Bytes<"|i| truth(a(i)) & b(i)", "The bytes of @b where @a is true, and zero elsewhere">;
def "Q=vand(V,R)" : Bytes<"|i| a(i) & lane::<i8>(B, i % 4) != 0", "Which bytes of @a share a bit with their byte of @b, repeated">;

def "vcmp.eq(..)" : Lanes<"|i| a(i) == b(i)", "Which of @a equal @b">;
def "vcmp.gt(..)" : Lanes<"|i| a(i) > b(i)", "Which of @a are greater than @b">;
def "vsetq(..)" : Bytes<"|i| i < A & (N - 1)", "True for the first @a bytes, modulo the length">;
def "vsetq2(..)" : Bytes<"|i| i <= (A - 1) & (N - 1)", "True for the first @a bytes, modulo the length, where 0 stands for all">;
def "prefixsum(..)" : Whole<"lanes::<R>(|i| sum(0..N, |n| (a(n) & (n * 8 / R::BITS <= i)) as u1) as R)",
                            "For each lane, the number of true bytes of @A up to its end">;

def "vmux(..)" : Bytes<"|i| select(truth(a(i)), b(i), c(i))", "The bytes of @b where @a is true, else those of @c">;
def "vswap(..)" : Whole<"lanes::<[u8; N]>(|k| lanes::<i8>(|i| select(truth(a(i) == (k == 0)), b(i), c(i))))",
                        "The pair with @c above @b, with their bytes swapped where @a is false", lane_b>;
foreach lane = signed_lanes in
  foreach it = [["acc", "|i| x(i) + b(i)", "plus"], ["nac", "|i| x(i) - b(i)", "minus"]] in
    foreach predicate = ["Q", "Qn"] in
      def "V" # lane.name # "_cond" # it[0] # "_" # predicate # "V" # lane.name # "V" # lane.name
          : Whole<[{
              let changed = lanes::<R>(|i| total(i) as R);
              lanes::<i8>(|i| select(truth(a(i)), lane::<i8>(changed, i), lane::<i8>(X, i)))
            }], "@x " # it[2] # " @b, in the bytes where @a is true"> {
        let names = (with it[1]:$total);
      }

//------------------------------------------------------------------------------
// Carries and bit counts
//------------------------------------------------------------------------------

foreach it = [["vadd", "|i| b(i) as u32", "@b"], ["vsub", "|i| !b(i) as u32", "the complement of @b"]] in
  def "Vw_" # it[0] # "_VwVwQ_carry"
      : Whole<[{
          let carries = *C;
          let totals = lanes::<u64, COUNT>(|i| a(i) as u32 + added(i) + (lane::<u8>(carries, 4 * i) != 0) as u1);
          *C = lanes::<i32>(|i| truth(bit(lane::<u64>(totals, i), 32)));
          lanes::<u32>(|i| lane::<u64>(totals, i) as u32)
        }], "The sums of @a, " # it[2] # " and the carries in @C, which gets the new carries"> {
    let names = (with it[1]:$added);
  }
def Vw_vadd_VwVwQ_carry_sat : Lanes<"|i| a(i) + b(i) + c(4 * i) as u1", "The sums of @a, @b and the carries in @C">;
def "vsatdw(..)" : Lanes<"|i| sat::<i32>(pair(a(i), b(i)))", "The 64-bit numbers with @a above @b, saturated to `i32`">;

def "vcl0(..)" : Lanes<"|i| leading_zeros(a(i))", "The numbers of leading zeros of @a">;
def "vnormamt(..)" : Lanes<"|i| leading_signs::<T>(a(i)) - 1", "How far each of @a can be shifted left without overflow">;
def "vpopcount(..)" : Lanes<"|i| count_ones::<T>(a(i))", "The numbers of set bits in @a">;
foreach name = ["Vh_vadd_vclb_VhVh", "Vw_vadd_vclb_VwVw"] in
  def name : Lanes<"|i| leading_signs::<T>(a(i)) + b(i)", "@b plus the numbers of leading bits of @a that equal the sign">;

//------------------------------------------------------------------------------
// Shifts
//------------------------------------------------------------------------------

foreach it = [["vasl", "|i| a(i) << (B & (T::BITS - 1))", "|i| shifted(a(i), count(i))", "left"],
              ["vasr", "|i| a(i) >> (B & (T::BITS - 1))", "|i| shifted(a(i), -count(i))", "right"],
              ["vlsr", "|i| a(i) >> (B & (T::BITS - 1))", "|i| shifted(zxt(a(i), T::BITS), -count(i))", "logically right"]] in {
  def "V=" # it[0] # "(V,R)" : Lanes<it[1], "@a shifted " # it[3] # " by @b, modulo their width">;
  def "V=" # it[0] # "(V,V)" : Lanes<it[2], "@a shifted " # it[3] # " by @b, or the other way by a negative one"> {
    let names = (with "|i| (b(i) & (T::BITS - 1)) - (b(i) & T::BITS)":$count);
  }
}
def "vrotr(..)" : Lanes<"|i| rotate_right(a(i), b(i))", "@a rotated right by @b">;
def "vasrinto(..)"
    : Whole<[{
        lanes::<[u8; N]>(|k| lanes::<i32>(|i| {
          let left = -(b(i) as i7);
          let kept = shifted(u32::MAX, left) & pair(x(i), x(i));
          lane::<i32>((shifted(a(i) << 32, left) | kept) as i64, k)
        }))
      }], "@a shifted right by @b from the high vector into the low, over the low vector of @X">;

//------------------------------------------------------------------------------
// Changes of width
//------------------------------------------------------------------------------

def : Functions<[{
  // `shr`, without the sum that would need a wider lane.
  #[inline]
  fn shr_in_lane(value: int, count: int, rounding: int) -> int {
    if rounding == DOWN || count == 0 { value >> count } else { (value >> count) + (value >> (count - 1) & 1) }
  }
}]>;

let names = (with alternating:$alternating) in {
  def "V=vasr(V,V,R)" : Lanes<"|i| shr_in_lane(alternating(i), C & (R::BITS - 1), rounding)", "@b interleaved with @a, shifted right by @c">;
  def "vround(..)" : Lanes<"|i| shr_in_lane(alternating(i), R::BITS, UP)", "The rounded high halves of @b interleaved with @a">;
}
def "V=vasr(W,V)" : Lanes<"|i| shr(a(i % 2 * COUNT / 2 + i / 2), b(i) & (R::BITS - 1), rounding)",
                          "@a, the low vector's interleaved with the high one's, shifted right by @b">;
def "vsat(..)" : Lanes<alternating, "@b interleaved with @a"> { let saturates = 1; }

defvar joined = "|i| if i < COUNT / 2 { b(i) } else { a(i - COUNT / 2) }";
def "vpack(..)" : Lanes<joined, "@b and then @a">;
def "vpacke(..)" : Lanes<joined, "The low halves of @b and then of @a">;
def "vpacko(..)" : Lanes<"|i| joined(i) >> R::BITS", "The high halves of @b and then of @a"> { let names = (with joined:$joined); }

foreach mnemonic = ["vsxt", "vzxt"] in
  def mnemonic # "(..)" : Lanes<"|i| a(i)", "The values of @a">;
def "vunpack(..)" : Whole<"lanes::<R>(|i| a(i))", "@a in order, extended to twice their width">;
def "vunpacko(..)" : Whole<"lanes::<R>(|i| x(i) | a(i) << T::BITS)",
                           "@a in order, as the high halves of lanes twice as wide, ORed with @X">;

//------------------------------------------------------------------------------
// Permutations
//------------------------------------------------------------------------------

foreach it = [["valign", combined, "C & (N - 1)", "A vector of the bytes of @A above @B, from byte @c on"],
              ["vlalign", combined, "N - (C & (N - 1))", "The top @c bytes of @B, and then the first bytes of @A"],
              ["vror", "lanes::<[u8; N], 2>(|k| A)", "B & (N - 1)", "@A rotated right by @b bytes"]] in
  def it[0] # "(..)" : Whole<"let (bytes, first) = (both, start);\nlanes::<u8>(|i| lane::<u8>(bytes, first + i))", it[3]> {
    let names = (with it[1]:$both, it[2]:$start);
  }

def "V=vdeal(V)" : Lanes<"|i| a((2 * i + 2 * i / COUNT) % COUNT)", "The even ones of @a, and then the odd ones">;
def "V=vshuff(V)" : Lanes<"|i| a(i % 2 * COUNT / 2 + i / 2)", "The first half of @a interleaved with the second">;
def "vdeale(..)" : Lanes<"|i| { let n = (4 * i + 4 * i / N % 2 * 2) % N; if i < N / 2 { b(n) } else { a(n) } }",
                         "Byte 0 of each word of @B, then byte 2 of each, and then the same of @A">;
def "vshuffe(..)" : Lanes<shuffled, "The even ones of @b interleaved with those of @A"> { let names = (with 0:$odd); }
def "vshuffo(..)" : Lanes<shuffled, "The odd ones of @b interleaved with those of @A"> { let names = (with 1:$odd); }
def "Q=vshuffe(Q,Q)" : Whole<"lanes::<i8>(|i| truth(if i & R::BITS / 8 == 0 { b(i) } else { a(i ^ R::BITS / 8) }))",
                             "The low halves of @b interleaved with @a">;
def "vshuffoe(..)"
    : Whole<"lanes::<[u8; N]>(|odd| lanes::<R>(|i| if i % 2 == 0 { b(i / 2 * 2 + odd) } else { a(i / 2 * 2 + odd) }))",
            "The even ones of @b interleaved with those of @A in the low vector, and the odd ones in the high">;

foreach it = [["vshuff", "vrdelta", "|n| 1 << n", "smallest"], ["vdeal", "vdelta", "|n| N / 2 >> n", "largest"]] in
  let names = (with it[2]:$stride, "trailing_zeros::<u8>(N)":$STAGES, combined:$both) in {
    def "W=" # it[0] # "(V,V,R)"
        : Whole<[{
            fold::<[u8; 2 * N]>(0..STAGES, both, |bytes, n| {
              let size = stride(n);
              if C & size == 0 {
                bytes
              } else {
                lanes::<u8>(|i| lane::<u8>(bytes, if (i < N) == (i & size != 0) { i ^ (N | size) } else { i }))
              }
            })
          }], "The pair with @A above @B, with its 2×2 blocks transposed at each size that is a bit of @c, " # it[3] # " first">;
    def it[1] # "(..)"
        : Whole<"fold::<[u8; N]>(0..STAGES, A, |bytes, n| lanes::<u8>(|i| lane::<u8>(bytes, i ^ lane::<u8>(B, i) & stride(n))))",
                "The bytes of @A sent through a butterfly network, " # it[3] # " stride first, whose switches are the bits of @B">;
  }

//------------------------------------------------------------------------------
// Lookup tables
//------------------------------------------------------------------------------

// `B` holds one segment of a table of 256 entries, in its even lanes and then in its odd ones.
class LookUp<bit must_match, string text> : Lanes<[{
    |i| {
      let (number, length) = (a(i) as u8, 256 / R::BITS);
      let entry = ((C & 15) * length + number % length) % 256;
      if must_match && entry != number { 0 } else { b(2 * (entry % (COUNT / 2)) + (C >> N / 128 & 1)) }
    }
  }], "The entries of table @B that @a number, " # text> {
  let names = (with !if(must_match, "true", "false"):$must_match);
}

foreach it = [["vlut32", "Vb_vlut32_VbVbR", "32"], ["vlut16", "Wh_vlut16_VbVhR", "16"]] in {
  defvar segment = " segment @c of " # it[2] # " entries";
  def it[0] # "(..)" : LookUp<1, "or zero outside" # segment>;
  def it[1] # "_nomatch" : LookUp<0, "each taken within" # segment>;
}

def "vlut4(..)" : Lanes<"|i| b(a(i) >> 14)", "The ones of @b that the top two bits of @a number">;
foreach it = [["vmpa_VhVhVhPh", "|i| (2 * x(i) * a(i) + entry(i)) >> 16", "twice @x times @a, plus"],
              ["vmpa_VhVhVuhPuh", "|i| (x(i) * a(i) + entry(i)) >> 16", "@x times @a, plus"],
              ["vmps_VhVhVuhPuh", "|i| (x(i) * a(i) - entry(i)) >> 16", "@x times @a, minus"]] in
  def "Vh_" # it[0] # "_sat"
      : Lanes<it[1], "The high halves of " # it[2] # " half the one of @b that the top two bits of @A's lane number"> {
    let names = (with "|i| b(a(i) as u16 >> 14) << 15":$entry);
  }
