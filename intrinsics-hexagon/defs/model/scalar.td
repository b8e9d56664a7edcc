// The scalar core: arithmetic, logic, comparisons, shifts and bit fields of whole registers.

//------------------------------------------------------------------------------
// Moves
//------------------------------------------------------------------------------

def "copy(..)" : Value<"a", "The value of @a">;
def Rh_equals_I : Value<"a << 16 | rx as u16", "@X with @a as its high half">;
def Rl_equals_I : Value<"rx & !0xffff | a", "@X with @a as its low half">;
def "combine(..)" : Value<"pair(a, b)", "The pair with @a above @b">;
def "R=combine(H,H)" : Value<"a << 16 | b as u16", "The word with @a above @b">;
def "mux(..)" : Value<"if bit(a, 0) { b } else { c }", "@b if bit 0 of @a is set, else @c">;

foreach lane = signed_lanes in
  def "sxt" # lane.name # "(..)" : Value<"a", "@a, sign-extended", lane>;
def "zxtb(..)" : Value<"a", "@a, zero-extended", lane_ub>;
def "zxth(..)" : Value<"a", "@a, zero-extended", lane_uh>;

//------------------------------------------------------------------------------
// Arithmetic
//------------------------------------------------------------------------------

def "abs(..)" : Value<"abs(a)", "The absolute value of @a">;
def "neg(..)" : Value<"-a", "The negative of @a">;
def "add(..)" : Value<"a + b", "The sum of @a and @b">;
def "sub(..)" : Value<"a - b", "@a minus @b">;
foreach it = [["add", "a + b", "The 16-bit sum of @a and @b"], ["sub", "a - b", "@a minus @b in 16 bits"]] in
  def "R=" # it[0] # "(H,H)" : Value<"(if saturates { sat::<i16>(exact) } else { exact as i16 }) << shift", it[2]> {
    let names = (with it[1]:$exact);
  }
def R_add_add_RRI : Value<"a + b + c", "The sum of @a, @b and @c">;
def R_add_sub_RIR : Value<"a + b - c", "@a plus @b minus @c">;
def "addasl(..)" : Value<"a + (b << c)", "@a plus @b shifted left by @c">;

def "max(..)" : Value<"max(a, b)", "The greater of @a and @b">;
def "min(..)" : Value<"min(a, b)", "The lesser of @a and @b">;
def "maxu(..)" : Value<"max(zxt(a, T::BITS), zxt(b, T::BITS))", "The greater of @a and @b, unsigned">;
def "minu(..)" : Value<"min(zxt(a, T::BITS), zxt(b, T::BITS))", "The lesser of @a and @b, unsigned">;

foreach it = [["sat", "i32"], ["satb", "i8"], ["satub", "u8"], ["sath", "i16"], ["satuh", "u16"]] in
  def it[0] # "(..)" : Value<"sat::<Narrow>(a)", "@a, saturated to `" # it[1] # "`"> {
    let names = (with LaneType<it[1]>:$Narrow);
  }
def "clip(..)" : Value<"clip(a, b)", "@a, saturated to a sign and @b bits">;
def "modwrap(..)" : Value<"if a < 0 { a + b } else if a >= b as u32 { a - b } else { a }",
                          "@a, brought from 0 to below @b by adding or subtracting that once">;

def "round(..)" : Value<"shr(a, b & 31, UP)", "@a shifted right by @b, rounded">;
foreach name = ["R_round_RI_sat", "R_round_RR_sat"] in
  def name : Whole<"sat::<i32>(a + (1 << (b & 31) >> 1)) >> (b & 31)",
                   "@a shifted right by @b, rounded by an addition that saturates">;
def R_round_P_sat : Value<"sat::<i64>(a + (1 << 31)) >> 32", "The high word of @a, rounded">;
def "cround(..)" : Value<"shr(a, b & (T::BITS - 1), EVEN)", "@a shifted right by @b, rounded to even">;

//------------------------------------------------------------------------------
// Logic, on registers and on predicates
//------------------------------------------------------------------------------

defvar logic = [["and", "|y, z| y & z", " AND "], ["or", "|y, z| y | z", " OR "]];

def "not(..)" : Value<"!a", "The complement of @a">;
def "and(..)" : Value<"a & b", "@a AND @b">;
def "or(..)" : Value<"a | b", "@a OR @b">;
def "xor(..)" : Value<"a ^ b", "@a XOR @b">;
def R_or_and_RRI : Value<"a | (x & b)", "@a OR (@x AND @b)">;

foreach outer = logic in
  foreach inner = logic in
    foreach operands = ["_ppp", "_ppnp"] in
      def "p_" # outer[0] # "_" # inner[0] # operands
          : Value<"outer(a, inner(b, c))", "@a" # outer[2] # "(@b" # inner[2] # "@c)"> {
        let names = (with outer[1]:$outer, inner[1]:$inner);
      }

def "all8(..)" : Condition<"a == 0xff", "all eight bits of @a are set">;
def "any8(..)" : Condition<"a != 0", "any of the eight bits of @a is set">;
def "vitpack(..)" : Value<"select(0x55, a, b)", "The even bits of @a and the odd bits of @b">;
def "fastcorner9(..)"
    : Condition<"sum(0..16, |n| (rotate_left::<u16>(a << 8 | b, n) & 0x1ff == 0x1ff) as u1) > 0",
                "the ring of the 16 bits of @a and @b has nine set bits in a row">;

//------------------------------------------------------------------------------
// Comparisons
//------------------------------------------------------------------------------

// `size` is the letter of a comparison of lanes.
class Relation<string name_, code holds, string text_, string size, bit is_unsigned = 0> {
  string name = size # "." # name_;
  dag names = (with holds:$holds);
  string text = text_;
  Lane lane = !cast<Lane>("lane_" # !if(!and(is_unsigned, !ne(size, "")), "u", "") # size);
}
class Relations<string size> {
  list<Relation> all = [
    Relation<"eq", "|y, z| y == z", "equal to", size, !eq(size, "b")>,
    Relation<"gt", "|y, z| y > z", "greater than", size>,
    Relation<"gtu", "|y, z| zxt(y, 64) > zxt(z, 64)", "unsigned and greater than", size, 1>,
  ];
}

foreach size = ["", "b", "h"] in
  foreach it = Relations<size>.all in
    def "cmp" # it.name # "(..)" : Condition<"holds(a, b)", "@a is " # it.text # " @b", it.lane> { let names = it.names; }
foreach size = ["b", "h", "w"] in
  foreach it = Relations<size>.all in
    def "vcmp" # it.name # "(..)"
        : Lanes<"|i| holds(a(i), b(i))", "Which of @a are " # it.text # " @b, a bit for each byte", it.lane> {
      let names = it.names;
    }
foreach second = ["R", "I"] in {
  def "p=cmp.gtu(R," # second # ")" : Condition<"a as u32 > b as u32", "@a is unsigned and greater than @b">;
  def "R=cmp.eq(R," # second # ")" : Condition<"a == b", "@a equals @b, as 1 or 0">;
}

def "cmp.lt(..)" : Condition<"a < b", "@a is less than @b">;
def "cmp.ltu(..)" : Condition<"b as u32 > a as u32", "@a is less than @b, unsigned">;
def "cmp.ge(..)" : Condition<"a > (b - 1) as i32", "@a is at least @b">;
def "cmp.geu(..)" : Condition<"a as u32 >= b as u32", "@a is at least @b, unsigned">;
def "p=any8(P,P)" : Condition<"sum(0..8, |n| (lane::<u8>(a, n) == lane::<u8>(b, n)) as u1) > 0",
                              "any byte of @a equals that of @b">;

def "bitsclr(..)" : Condition<"a & b == 0", "every bit of @b is clear in @a">;
def "bitsset(..)" : Condition<"a & b == b", "every bit of @b is set in @a">;
def "boundscheck(..)" : Condition<"a as u32 >= lane::<u32>(b, 0) && lane::<u32>(b, 1) > a as u32",
                                  "@a, unsigned, is at least the low word of @b and below its high word">;
// The trailing zeros of an entry give its page size, and its top bit says that it is valid.
def "tlbmatch(..)" : Condition<"a < 0 && (a >> 32 ^ b) & 0x07ff_ffff & (-1 << 2 * min(trailing_zeros(a), 6)) == 0",
                               "the TLB entry @a is valid and maps the page and ASID in @b">;

//------------------------------------------------------------------------------
// Shifts. A count has seven bits, and a negative one shifts the other way.
//------------------------------------------------------------------------------

foreach it = [["asl", "|y| shifted(y, B as i7)", "left"],
              ["asr", "|y| shifted(y, -(B as i7))", "right"],
              ["lsl", "|y| shifted(zxt(y, T::BITS), B as i7)", "logically left"],
              ["lsr", "|y| shifted(zxt(y, T::BITS), -(B as i7))", "logically right"]] in {
  defvar text = "@a shifted " # it[2] # " by @B";
  let names = (with it[1]:$moved) in {
    def it[0] # "(..)" : Value<"moved(a)", text>;
    foreach lane = [lane_h, lane_w] in
      def "v" # it[0] # lane.name # "(..)" : Lanes<"|i| moved(a(i))", text, lane>;
  }
}
def R_asl_RR_sat : Value<"shifted(a, min(b as i7, 32))", "@a shifted left by @b">;
def R_asr_RR_sat : Value<"shifted(a, min(-(b as i7), 32))", "@a shifted right by @b">;
def "aslh(..)" : Value<"a << 16", "@a shifted left by 16">;
def "asrh(..)" : Value<"a >> 16", "@a shifted right by 16">;
def "rol(..)" : Value<"rotate_left(a, b)", "@a rotated left by @b">;

foreach name = ["R_asr_RI_rnd", "P_asr_PI_rnd"] in
  def name : Value<"(a >> b >> 1) + (a >> b & 1)", "@a shifted right by one more than @b">;
def "asrrnd(..)" : Value<"shr(a, b, UP)", "@a shifted right by @b, rounded">;

foreach outer = !listconcat([["add", "|y, z| y + z", " plus "], ["sub", "|y, z| y - z", " minus "]], logic) in
  foreach inner = [["asl", "(x << b) as i32", "left"], ["lsr", "x as u32 >> b", "logically right"]] in
    def "R_" # outer[0] # "_" # inner[0] # "_IRI"
        : Value<"outer(a, moved)", "@a" # outer[2] # "@x shifted " # inner[2] # " by @b"> {
      let names = (with outer[1]:$outer, inner[1]:$moved);
    }

//------------------------------------------------------------------------------
// Bits
//------------------------------------------------------------------------------

def "setbit(..)" : Value<"a | shifted(1, b as i7)", "@a with bit @b set">;
def "clrbit(..)" : Value<"a & !shifted(1, b as i7)", "@a with bit @b cleared">;
def "togglebit(..)" : Value<"a ^ shifted(1, b as i7)", "@a with bit @b inverted">;
def "tstbit(..)" : Condition<"a as u32 & shifted(1, b as i7) != 0", "bit @b of @a is set">;

def "cl0(..)" : Value<"leading_zeros::<T>(a)", "The number of leading zeros of @a">;
def "cl1(..)" : Value<"leading_zeros::<T>(!a)", "The number of leading ones of @a">;
def "clb(..)" : Value<"leading_signs::<T>(a)", "The number of leading bits of @a that equal its sign">;
def "ct0(..)" : Value<"trailing_zeros::<T>(a)", "The number of trailing zeros of @a">;
def "ct1(..)" : Value<"trailing_zeros::<T>(!a)", "The number of trailing ones of @a">;
def "normamt(..)" : Value<"if a == 0 { 0 } else { leading_signs::<T>(a) - 1 }",
                          "How far @a can be shifted left without overflow, or 0 if it is zero">;
foreach name = ["R_add_clb_RI", "R_add_clb_PI"] in
  def name : Value<"leading_signs::<T>(a) + b", "@b plus the number of leading bits of @a that equal its sign">;
def "popcount(..)" : Value<"count_ones::<T>(a)", "The number of set bits in @a">;
def "parity(..)" : Value<"count_ones::<T>(a & b) & 1", "The parity of @a AND @b">;
def "lfs(..)" : Value<"a as u64 >> 1 | count_ones::<T>(a & b) << 63",
                      "@a shifted right by one, with the parity of @a AND @b shifted in">;

def "brev(..)" : Value<"reverse_bits(a)", "@a with its bits reversed">;
def "interleave(..)" : Whole<"lanes::<bool>(|n| bit(a, n / 2 + n % 2 * 32))",
                             "The low word of @a in the even bits, and its high word in the odd bits">;
def "deinterleave(..)" : Whole<"lanes::<bool>(|n| bit(a, n % 32 * 2 + n / 32))",
                               "The even bits of @a in the low word, and its odd bits in the high word">;

//------------------------------------------------------------------------------
// Bit fields
//------------------------------------------------------------------------------

def "R=mask(I,I)" : Value<"zxt(-1, a) << b", "@a set bits, from bit @b up">;
def "bitsplit(..)" : Value<"pair(a as u32 >> (b & 31), zxt(a, b & 31))",
                           "The low @b bits of @a in the low word, and the rest in the high word">;

foreach register = ["R", "P"] in
  foreach place = [["I,I", "b", "c", "@b bits at bit @c"],
                   ["P", "(b >> 32) as u6", "b as i7", "field with the width and offset in the high and low words of @b"]] in {
    defvar operands = "(" # register # "," # place[0] # ")";
    let names = (with place[1]:$width, place[2]:$offset, "shifted(zxt(a, T::BITS), -offset) as u64":$field) in {
      def register # "=extract" # operands : Value<"sxt(field, width)", "Of @a, the " # place[3] # ", sign-extended">;
      def register # "=extractu" # operands : Value<"zxt(field, width)", "Of @a, the " # place[3] # ", zero-extended">;
      def register # "=insert" # operands
          : Value<"insert(x, a, width, offset)", "@x with the low bits of @a as the " # place[3]>;
    }
  }

foreach n = 0...3 in
  def "tableidx" # !substr("bhwd", n, 1) # "(..)"
      : Value<"insert(x, a as u32 >> c, b, offset)", "@x with the @b bits at bit @c of @a put in at bit " # n> {
    let names = (with n:$offset);
  }
