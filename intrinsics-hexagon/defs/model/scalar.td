// The scalar core: arithmetic, logic, comparisons, shifts and bit fields of whole registers.

//------------------------------------------------------------------------------
// Moves
//------------------------------------------------------------------------------

def "copy(..)" : Value<"@a", "The value of @a">;
def Rh_equals_I : Value<"@a << 16 | $rx.uh(0)", "@X with @a as its high half">;
def Rl_equals_I : Value<"$rx.h(1) << 16 | @a", "@X with @a as its low half">;
def "combine(..)" : Value<"@a << 32 | @b.uw(0)", "The pair with @a above @b">;
def "R=combine(H,H)" : Value<"@a << 16 | @b.uh(0)", "The word with @a above @b">;
def "mux(..)" : Value<"if bit(@a, 0) { @b } else { @c }", "@b if bit 0 of @a is set, else @c">;

foreach lane = signed_lanes in
  def "sxt" # lane.name # "(..)" : Value<"@a", "@a, sign-extended", lane>;
def "zxtb(..)" : Value<"@a", "@a, zero-extended", lane_ub>;
def "zxth(..)" : Value<"@a", "@a, zero-extended", lane_uh>;

//------------------------------------------------------------------------------
// Arithmetic
//------------------------------------------------------------------------------

def "abs(..)" : Value<"@a.wrapping_abs()", "The absolute value of @a">;
def "neg(..)" : Value<"@a.wrapping_neg()", "The negative of @a">;
def "add(..)" : Value<"@a.wrapping_add(@b)", "The sum of @a and @b">;
def "sub(..)" : Value<"@a.wrapping_sub(@b)", "@a minus @b">;
def P_add_PP_sat : Verbatim<"@a.saturating_add(@b)", "The sum of @a and @b, saturated">;
def "R=add(H,H)" : Value<"@fit::<i16>(@a + @b) << @shift", "The 16-bit sum of @a and @b">;
def "R=sub(H,H)" : Value<"@fit::<i16>(@a - @b) << @shift", "@a minus @b in 16 bits">;
def R_add_add_RRI : Value<"@a + @b + @c", "The sum of @a, @b and @c">;
def R_add_sub_RIR : Value<"@a + @b - @c", "@a plus @b minus @c">;
def "addasl(..)" : Value<"@a + (@b << @c)", "@a plus @b shifted left by @c">;

foreach end = [["max", "greater"], ["min", "lesser"]] in {
  def end[0] # "(..)" : Value<"@a." # end[0] # "(@b)", "The " # end[1] # " of @a and @b">;
  def end[0] # "u(..)" : Value<"unsigned(@a)." # end[0] # "(unsigned(@b)).cast_signed()",
                               "The " # end[1] # " of @a and @b, unsigned">;
}

def "sat(..)" : Value<"sat::<i32>(@a)", "@a, saturated to `i32`">;
foreach lane = [lane_b, lane_ub, lane_h, lane_uh] in
  def "sat" # lane.name # "(..)" : Value<"sat::<" # lane.rust # ">(@a)", "@a, saturated to `" # lane.rust # "`">;
def "clip(..)" : Value<"clip(@a, @b)", "@a, saturated to a sign and @b bits">;
def "modwrap(..)" : Value<"if @a < 0 { @a + @b } else if @a >= @b.uw(0) { @a - @b } else { @a }",
                          "@a, brought from 0 to below @b by adding or subtracting that once">;

def "round(..)" : Value<"shr(@a, @b & 31, Up)", "@a shifted right by @b, rounded">;
foreach name = ["R_round_RI_sat", "R_round_RR_sat"] in
  def name : Verbatim<"word(sat::<i32>(@a + half(@b & 31, Up)) >> (@b & 31))",
                      "@a shifted right by @b, rounded by an addition that saturates">;
def R_round_P_sat : Value<"@a.saturating_add(1 << 31) >> 32", "The high word of @a, rounded">;
def "cround(..)" : Value<"shr(@a, @b & (@bits - 1), Even)", "@a shifted right by @b, rounded to even">;

//------------------------------------------------------------------------------
// Logic, on registers and on predicates
//------------------------------------------------------------------------------

def "not(..)" : Value<"!@a", "The complement of @a">;
def "and(..)" : Value<"@a & @b", "@a AND @b">;
def "or(..)" : Value<"@a | @b", "@a OR @b">;
def "xor(..)" : Value<"@a ^ @b", "@a XOR @b">;
def R_or_and_RRI : Value<"@a | (@x & @b)", "@a OR (@x AND @b)">;

foreach outer = [["and", " & ", " AND "], ["or", " | ", " OR "]] in
  foreach inner = [["and", " & ", " AND "], ["or", " | ", " OR "]] in
    foreach operands = ["_ppp", "_ppnp"] in
      def "p_" # outer[0] # "_" # inner[0] # operands
          : Value<"@a" # outer[1] # "(@b" # inner[1] # "@c)", "@a" # outer[2] # "(@b" # inner[2] # "@c)">;

def "all8(..)" : Condition<"@a == 0xff", "all eight bits of @a are set">;
def "any8(..)" : Condition<"@a != 0", "any of the eight bits of @a is set">;
def "vitpack(..)" : Value<"select(0x55, @a, @b)", "The even bits of @a and the odd bits of @b">;
def "fastcorner9(..)"
    : Condition<"(0..16).any(|n| rotate_left(@a << 8 | @b, n, 16) & 0x1ff == 0x1ff)",
                "the ring of the 16 bits of @a and @b has nine set bits in a row">;

//------------------------------------------------------------------------------
// Comparisons
//------------------------------------------------------------------------------

// `size` is the letter of a comparison of lanes.
class Relation<string name_, code condition_, string text_, string size, bit is_unsigned = 0> {
  string name = size # "." # name_;
  code condition = condition_;
  string text = text_;
  Lane lane = !cast<Lane>("lane_" # !if(!and(is_unsigned, !ne(size, "")), "u", "") # size);
}
class Relations<string size> {
  list<Relation> all = [
    Relation<"eq", "@a == @b", "equal to", size, !eq(size, "b")>,
    Relation<"gt", "@a > @b", "greater than", size>,
    Relation<"gtu", "unsigned(@a) > unsigned(@b)", "unsigned and greater than", size, 1>,
  ];
}

foreach size = ["", "b", "h"] in
  foreach it = Relations<size>.all in
    def "cmp" # it.name # "(..)" : Condition<it.condition, "@a is " # it.text # " @b", it.lane>;
foreach size = ["b", "h", "w"] in
  foreach it = Relations<size>.all in
    def "vcmp" # it.name # "(..)" : Lanes<it.condition, "Which of @a are " # it.text # " @b, a bit for each byte", it.lane>;

def "cmp.lt(..)" : Condition<"@a < @b", "@a is less than @b">;
def "cmp.ltu(..)" : Condition<"unsigned(@a) < unsigned(@b)", "@a is less than @b, unsigned">;
def "cmp.ge(..)" : Condition<"@a > wrap::<i32>(@b - 1)", "@a is at least @b">;
def "cmp.geu(..)" : Condition<"unsigned(@a) >= unsigned(@b)", "@a is at least @b, unsigned">;
foreach second = ["R", "I"] in
  def "R=cmp.eq(R," # second # ")" : Value<"truth(@a == @b) & 1", "Whether @a equals @b, as 1 or 0">;
def "p=any8(P,P)" : Condition<"(0..8).any(|n| @a.b(n) == @b.b(n))", "any byte of @a equals that of @b">;

def "bitsclr(..)" : Condition<"@a & @b == 0", "every bit of @b is clear in @a">;
def "bitsset(..)" : Condition<"@a & @b == @b", "every bit of @b is set in @a">;
def "boundscheck(..)" : Condition<"(@b.uw(0)..@b.uw(1)).contains(&@a.uw(0))",
                                  "@a, unsigned, is at least the low word of @b and below its high word">;
def "tlbmatch(..)" : Condition<"tlb_matches(@a, @b)", "the TLB entry @a is valid and maps the page and ASID in @b">;

//------------------------------------------------------------------------------
// Shifts. A count has seven bits, and a negative one shifts the other way.
//------------------------------------------------------------------------------

foreach it = [["asl", "asl(@a, sxt(@B, 7))", "left"],
              ["asr", "asl(@a, -sxt(@B, 7))", "right"],
              ["lsl", "lsl(zxt(@a, @bits), sxt(@B, 7))", "logically left"],
              ["lsr", "lsl(zxt(@a, @bits), -sxt(@B, 7))", "logically right"]] in {
  defvar text = "@a shifted " # it[2] # " by @B";
  def it[0] # "(..)" : Value<it[1], text>;
  foreach lane = [lane_h, lane_w] in
    def "v" # it[0] # lane.name # "(..)" : Lanes<it[1], text, lane>;
}
def R_asl_RR_sat : Value<"asl(@a, sxt(@b, 7).min(32))", "@a shifted left by @b">;
def R_asr_RR_sat : Value<"asl(@a, -sxt(@b, 7).max(-32))", "@a shifted right by @b">;
def "aslh(..)" : Value<"@a << 16", "@a shifted left by 16">;
def "asrh(..)" : Value<"@a >> 16", "@a shifted right by 16">;
def "rol(..)" : Value<"rotate_left(@a, @b, @bits)", "@a rotated left by @b">;

foreach name = ["R_asr_RI_rnd", "P_asr_PI_rnd"] in
  def name : Value<"(@a >> @b >> 1) + (@a >> @b & 1)", "@a shifted right by one more than @b">;
def "asrrnd(..)" : Value<"(@a >> @b) + (@a << 1 >> @b & 1)", "@a shifted right by @b, rounded">;

foreach outer = [["add", " + ", " plus "], ["sub", " - ", " minus "], ["and", " & ", " AND "], ["or", " | ", " OR "]] in
  foreach inner = [["asl", "(@x << @b)", "left"], ["lsr", "(@x.uw(0) >> @b)", "logically right"]] in
    def "R_" # outer[0] # "_" # inner[0] # "_IRI"
        : Value<"@a" # outer[1] # inner[1], "@a" # outer[2] # "@x shifted " # inner[2] # " by @b">;

//------------------------------------------------------------------------------
// Bits
//------------------------------------------------------------------------------

def "setbit(..)" : Value<"@a | lsl(1, sxt(@b, 7))", "@a with bit @b set">;
def "clrbit(..)" : Value<"@a & !lsl(1, sxt(@b, 7))", "@a with bit @b cleared">;
def "togglebit(..)" : Value<"@a ^ lsl(1, sxt(@b, 7))", "@a with bit @b inverted">;
def "tstbit(..)" : Condition<"@a.uw(0) & lsl(1, sxt(@b, 7)) != 0", "bit @b of @a is set">;

def "cl0(..)" : Value<"leading_zeros(@a, @bits)", "The number of leading zeros of @a">;
def "cl1(..)" : Value<"leading_zeros(!@a, @bits)", "The number of leading ones of @a">;
def "clb(..)" : Value<"leading_signs(@a, @bits)", "The number of leading bits of @a that equal its sign">;
def "ct0(..)" : Value<"trailing_zeros(@a, @bits)", "The number of trailing zeros of @a">;
def "ct1(..)" : Value<"trailing_zeros(!@a, @bits)", "The number of trailing ones of @a">;
def "normamt(..)" : Value<"if @a == 0 { 0 } else { leading_signs(@a, @bits) - 1 }",
                          "How far @a can be shifted left without overflow, or 0 if it is zero">;
foreach name = ["R_add_clb_RI", "R_add_clb_PI"] in
  def name : Value<"leading_signs(@a, @bits) + @b", "@b plus the number of leading bits of @a that equal its sign">;
def "popcount(..)" : Value<"ones(@a)", "The number of set bits in @a">;
def "parity(..)" : Value<"ones(zxt(@a & @b, @bits)) & 1", "The parity of @a AND @b">;
def "lfs(..)" : Value<"lsl(@a, -1) | ones(@a & @b) << 63",
                      "@a shifted right by one, with the parity of @a AND @b shifted in">;

def "brev(..)" : Value<"@a.reverse_bits().rotate_left(@bits)", "@a with its bits reversed">;
def "interleave(..)" : Value<"permute_bits(@a, |n| n / 2 + n % 2 * 32)",
                             "The low word of @a in the even bits, and its high word in the odd bits">;
def "deinterleave(..)" : Value<"permute_bits(@a, |n| n % 32 * 2 + n / 32)",
                               "The even bits of @a in the low word, and its odd bits in the high word">;

//------------------------------------------------------------------------------
// Bit fields
//------------------------------------------------------------------------------

def "R=mask(I,I)" : Value<"zxt(-1, @a) << @b", "@a set bits, from bit @b up">;
def "bitsplit(..)" : Value<"@a.uw(0) >> (@b & 31) << 32 | zxt(@a, @b & 31)",
                           "The low @b bits of @a in the low word, and the rest in the high word">;

foreach register = ["R", "P"] in
  foreach place = [["I,I", "@b", "@c", "@b bits at bit @c"],
                   ["P", "zxt(@b.w(1), 6)", "sxt(@b, 7)", "field with the width and offset in the high and low words of @b"]] in {
    defvar operands = "(" # register # "," # place[0] # ")";
    defvar extracted = "(lsl(zxt(@a, @bits), -" # place[2] # "), " # place[1] # ")";
    def register # "=extract" # operands : Value<"sxt" # extracted, "Of @a, the " # place[3] # ", sign-extended">;
    def register # "=extractu" # operands : Value<"zxt" # extracted, "Of @a, the " # place[3] # ", zero-extended">;
    def register # "=insert" # operands
        : Value<"insert(@x, @a, " # place[1] # ", " # place[2] # ")", "@x with the low bits of @a as the " # place[3]>;
  }

foreach n = 0...3 in
  def "tableidx" # !substr("bhwd", n, 1) # "(..)"
      : Value<"insert(@x, @a.uw(0) >> @c, @b, " # n # ")", "@x with the @b bits at bit @c of @a put in at bit " # n>;
