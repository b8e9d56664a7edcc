// The scalar core's multiplications.

//------------------------------------------------------------------------------
// Whole registers and halves
//------------------------------------------------------------------------------

foreach mnemonic = ["mpyi", "mpyui"] in
  def mnemonic # "(..)" : Value<"@a * @b", "The low word of @a times @b">;
foreach operands = ["IRI", "RRI", "RIR", "IRR"] in
  def "R_add_mpyi_" # operands : Value<"@a + @b * @c", "@a plus the low word of @b times @c">;
def R_add_mpyi_RRR : Value<"@a + @x * @b", "@a plus the low word of @x times @b">;

def "P=mpy(R,R)" : Value<"@a * @b", "@a times @b">;
def "R=mpy(R,R)" : Value<"shr(@a * @b, 32 - @shift, @rnd)", "The high word of @a times @b">;
def "R=mpy(R,H)" : Value<"shr(@a * @b, 16 - @shift, @rnd)", "The high 32 bits of @a times @b">;
def "P=mpyu(R,R)" : Value<"@a.uw(0).wrapping_mul(@b.uw(0))", "@a times @b, unsigned">;
def "R=mpyu(R,R)" : Value<"@a.uw(0).wrapping_mul(@b.uw(0)) >> 32", "The high word of @a times @b, unsigned">;
def "mpysu(..)" : Value<"(@a * @b.uw(0)) >> 32", "The high word of signed @a times unsigned @b">;

foreach result = ["R", "P"] in {
  def result # "=mpy(H,H)" : Value<"((@a * @b) << @shift) + half(16, @rnd)", "@a times @b">;
  def result # "=mpyu(H,H)" : Value<"(@a.uh(0) * @b.uh(0)) << @shift", "@a times @b, unsigned">;
}

def "pmpyw(..)" : Value<"carryless(@a.uw(0), @b.uw(0))", "The carry-less product of @a and @b">;
def "vpmpyh(..)" : Lanes<"carryless(@a.lane(i), @b.lane(i)).h(i / 2)",
                         "The carry-less products of @a and @b, their low halves below their high halves", lane_uh>;

//------------------------------------------------------------------------------
// Lanes
//------------------------------------------------------------------------------

def "vmpybu(..)" : Lanes<"@a * @b", "The 16-bit products of @a and @b", lane_h, lane_ub>;
def "vmpybsu(..)" : Lanes<"@a * @B.ub(i)", "The 16-bit products of @a and the unsigned bytes of @B", lane_h, lane_b>;
def "vmpyhsu(..)" : Lanes<"(@a * @B.uh(i)) << @shift", "The 32-bit products of @a and the unsigned halves of @B", lane_w, lane_h>;
def "vmpyeh(..)" : Lanes<"(@a.part(0) * @b.part(0)) << @shift", "The 32-bit products of the even ones of @a and @b", lane_w, lane_h>;

// A word's worth of 32-bit results keeps their high halves.
multiclass Fractional<string operation, code lane, string text> {
  def "P=" # operation # NAME : Lanes<"(" # lane # ") << @shift", "The 32-bit " # text, lane_w, lane_h>;
  def "R=" # operation # NAME : Lanes<"shr(" # lane # ", 16 - @shift, @rnd)", "The high halves of the " # text, lane_h>;
}
defm "(R,R)" : Fractional<"vmpyh", "@a * @b", "products of @a and @b">;
defm "(P,P)" : Fractional<"vdmpy", "sum(2, |n| @a.lane(2 * i + n) * @b.lane(2 * i + n))",
                          "sums of two neighbouring products of @a and @b">;
defm "(P,R)" : Fractional<"vrcmpys", "sum(2, |n| @a.lane(2 * n + i) * @b.lane(n))",
                          "parts of the sum of the two complex numbers in @a, each times one of @b">;
defm "(R,R)" : Fractional<"cmpy", "complex::<i16, i16>(@A, @B, @conj)[i]", "parts of the complex product of @a and @b">;

foreach half = [["e", "2 * i", "even"], ["o", "2 * i + 1", "odd"]] in {
  foreach lane = [lane_h, lane_uh] in
    def "vmpyw" # half[0] # lane.name # "(..)"
        : Lanes<"shr(@a * @B." # lane.name # "(" # half[1] # "), 16 - @shift, @rnd)",
                "The high 32 bits of @a times the " # half[2] # " `" # lane.rust # "` lanes of @B", lane_w>;
  def "vrmpyw" # half[0] # "h(..)"
      : Value<"sum(2, |i| @a.w(i) * @b.h(" # half[1] # ")) << @shift",
              "The sum of the words of @a times the " # half[2] # " halves of @b">;
}

def "vdmpybsu(..)" : Lanes<"sum(2, |n| @a.part(n) * @B.ub(2 * i + n))",
                           "The sums of two neighbouring products of @a and the unsigned bytes of @B", lane_h, lane_b>;
def "vrmpybsu(..)" : Lanes<"sum(4, |n| @a.part(n) * @B.ub(4 * i + n))",
                           "The sums of four neighbouring products of @a and the unsigned bytes of @B", lane_w, lane_b>;
def "vrmpybu(..)" : Lanes<"sum(4, |n| @a.part(n) * @b.part(n))",
                          "The sums of four neighbouring products of @a and @b", lane_w, lane_ub>;
def "vrmpyh(..)" : Value<"sum(4, |n| @a.h(n) * @b.h(n))", "The dot product of the halves of @a and @b">;
def "vdmpyw(..)" : Value<"sum(2, |n| @a.w(n) * @b.w(n))", "The dot product of the words of @a and @b">;

//------------------------------------------------------------------------------
// Complex numbers, which have the real part in the lower lane
//------------------------------------------------------------------------------

foreach it = [["r", "[0]", "real"], ["i", "[1]", "imaginary"]] in {
  defvar mnemonic = "cmpy" # it[0];
  defvar of_halves = "complex::<i16, i16>(@A.w(i), @B.w(i), @conj)" # it[1];
  defvar part = it[2] # " part of @A times @B";

  def mnemonic # "(..)" : Value<"complex::<i16, i16>(@a, @b, false)" # it[1], "The " # part # ", of 16-bit parts">;
  def "v" # mnemonic # "(..)"
      : Lanes<of_halves # " << @shift", "For each word, the " # part # ", of 16-bit parts", lane_w>;
  def "vr" # mnemonic # "(..)"
      : Value<"sum(2, |i| " # of_halves # ")", "The sum over both words of the " # part # ", of 16-bit parts">;
  def mnemonic # "wh(..)" : Value<"shr(complex::<i32, i16>(@a, @b, @conj)" # it[1] # ", 15, @rnd)",
                                  "The high 32 bits of the " # part # ", of 32-bit and 16-bit parts">;
  def "P=" # mnemonic # "w(P,P)" : Value<"complex::<i32, i32>(@a, @b, @conj)" # it[1], "The " # part # ", of 32-bit parts">;
  def "R=" # mnemonic # "w(P,P)"
      : Value<"complex_q31(@a, @b, @conj, @rnd)" # it[1], "The high word of the " # part # ", of 32-bit parts">;
}

def "vconj(..)" : Lanes<"if i % 2 == 0 { @a } else { -@a }", "The conjugates of the two complex numbers in @a", lane_h>;
def "vcrotate(..)" : Lanes<"turn::<i16>(@A.w(i / 2), @B >> (i & 2))[i % 2]",
                           "The two complex numbers in @a, times 1, -j, j or -1 as two bits of @B each say", lane_h> {
  let saturates = 1;
}
def "vrcrotate(..)"
    : Lanes<"sum(4, |n| turn::<i8>(@A.h(n), @B >> (8 * @c) >> (2 * n))[i])",
            "The sum of the four complex numbers in @a, times 1, -j, j or -1 as two bits of byte @c of @B each say",
            lane_w, lane_b>;

foreach lane = [lane_h, lane_w] in
  foreach it = [["addsub", "0", "plus", "minus"], ["subadd", "1", "minus", "plus"]] in
    def "vx" # it[0] # lane.name # "(..)"
        : Lanes<"shr(@a + negate_if(i % 2 != " # it[1] # ", @b.lane(i ^ 1)), @shift, @rnd)",
                "The even ones of @a " # it[2] # " the odd ones of @B, and the odd ones " # it[3] # " the even", lane>;
