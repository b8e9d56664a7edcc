// The scalar core's multiplications.

def : Functions<[{
  // The product of two polynomials over GF(2).
  fn carryless(y: u32, z: u32) -> u64 {
    fold::<u64>(0..32, 0, |product, n| if bit(z, n) { product ^ y << n } else { product })
  }

  // Part 0, the real one, or part 1 of the product of the low two lanes of `y` and of `z`.
  #[inline]
  fn complex<Y, Z>(y: int, z: int, conjugates: bool, part: int) -> int {
    let z_imaginary = negate_if(conjugates, lane::<Z>(z, 1));
    if part == 0 {
      lane::<Y>(y, 0) * lane::<Z>(z, 0) - lane::<Y>(y, 1) * z_imaginary
    } else {
      lane::<Y>(y, 0) * z_imaginary + lane::<Y>(y, 1) * lane::<Z>(z, 0)
    }
  }

  // A part of the complex number in the low two lanes, times what the low two bits of `control` choose.
  fn turn<T>(number: int, control: int, part: int) -> int {
    let (same, other) = (lane::<T>(number, part), lane::<T>(number, 1 - part));
    match control & 3 {
      0 => same,
      1 => negate_if(part == 1, other),
      2 => negate_if(part == 0, other),
      _ => -same,
    }
  }
}]>;

//------------------------------------------------------------------------------
// Whole registers and halves
//------------------------------------------------------------------------------

foreach mnemonic = ["mpyi", "mpyui"] in
  def mnemonic # "(..)" : Value<"a * b", "The low word of @a times @b">;
foreach operands = ["IRI", "RRI", "RIR", "IRR"] in
  def "R_add_mpyi_" # operands : Value<"a + b * c", "@a plus the low word of @b times @c">;
def R_add_mpyi_RRR : Value<"a + x * b", "@a plus the low word of @x times @b">;

def "P=mpy(R,R)" : Value<"a * b", "@a times @b">;
def "R=mpy(R,R)" : Value<"shr(a * b, 32 - shift, rounding)", "The high word of @a times @b">;
def "R=mpy(R,H)" : Value<"shr(a * b, 16 - shift, rounding)", "The high 32 bits of @a times @b">;
def "P=mpyu(R,R)" : Value<"a as u32 * b as u32", "@a times @b, unsigned">;
def "R=mpyu(R,R)" : Value<"(a as u32 * b as u32) >> 32", "The high word of @a times @b, unsigned">;
def "mpysu(..)" : Value<"(a * b as u32) >> 32", "The high word of signed @a times unsigned @b">;

foreach result = ["R", "P"] in {
  def result # "=mpy(H,H)" : Value<"((a * b) << shift) + if rounding == UP { 0x8000 } else { 0 }", "@a times @b">;
  def result # "=mpyu(H,H)" : Value<"(a as u16 * b as u16) << shift", "@a times @b, unsigned">;
}

def "pmpyw(..)" : Value<"carryless(a as u32, b as u32)", "The carry-less product of @a and @b">;
def "vpmpyh(..)" : Lanes<"|i| lane::<u16>(carryless(a(i), b(i)), i / 2)",
                         "The carry-less products of @a and @b, their low halves below their high halves", lane_uh>;

//------------------------------------------------------------------------------
// Lanes
//------------------------------------------------------------------------------

def "vmpybu(..)" : Lanes<"|i| a(i) * b(i)", "The 16-bit products of @a and @b", lane_h, lane_ub>;
def "vmpybsu(..)" : Lanes<"|i| a(i) * b(i) as u8", "The 16-bit products of @a and the unsigned bytes of @B", lane_h, lane_b>;
def "vmpyhsu(..)" : Lanes<"|i| (a(i) * b(i) as u16) << shift",
                          "The 32-bit products of @a and the unsigned halves of @B", lane_w, lane_h>;
def "vmpyeh(..)" : Lanes<"|i| (a(2 * i) * b(2 * i)) << shift", "The 32-bit products of the even ones of @a and @b", lane_w, lane_h>;

// A word's worth of 32-bit results keeps their high halves.
multiclass Fractional<string operation, code product, string text> {
  let names = (with product:$product) in {
    def "P=" # operation # NAME : Lanes<"|i| product(i) << shift", "The 32-bit " # text, lane_w, lane_h>;
    def "R=" # operation # NAME : Lanes<"|i| shr(product(i), 16 - shift, rounding)", "The high halves of the " # text, lane_h>;
  }
}
defm "(R,R)" : Fractional<"vmpyh", "|i| a(i) * b(i)", "products of @a and @b">;
defm "(P,P)" : Fractional<"vdmpy", "|i| sum(0..2, |n| a(2 * i + n) * b(2 * i + n))",
                          "sums of two neighbouring products of @a and @b">;
defm "(P,R)" : Fractional<"vrcmpys", "|i| sum(0..2, |n| a(2 * n + i) * b(n))",
                          "parts of the sum of the two complex numbers in @a, each times one of @b">;
defm "(R,R)" : Fractional<"cmpy", "|i| complex::<i16, i16>(A, B, conjugates, i)", "parts of the complex product of @a and @b">;

foreach odd = [0, 1] in {
  defvar letter = !if(odd, "o", "e");
  defvar which = !if(odd, "odd", "even");
  foreach lane = [lane_h, lane_uh] in
    def "vmpyw" # letter # lane.name # "(..)"
        : Lanes<"|i| shr(a(i) * lane::<Half>(B, 2 * i + odd), 16 - shift, rounding)",
                "The high 32 bits of @a times the " # which # " `" # lane.type # "` lanes of @B", lane_w> {
      let names = (with odd:$odd, LaneType<lane.type>:$Half);
    }
  def "vrmpyw" # letter # "h(..)"
      : Value<"sum(0..2, |i| lane::<i32>(a, i) * lane::<i16>(b, 2 * i + odd)) << shift",
              "The sum of the words of @a times the " # which # " halves of @b"> {
    let names = (with odd:$odd);
  }
}

def "vdmpybsu(..)" : Lanes<"|i| sum(0..2, |n| a(2 * i + n) * b(2 * i + n) as u8)",
                           "The sums of two neighbouring products of @a and the unsigned bytes of @B", lane_h, lane_b>;
def "vrmpybsu(..)" : Lanes<"|i| sum(0..4, |n| a(4 * i + n) * b(4 * i + n) as u8)",
                           "The sums of four neighbouring products of @a and the unsigned bytes of @B", lane_w, lane_b>;
def "vrmpybu(..)" : Lanes<"|i| sum(0..4, |n| a(4 * i + n) * b(4 * i + n))",
                          "The sums of four neighbouring products of @a and @b", lane_w, lane_ub>;
def "vrmpyh(..)" : Value<"sum(0..4, |n| lane::<i16>(a, n) * lane::<i16>(b, n))", "The dot product of the halves of @a and @b">;
def "vdmpyw(..)" : Value<"sum(0..2, |n| lane::<i32>(a, n) * lane::<i32>(b, n))", "The dot product of the words of @a and @b">;

//------------------------------------------------------------------------------
// Complex numbers, which have the real part in the lower lane
//------------------------------------------------------------------------------

foreach part = [0, 1] in {
  defvar mnemonic = !if(part, "cmpyi", "cmpyr");
  defvar product = !if(part, "imaginary", "real") # " part of @A times @B";
  let names = (with part:$part, "|i| complex::<i16, i16>(lane::<i32>(A, i), lane::<i32>(B, i), conjugates, part)":$of_word) in {
    def mnemonic # "(..)" : Value<"of_word(0)", "The " # product # ", of 16-bit parts">;
    def "v" # mnemonic # "(..)" : Lanes<"|i| of_word(i) << shift", "For each word, the " # product # ", of 16-bit parts", lane_w>;
    def "vr" # mnemonic # "(..)" : Value<"of_word(0) + of_word(1)", "The sum over both words of the " # product # ", of 16-bit parts">;
    def mnemonic # "wh(..)" : Value<"shr(complex::<i32, i16>(a, b, conjugates, part), 15, rounding)",
                                    "The high 32 bits of the " # product # ", of 32-bit and 16-bit parts">;
    def "P=" # mnemonic # "w(P,P)" : Value<"complex::<i32, i32>(a, b, conjugates, part)", "The " # product # ", of 32-bit parts">;
    def "R=" # mnemonic # "w(P,P)" : Value<"shr(complex::<i32, i32>(a, b, conjugates, part), 31, rounding)",
                                           "The high word of the " # product # ", of 32-bit parts">;
  }
}

def "vconj(..)" : Lanes<"|i| negate_if(i % 2 == 1, a(i))", "The conjugates of the two complex numbers in @a", lane_h>;
def "vcrotate(..)" : Lanes<"|i| turn::<i16>(lane::<i32>(A, i / 2), B >> (i & 2), i % 2)",
                           "The two complex numbers in @a, times 1, -j, j or -1 as two bits of @B each say", lane_h> {
  let saturates = 1;
}
def "vrcrotate(..)"
    : Lanes<"|i| sum(0..4, |n| turn::<i8>(lane::<i16>(A, n), B >> (8 * C + 2 * n), i))",
            "The sum of the four complex numbers in @a, times 1, -j, j or -1 as two bits of byte @c of @B each say",
            lane_w, lane_b>;

foreach lane = [lane_h, lane_w] in
  foreach it = [["addsub", "1", "plus", "minus"], ["subadd", "0", "minus", "plus"]] in
    def "vx" # it[0] # lane.name # "(..)"
        : Lanes<"|i| shr(a(i) + negate_if(i % 2 == subtracted, b(i ^ 1)), shift, rounding)",
                "The even ones of @a " # it[2] # " the odd ones of @B, and the odd ones " # it[3] # " the even", lane> {
      let names = (with it[1]:$subtracted);
    }
