// The scalar core's operations on the lanes of a word or a pair.

//------------------------------------------------------------------------------
// Arithmetic, which HVX shares: there the syntax gives the lane types
//------------------------------------------------------------------------------

foreach lane = !listconcat([lane_], integer_lanes) in {
  defvar any = lane.name # "(..)";
  def "vadd" # any : Lanes<"|i| a(i) + b(i)", "The sums of @a and @b", lane>;
  def "vsub" # any : Lanes<"|i| a(i) - b(i)", "@a minus @b", lane>;
  def "vabs" # any : Lanes<"|i| abs(a(i))", "The absolute values of @a", lane>;
  def "vabsdiff" # any : Lanes<"|i| max(a(i), b(i)) - min(a(i), b(i))", "The distances between @a and @b", lane>;
  def "vavg" # any : Lanes<"|i| shr(a(i) + b(i), 1, rounding)", "The means of @a and @b", lane>;
  def "vnavg" # any : Lanes<"|i| shr(a(i) - b(i), 1, rounding)", "Half of @a minus @b", lane>;
  def "vmax" # any : Lanes<"|i| max(a(i), b(i))", "The greater of @a and @b", lane>;
  def "vmin" # any : Lanes<"|i| min(a(i), b(i))", "The lesser of @a and @b", lane>;
}

def "vaddhub(..)" : Lanes<"|i| a(i) + b(i)", "The sums of @a and @b, as `u8`", lane_ub, lane_h>;
def "vclip(..)" : Lanes<"|i| clip(a(i), B)", "@a, saturated to a sign and @b bits", lane_w>;
def "vcnegh(..)" : Lanes<"|i| sat::<i16>(negate_if(bit(B, i), a(i)))",
                         "@a, negated with saturation where their bits of @B are set", lane_h>;
def "P=vmux(p,P,P)" : Lanes<"|i| if bit(A, i) { b(i) } else { c(i) }", "@b where their bits of @a are set, else @c", lane_b>;
def "P=mask(p)" : Lanes<"|i| truth(bit(A, i))", "A byte of ones for each set bit of @a", lane_b>;

//------------------------------------------------------------------------------
// Reductions
//------------------------------------------------------------------------------

def "vraddub(..)" : Lanes<"|i| sum(0..4, |n| a(4 * i + n) + b(4 * i + n))",
                          "For each word, the sum of @a and @b", lane_w, lane_ub>;
def "vrsadub(..)" : Lanes<"|i| sum(0..4, |n| abs(a(4 * i + n) - b(4 * i + n)))",
                          "For each word, the sum of the distances between @a and @b", lane_w, lane_ub>;
foreach lane = [lane_h, lane_uh] in
  def "vradd" # lane.name # "(..)" : Value<"sum(0..4, |n| lane::<T>(A, n) + lane::<T>(B, n))",
                                           "The sum of all `" # lane.type # "` lanes of @A and @B", lane>;
def "vrcnegh(..)" : Value<"sum(0..4, |n| negate_if(bit(b, n), lane::<i16>(a, n)))",
                          "The sum of the halves of @a, negated where their bits of @b are set">;

foreach lane = [lane_h, lane_uh, lane_w, lane_uw] in
  foreach end = [["max", "|y, z| y > z", "greatest"], ["min", "|y, z| y < z", "least"]] in
    def "vr" # end[0] # lane.name # "(..)"
        : Value<[{
            fold::<i64>(0..64 / T::BITS, pair(X >> 32, lane::<T>(X, 0)), |best, n| {
              if beats(lane::<T>(A, n), lane::<T>(best, 0)) { pair(B | n * T::BITS / 8, lane::<T>(A, n)) } else { best }
            })
          }],
          "The " # end[2] # " `" # lane.type # "` of @A and the low lane of @X, below its address: "
              # "the high word of @X, or @B OR its offset", lane> {
      let names = (with end[1]:$beats);
    }

//------------------------------------------------------------------------------
// Changes of width
//------------------------------------------------------------------------------

foreach it = [[lane_h, lane_b], [lane_h, lane_ub], [lane_w, lane_h], [lane_w, lane_uh]] in {
  defvar mnemonic = "vsat" # it[0].name # it[1].name;
  defvar text = "@a, saturated to `" # it[1].type # "`";
  def "P=" # mnemonic # "(P)" : Lanes<"|i| sat::<Narrow>(a(i))", text # " in place", it[0]> {
    let names = (with LaneType<it[1].type>:$Narrow);
  }
  def "R=" # mnemonic # "(P)" : Lanes<"|i| sat::<R>(a(i))", text # " and packed", it[1], it[0]>;
  if !eq(it[0], lane_h) then
    def "R=" # mnemonic # "(R)"
        : Lanes<"|i| if i < 2 { sat::<R>(a(i)) } else { 0 }", text # " and packed in the low half", it[1], it[0]>;
}

def "vrndwh(..)" : Lanes<"|i| shr(a(i), 16, UP)", "The high halves of @a, rounded", lane_h, lane_w>;
def "vasrhub(..)" : Lanes<"|i| shr(a(i), B, rounding)", "@a shifted right by @b, as `u8`", lane_ub, lane_h>;
def P_vasrh_PI_rnd : Lanes<"|i| shr(a(i), B, UP)", "@a shifted right by @b", lane_h>;
foreach count = ["I", "R"] in
  def "R=vasrw(P," # count # ")"
      : Lanes<"|i| shifted(a(i), -(B as i7))", "The low halves of @a shifted right by @B", lane_h, lane_w>;

def "vsxtbh(..)" : Lanes<"|i| a(i)", "@a, extended to 16 bits", lane_h, lane_b>;
def "vzxtbh(..)" : Lanes<"|i| a(i)", "@a, extended to 16 bits", lane_h, lane_ub>;
def "vsxthw(..)" : Lanes<"|i| a(i)", "@a, extended to 32 bits", lane_w, lane_h>;
def "vzxthw(..)" : Lanes<"|i| a(i)", "@a, extended to 32 bits", lane_w, lane_uh>;

//------------------------------------------------------------------------------
// Permutations
//------------------------------------------------------------------------------

// These two serve HVX too.
defvar alternating = "|i| if i % 2 == 0 { b(i / 2) } else { a(i / 2) }";
defvar shuffled = "|i| if i % 2 == 0 { b(i / 2 * 2 + odd) } else { a(i / 2 * 2 + odd) }";

def "swiz(..)" : Lanes<"|i| a(3 - i)", "@a in reverse order", lane_b>;
def "vsplatb(..)" : Lanes<"|i| A", "The low byte of @A in every byte", lane_b, lane_>;
def "vsplath(..)" : Lanes<"|i| A", "The low half of @A in every half", lane_h, lane_>;
def "packhl(..)" : Lanes<alternating, "@b interleaved with @a", lane_h>;
def "valignb(..)" : Value<"(a << 64 | b as u64) >> (c & 7) * 8", "Eight bytes of @a above @b, from byte @c on">;
def "vspliceb(..)" : Value<"zxt(a, (c & 7) * 8) | b << (c & 7) * 8", "The low @c bytes of @a, and then those of @b">;

foreach odd = [0, 1] in {
  defvar letter = !if(odd, "o", "e");
  defvar ones = !if(odd, "The odd ones of ", "The even ones of ");
  let names = (with odd:$odd) in {
    foreach lane = [lane_b, lane_h] in
      def "shuff" # letter # lane.name # "(..)" : Lanes<shuffled, ones # "@b interleaved with those of @A", lane>;
    def "R=vtrun" # letter # "hb(P)" : Lanes<"|i| a(2 * i + odd)", ones # "@a", lane_b>;
    foreach size = ["hb", "wh"] in
      def "vtrun" # letter # size # "(..)"
          : Lanes<"|i| if i * T::BITS < 32 { b(2 * i + odd) } else { a(2 * i + odd) }",
                  ones # "@b, and then those of @A", !cast<Lane>("lane_" # !substr(size, 1))>;
  }
}
