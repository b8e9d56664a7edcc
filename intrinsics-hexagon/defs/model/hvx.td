// HVX's integer operations. Sums, means and the like are in packed.td.

//------------------------------------------------------------------------------
// Moves
//------------------------------------------------------------------------------

foreach name = ["V_vzero", "W_vzero"] in
  def name : Value<"zero()", "Zero">;
def "lo(..)" : Value<"*@A.vector(0)", "The low vector of @A">;
def "hi(..)" : Value<"*@A.vector(1)", "The high vector of @A">;
def "vcombine(..)" : Value<"combine(@A, @B)", "The pair with @A above @B">;
def "vsplat(..)" : Lanes<"@a", "@a in every lane">;
def "vextract(..)" : Value<"@A.w(index(@b) / 4)", "The word of @A that holds byte @b">;
def "vinsert(..)" : Lanes<"if i == 0 { @a } else { @x }", "@X with @a as its first word">;

//------------------------------------------------------------------------------
// Logic and predicates. A predicate is a vector whose true bytes are all ones.
//------------------------------------------------------------------------------

foreach it = [["and", " & ", " AND "], ["or", " | ", " OR "], ["xor", " ^ ", " XOR "]] in
  foreach name = ["v" # it[0] # "(..)", "Q=" # it[0] # "(Q,Q)"] in
    def name : Lanes<"@a" # it[1] # "@b", "@a" # it[2] # "@b">;
foreach name = ["vnot(..)", "Q=not(Q)"] in
  def name : Lanes<"!@a", "The complement of @a">;

def "V=vand(Q,R)" : Lanes<"@a & @b", "The bytes of @b, repeated, where @a is true, and zero elsewhere">;
def "V=vand(Q,V)" : Lanes<"@a & @b", "The bytes of @b where @a is true, and zero elsewhere">;
def "Q=vand(V,R)" : Lanes<"nonzero_bytes(@a & @b)", "Which bytes of @a share a bit with their byte of @b, repeated">;

def "vcmp.eq(..)" : Lanes<"truth(@a == @b)", "Which of @a equal @b">;
def "vcmp.gt(..)" : Lanes<"truth(@a > @b)", "Which of @a are greater than @b">;
def "vsetq(..)" : Lanes<"truth(i < index(@a) % @N)", "True for the first @a bytes, modulo the length", lane_b, lane_>;
def "vsetq2(..)" : Lanes<"truth(i <= index(@a - 1) % @N)",
                         "True for the first @a bytes, modulo the length, where 0 stands for all", lane_b, lane_>;
def "prefixsum(..)" : Value<"prefix_sums::<@result, _>(@A)", "For each lane, the number of true bytes of @A up to its end">;

def "vmux(..)" : Lanes<"select(@a, @b, @c)", "The bytes of @b where @a is true, else those of @c">;
def "vswap(..)" : Lanes<"select(@a, [@b, @c][k], [@c, @b][k])",
                        "The pair with @c above @b, with their bytes swapped where @a is false">;
foreach lane = signed_lanes in
  foreach it = [["acc", " + ", "plus"], ["nac", " - ", "minus"]] in
    foreach predicate = ["Q", "Qn"] in
      def "V" # lane.name # "_cond" # it[0] # "_" # predicate # "V" # lane.name # "V" # lane.name
          : Lanes<"select(@a, @x" # it[1] # "@b, @x)", "@x " # it[2] # " @b, in the bytes where @a is true">;

//------------------------------------------------------------------------------
// Carries and bit counts
//------------------------------------------------------------------------------

def Vw_vadd_VwVwQ_carry
    : Verbatim<"with_carry(@A, @B, @C, 0)", "The sums of @a, @b and the carries in @C, which gets the new carries">;
def Vw_vsub_VwVwQ_carry
    : Verbatim<"with_carry(@A, @B, @C, -1)",
               "The sums of @a, the complement of @b and the carries in @C, which gets the new carries">;
def Vw_vadd_VwVwQ_carry_sat : Lanes<"@a + @b + (@c & 1)", "The sums of @a, @b and the carries in @C">;
def "vsatdw(..)" : Lanes<"sat::<i32>(@a << 32 | @B.uw(i))", "The 64-bit numbers with @a above @b, saturated to `i32`">;

def "vcl0(..)" : Lanes<"leading_zeros(@a, @bits)", "The numbers of leading zeros of @a">;
def "vnormamt(..)" : Lanes<"leading_signs(@a, @bits) - 1", "How far each of @a can be shifted left without overflow">;
def "vpopcount(..)" : Lanes<"ones(zxt(@a, @bits))", "The numbers of set bits in @a">;
foreach name = ["Vh_vadd_vclb_VhVh", "Vw_vadd_vclb_VwVw"] in
  def name : Lanes<"leading_signs(@a, @bits) + @b", "@b plus the numbers of leading bits of @a that equal the sign">;

//------------------------------------------------------------------------------
// Shifts
//------------------------------------------------------------------------------

foreach it = [["vasl", "@a <<", "asl(@a, ", "left"], ["vasr", "@a >>", "asl(@a, -", "right"],
              ["vlsr", "@a >>", "lsl(zxt(@a, @bits), -", "logically right"]] in {
  def "V=" # it[0] # "(V,R)" : Lanes<it[1] # " (@b & (@bits - 1))", "@a shifted " # it[3] # " by @b, modulo their width">;
  def "V=" # it[0] # "(V,V)" : Lanes<it[2] # "signed_count(@b, @bits))",
                                     "@a shifted " # it[3] # " by @b, or the other way by a negative one">;
}
def "vrotr(..)" : Lanes<"rotate_left(@a, -@b & 31, 32)", "@a rotated right by @b">;
def "vasrinto(..)"
    : Value<"pair(|k| lanes::<i32, _>(|i| shift_into(@X.w(i), @A.w(i), @B.w(i)).w(k)))",
            "@a shifted right by @b from the high vector into the low, over the low vector of @X">;

//------------------------------------------------------------------------------
// Changes of width
//------------------------------------------------------------------------------

def "V=vasr(V,V,R)" : Narrowed<"shr([@b, @a][k], @c & (@bits / 2 - 1), @rnd)", "@b interleaved with @a, shifted right by @c">;
def "V=vasr(W,V)" : Narrowed<"shr(@a, @b.part(k) & (@bits / 2 - 1), @rnd)",
                             "@a, the low vector's interleaved with the high one's, shifted right by @b">;
def "vround(..)" : Narrowed<"shr([@b, @a][k], @bits / 2, Up)", "The rounded high halves of @b interleaved with @a">;
def "vsat(..)" : Narrowed<"[@b, @a][k]", "@b interleaved with @a"> { let saturates = 1; }

defvar joined = "combine(@A, @B).lane::<@type>(i)";
def "vpack(..)" : Lanes<joined, "@b and then @a">;
def "vpacke(..)" : Lanes<joined, "The low halves of @b and then of @a">;
def "vpacko(..)" : Lanes<joined # " >> (@bits / 2)", "The high halves of @b and then of @a">;

foreach mnemonic = ["vsxt", "vzxt"] in
  def mnemonic # "(..)" : Lanes<"@a", "The values of @a">;
def "vunpack(..)" : Value<"lanes::<@result, _>(|i| @a.lane(i))", "@a in order, extended to twice their width">;
def "vunpacko(..)" : Value<"lanes::<@result, _>(|i| @x.lane(i) | @a.lane(i) << @bits)",
                           "@a in order, as the high halves of lanes twice as wide, ORed with @X">;

//------------------------------------------------------------------------------
// Permutations
//------------------------------------------------------------------------------

def "valign(..)" : Value<"window(combine(@A, @B), index(@c) % @N)", "A vector of the bytes of @A above @B, from byte @c on">;
def "vlalign(..)" : Value<"window(combine(@A, @B), @N - index(@c) % @N)",
                          "The top @c bytes of @B, and then the first bytes of @A">;
def "vror(..)" : Value<"window(combine(@A, @A), index(@b) % @N)", "@A rotated right by @b bytes">;

def "V=vdeal(V)" : Lanes<"@a.lane(2 * i + 2 * i / @count)", "The even ones of @a, and then the odd ones">;
def "V=vshuff(V)" : Narrowed<"@a.lane(i + k * @count / 2)", "The first half of @a interleaved with the second">;
def "vdeale(..)" : Lanes<"[@B, @A][2 * i / @N].b(4 * i + (4 * i / @N % 2) * 2)",
                         "Byte 0 of each word of @B, then byte 2 of each, and then the same of @A">;
def "vshuffe(..)" : Narrowed<"[@b.part(0), @a.part(0)][k]", "The even ones of @b interleaved with those of @A">;
def "vshuffo(..)" : Narrowed<"[@b.part(1), @a.part(1)][k]", "The odd ones of @b interleaved with those of @A">;
def "Q=vshuffe(Q,Q)" : Narrowed<"[@b, @a][k]", "The low halves of @b interleaved with @a">;
def "vshuffoe(..)"
    : Value<"pair(|odd| narrowed::<@type, _>(|i, k| [@b.lane(2 * i + odd), @a.lane(2 * i + odd)][k]))",
            "The even ones of @b interleaved with those of @A in the low vector, and the odd ones in the high">;

foreach it = [["vshuff", "vrdelta", "rising(@N)", "smallest"], ["vdeal", "vdelta", "rising(@N).rev()", "largest"]] in {
  def "W=" # it[0] # "(V,V,R)"
      : Value<"transpose(@A, @B, @c, " # it[2] # ")",
              "The pair with @A above @B, with its 2×2 blocks transposed at each size that is a bit of @c, " # it[3] # " first">;
  def it[1] # "(..)"
      : Value<"butterfly(@A, @B, " # it[2] # ")",
              "The bytes of @A sent through a butterfly network, " # it[3] # " stride first, whose switches are the bits of @B">;
}

//------------------------------------------------------------------------------
// Lookup tables
//------------------------------------------------------------------------------

foreach it = [["vlut32", "i8", "Vb_vlut32_VbVbR", "32"], ["vlut16", "i16", "Wh_vlut16_VbVhR", "16"]] in {
  defvar entries = "The entries of table @B that @a number, ";
  defvar segment = " segment @c of " # it[3] # " entries";
  def it[0] # "(..)" : Lanes<"look_up::<" # it[1] # ", _>(&@B, @a, @c, true)", entries # "or zero outside" # segment>;
  def it[2] # "_nomatch" : Lanes<"look_up::<" # it[1] # ", _>(&@B, @a, @c, false)", entries # "each taken within" # segment>;
}

def "vlut4(..)" : Lanes<"@b.lane(index(@A.uh(i) >> 14))", "The ones of @b that the top two bits of @a number">;
foreach it = [["vmpa_VhVhVhPh", "2 * @x * @a +", "twice @x times @a, plus"],
              ["vmpa_VhVhVuhPuh", "@x * @a +", "@x times @a, plus"],
              ["vmps_VhVhVuhPuh", "@x * @a -", "@x times @a, minus"]] in
  def "Vh_" # it[0] # "_sat"
      : Lanes<"(" # it[1] # " (@b.lane(index(@A.uh(i) >> 14)) << 15)) >> 16",
              "The high halves of " # it[2] # " half the one of @b that the top two bits of @A's lane number">;

//------------------------------------------------------------------------------
// Multiplications
//------------------------------------------------------------------------------

def "vmpy(..)" : Lanes<"@a * @b", "The products of @a and @b">;
def "vmpyi(..)" : Lanes<"@a * @b", "The low bits of the products of @a and @b">;
foreach second = ["V", "R"] in
  def "V=vmpy(V," # second # ")" : Lanes<"shr(@a * @b, 16 - @shift, @rnd)", "The high halves of the products of @a and @b">;

def "vmpyie(..)" : Lanes<"@a * @b.part(0)", "The low words of @a times the even ones of @b">;
def "vmpyio(..)" : Lanes<"@a * @b.part(1)", "The low words of @a times the odd ones of @b">;
def "vmpyieo(..)" : Lanes<"(@a.part(0) * @b.part(1)) << 16", "The even ones of @a times the odd ones of @b, shifted left by 16">;
def "V=vmpye(V,R)" : Lanes<"@a.part(0) * @b.part(0)", "The even ones of @a times the first of @b">;
def "V=vmpye(V,V)" : Lanes<"(@a * @b.part(0)) >> 16", "The high 32 bits of @a times the even ones of @b">;
def "V=vmpyo(V,V)" : Lanes<"shr(@a * @b.part(1), 15, @rnd)", "The high 32 bits of @a times the odd ones of @b">;
foreach rounding = ["", "_rnd"] in
  def "Vw_vmpyoacc_VwVwVh_s1" # rounding # "_sat_shift"
      : Verbatim<"lanes::<i32, _>(|i| sat::<i32>(shr(@X.w(i) + @A.w(i) * @B.w(i).h(1), 15, @rnd)))",
                 "@x plus @a times the odd ones of @b, shifted right by 15" # !subst("_rnd", ", rounded", rounding) # ", saturated">;

// The two halves of a 32 by 32-bit multiplication, whose low words are in the low vector.
def "W=vmpye(V,V)" : Lanes<"((@a * @b.part(0)) << 16).w(k)", "The 64-bit products of @a and the even ones of @b, shifted left by 16">;
def "W=vmpyo(V,V)" : Lanes<"((@a * @b.part(1) + @X.vector(1).w(i)) << 16 | @X.w(i).uh(1)).w(k)",
                           "The 64-bit products of @a and the odd ones of @b, shifted left by 16, plus @X shifted right by 16">;

def "vdmpy(..)" : Lanes<"sum(2, |n| @a.part(n) * @b.part(n))", "The sums of two neighbouring products of @a and @b">;
foreach second = [["V", "@B"], ["R", "word(@B)"]] in
  def "V=vrmpy(V," # second[0] # ")" : Lanes<"dots.w(i)", "The sums of four neighbouring products of @a and @b"> {
    let setup = "let dots = byte_dots::<@type, @b.type, _>(@A, " # second[1] # ");";
  }
def "V=vdmpy(V,R)" : Lanes<"sum(2, |n| @a.part(n) * @b.lane(2 * i + n))", "The sums of two neighbouring products of @a and @b">;
def "V=vdmpy(W,R)" : Lanes<"sum(2, |n| @a.part(1 + n) * @b.lane(n))",
                           "Of @a, the low vector's odd ones and the high one's even ones, weighted by @b and summed">;
def "W=vmpa(W,R)" : Lanes<"sum(2, |n| @a.part(2 * n + k) * @b.lane(2 * k + n))", "The sums over both vectors of @a times @b">;
def "W=vmpa(W,W)" : Lanes<"sum(2, |n| @a.part(2 * n + k) * @b.part(2 * n + k))", "The sums over both vectors of @a times @b">;

// These slide a window over the narrow lanes of both vectors.
defvar two_taps = "sum(2, |n| @a.part(k + n) * @b.lane(2 * i + n))";
def "W=vdmpy(W,R)" : Lanes<two_taps, "A sliding window of two of @a, weighted by @b and summed">;
def "vtmpy(..)" : Lanes<two_taps # " + @a.part(k + 2)", "A sliding window of three of @a, weighted by two of @b and by 1, and summed">;
def "W=vrmpy(W,R,I)" : Lanes<"sum(4, |n| @a.part(2 * k + index(@c) + n) * @b.lane(n))",
                             "A sliding window of four of @a from offset @c, weighted by @b and summed">;
def "vdsad(..)" : Lanes<"sum(2, |n| (@a.part(k + n) - @b.lane(n)).abs())",
                        "The summed distances between a sliding window of two of @a and @b">;
def "vrsad(..)" : Lanes<"sum(4, |n| (@a.part(2 * k + index(@c) + n) - @b.lane(n)).abs())",
                        "The summed distances between a sliding window of four of @a from offset @c and @b">;

foreach it = [["h", "false", "horizontal"], ["v", "true", "vertical"]] in
  foreach name = ["Ww_v6mpy_WubWbI_", "Ww_v6mpyacc_WwWubWbI_"] in
    def name # it[0] : Lanes<"six_taps(|n| @a.part(n), [@B.w(i), @B.vector(1).w(i)], index(@c), k, " # it[1] # ")",
                             "Phase @c of a " # it[2] # " filter over @a, with six 10-bit weights in each two words of @B">;
