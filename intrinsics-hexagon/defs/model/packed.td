// The scalar core's operations on the lanes of a word or a pair.

//------------------------------------------------------------------------------
// Arithmetic, which HVX shares: there the syntax gives the lane types
//------------------------------------------------------------------------------

foreach lane = !listconcat([lane_], integer_lanes) in {
  defvar any = lane.name # "(..)";
  def "vadd" # any : Lanes<"@a + @b", "The sums of @a and @b", lane>;
  def "vsub" # any : Lanes<"@a - @b", "@a minus @b", lane>;
  def "vabs" # any : Lanes<"@a.abs()", "The absolute values of @a", lane>;
  def "vabsdiff" # any : Lanes<"(@a - @b).abs()", "The distances between @a and @b", lane>;
  def "vavg" # any : Lanes<"shr(@a + @b, 1, @rnd)", "The means of @a and @b", lane>;
  def "vnavg" # any : Lanes<"shr(@a - @b, 1, @rnd)", "Half of @a minus @b", lane>;
  def "vmax" # any : Lanes<"@a.max(@b)", "The greater of @a and @b", lane>;
  def "vmin" # any : Lanes<"@a.min(@b)", "The lesser of @a and @b", lane>;
}

def "vaddhub(..)" : Lanes<"@a + @b", "The sums of @a and @b, as `u8`", lane_ub, lane_h>;
def "vclip(..)" : Lanes<"clip(@a, @b)", "@a, saturated to a sign and @b bits", lane_w>;
def "vcnegh(..)" : Lanes<"sat::<i16>(negate_if(bit(@B, i), @a))",
                         "@a, negated with saturation where their bits of @B are set", lane_h>;
def "P=vmux(p,P,P)" : Lanes<"if bit(@a, i) { @b } else { @c }", "@b where their bits of @a are set, else @c", lane_b>;
def "P=mask(p)" : Lanes<"truth(bit(@a, i))", "A byte of ones for each set bit of @a", lane_b>;

//------------------------------------------------------------------------------
// Reductions
//------------------------------------------------------------------------------

def "vraddub(..)" : Lanes<"sum(4, |n| @a.part(n) + @b.part(n))", "For each word, the sum of @a and @b", lane_w, lane_ub>;
def "vrsadub(..)" : Lanes<"sum(4, |n| (@a.part(n) - @b.part(n)).abs())",
                          "For each word, the sum of the distances between @a and @b", lane_w, lane_ub>;
foreach lane = [lane_h, lane_uh] in
  def "vradd" # lane.name # "(..)" : Value<"sum(4, |n| @a.lane(n) + @b.lane(n))",
                                           "The sum of all `" # lane.rust # "` lanes of @A and @B", lane>;
def "vrcnegh(..)" : Value<"sum(4, |n| negate_if(bit(@b, n), @a.h(n)))",
                          "The sum of the halves of @a, negated where their bits of @b are set">;

foreach lane = [lane_h, lane_uh, lane_w, lane_uw] in
  foreach end = [["max", "gt", "greatest"], ["min", "lt", "least"]] in
    def "vr" # end[0] # lane.name # "(..)"
        : Value<"search::<" # lane.rust # ">(@x, @a, @b, i64::" # end[1] # ")",
                "The " # end[2] # " `" # lane.rust # "` of @a and the low lane of @x, below its address: "
                # "the high word of @x, or @b OR its offset">;

//------------------------------------------------------------------------------
// Changes of width
//------------------------------------------------------------------------------

foreach it = [[lane_h, lane_b], [lane_h, lane_ub], [lane_w, lane_h], [lane_w, lane_uh]] in {
  defvar mnemonic = "vsat" # it[0].name # it[1].name;
  defvar text = "@a, saturated to `" # it[1].rust # "`";
  defvar saturate = "sat::<" # it[1].rust # ">";
  def "P=" # mnemonic # "(P)" : Lanes<saturate # "(@a)", text # " in place", it[0]>;
  def "R=" # mnemonic # "(P)" : Lanes<saturate # "(@a)", text # " and packed", it[1], it[0]>;
  if !eq(it[0], lane_h) then
    def "R=" # mnemonic # "(R)" : Lanes<saturate # "(@A.uw(0).h(i))", text # " and packed in the low half", it[1], it[0]>;
}

def "vrndwh(..)" : Lanes<"shr(@a, 16, Up)", "The high halves of @a, rounded", lane_h, lane_w>;
def "vasrhub(..)" : Lanes<"shr(@a, @b, @rnd)", "@a shifted right by @b, as `u8`", lane_ub, lane_h>;
def P_vasrh_PI_rnd : Lanes<"shr(@a, @b, Up)", "@a shifted right by @b", lane_h>;
foreach count = ["I", "R"] in
  def "R=vasrw(P," # count # ")" : Lanes<"asl(@a, -sxt(@B, 7))", "The low halves of @a shifted right by @B", lane_h, lane_w>;

def "vsxtbh(..)" : Lanes<"@a", "@a, extended to 16 bits", lane_h, lane_b>;
def "vzxtbh(..)" : Lanes<"@a", "@a, extended to 16 bits", lane_h, lane_ub>;
def "vsxthw(..)" : Lanes<"@a", "@a, extended to 32 bits", lane_w, lane_h>;
def "vzxthw(..)" : Lanes<"@a", "@a, extended to 32 bits", lane_w, lane_uh>;

//------------------------------------------------------------------------------
// Permutations
//------------------------------------------------------------------------------

def "swiz(..)" : Lanes<"@a.lane(3 - i)", "@a in reverse order", lane_b>;
def "vsplatb(..)" : Lanes<"@a", "The low byte of @A in every byte", lane_b, lane_>;
def "vsplath(..)" : Lanes<"@a", "The low half of @A in every half", lane_h, lane_>;
def "packhl(..)" : Lanes<"[@B, @A][i % 2].h(i / 2)", "@b interleaved with @a", lane_h>;
def "valignb(..)" : Value<"window(combine(@a, @b), index(@c) % 8)", "Eight bytes of @a above @b, from byte @c on">;
def "vspliceb(..)" : Value<"zxt(@a, @c % 8 * 8) | @b << (@c % 8 * 8)", "The low @c bytes of @a, and then those of @b">;

foreach it = [["e", "", " & !1", "even"], ["o", " + 1", " | 1", "odd"]] in {
  defvar ones = "The " # it[3] # " ones of ";
  foreach lane = [lane_b, lane_h] in
    def "shuff" # it[0] # lane.name # "(..)"
        : Lanes<"[@B, @A][i % 2].lane::<@type>(i" # it[2] # ")", ones # "@b interleaved with those of @A", lane>;
  def "R=vtrun" # it[0] # "hb(P)" : Lanes<"@a.lane(2 * i" # it[1] # ")", ones # "@a", lane_b>;
  foreach size = ["hb", "wh"] in
    def "vtrun" # it[0] # size # "(..)"
        : Lanes<"combine(@A, @B).lane::<@type>(2 * i" # it[1] # ")", ones # "@b, and then those of @A",
                !cast<Lane>("lane_" # !substr(size, 1))>;
}
