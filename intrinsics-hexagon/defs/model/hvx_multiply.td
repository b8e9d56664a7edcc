// HVX's integer multiplications.

// Kernels spend their time in these two. They multiply in 16-bit lanes, which every PC can do quickly.
def : Functions<[{
  // The pair of the 32-bit products of the `Y` lanes of `y` and the `Z` lanes of `z`, the even ones low.
  #[inline]
  fn half_products<Y, Z>(y: vector, z: vector, bytes: int) -> vector {
    let low = lanes::<u16, { bytes / 2 }>(|i| (lane::<Y>(y, i) * lane::<Z>(z, i)) as u16);
    let high = lanes::<u16, { bytes / 2 }>(|i| (lane::<Y>(y, i) * lane::<Z>(z, i) >> 16) as u16);
    lanes::<[u8; bytes], 2>(|k| lanes::<u32>(|i| lane::<u16>(high, 2 * i + k) << 16 | lane::<u16>(low, 2 * i + k)))
  }

  // For each word, the sum of the four products of its `Y` bytes in `y` and its `Z` bytes in `z`. `P` holds a product.
  #[inline]
  fn byte_dots<Y, Z, P>(y: vector, z: vector, bytes: int) -> vector {
    let even = lanes::<P, { bytes / 2 }>(|i| lane::<Y>(y, 2 * i) * lane::<Z>(z, 2 * i));
    let odd = lanes::<P, { bytes / 2 }>(|i| lane::<Y>(y, 2 * i + 1) * lane::<Z>(z, 2 * i + 1));
    lanes::<i32, { bytes / 4 }>(|i| {
      lane::<P>(even, 2 * i) + lane::<P>(even, 2 * i + 1) + lane::<P>(odd, 2 * i) + lane::<P>(odd, 2 * i + 1)
    })
  }
}]>;

// `factors` is the second source as a vector.
class Products<code body, string text, bit is_scalar> : AllLanes<body, text> {
  let names = (with !if(is_scalar, "lanes::<i32, { N / 4 }>(|i| B)", "B"):$factors);
}

foreach name = ["Ww_vmpy_VhVh", "Ww_vmpy_VhRh", "Ww_vmpy_VhVuh", "Wuw_vmpy_VuhVuh", "Wuw_vmpy_VuhRuh",
                "Ww_vmpyacc_WwVhVh", "Ww_vmpyacc_WwVhRh", "Ww_vmpyacc_WwVhRh_sat", "Ww_vmpyacc_WwVhVuh",
                "Wuw_vmpyacc_WuwVuhVuh", "Wuw_vmpyacc_WuwVuhRuh"] in
  def name : Products<"half_products::<T, U>(A, factors, N)", "The products of @a and @b", !ge(!find(name, "R"), 0)>;
foreach second = ["V", "R"] in
  def "V=vrmpy(V," # second # ")"
      : Products<"if R::MIN < 0 { byte_dots::<T, U, i16>(A, factors, N) } else { byte_dots::<T, U, u16>(A, factors, N) }",
                 "The sums of four neighbouring products of @a and @b", !eq(second, "R")>;

def "vmpy(..)" : Lanes<"|i| a(i) * b(i)", "The products of @a and @b">;
def "vmpyi(..)" : Lanes<"|i| a(i) * b(i)", "The low bits of the products of @a and @b">;
foreach second = ["V", "R"] in
  def "V=vmpy(V," # second # ")"
      : Lanes<"|i| shr(a(i) * b(i), 16 - shift, rounding)", "The high halves of the products of @a and @b">;

def "vmpyie(..)" : Lanes<"|i| a(i) * b(2 * i)", "The low words of @a times the even ones of @b">;
def "vmpyio(..)" : Lanes<"|i| a(i) * b(2 * i + 1)", "The low words of @a times the odd ones of @b">;
def "vmpyieo(..)" : Lanes<"|i| (a(2 * i) * b(2 * i + 1)) << 16", "The even ones of @a times the odd ones of @b, shifted left by 16">;
def "V=vmpye(V,R)" : Lanes<"|i| a(2 * i) * b(0)", "The even ones of @a times the first of @b">;
def "V=vmpye(V,V)" : Lanes<"|i| (a(i) * b(2 * i)) >> 16", "The high 32 bits of @a times the even ones of @b">;
def "V=vmpyo(V,V)" : Lanes<"|i| shr(a(i) * b(2 * i + 1), 15, rounding)", "The high 32 bits of @a times the odd ones of @b">;
foreach rounding = [["", ""], ["_rnd", ", rounded"]] in
  def "Vw_vmpyoacc_VwVwVh_s1" # rounding[0] # "_sat_shift"
      : Whole<"lanes::<i32>(|i| sat::<i32>(shr(x(i) + a(i) * b(2 * i + 1), 15, rounding)))",
              "@x plus @a times the odd ones of @b, shifted right by 15" # rounding[1] # ", saturated">;

// The two halves of a 32 by 32-bit multiplication, whose low words are in the low vector.
foreach it = [["vmpye", "|i| (a(i) * b(2 * i)) << 16", "even ones of @b, shifted left by 16"],
              ["vmpyo", "|i| (a(i) * b(2 * i + 1) + x(COUNT + i)) << 16 | x(i) as u32 >> 16",
               "odd ones of @b, shifted left by 16, plus @X shifted right by 16"]] in
  def "W=" # it[0] # "(V,V)" : Whole<"lanes::<[u8; N]>(|k| lanes::<i32>(|i| lane::<i32>(product(i) as i64, k)))",
                                     "The 64-bit products of @a and the " # it[2]> {
    let names = (with it[1]:$product);
  }

def "vdmpy(..)" : Lanes<"|i| a(2 * i) * b(2 * i) + a(2 * i + 1) * b(2 * i + 1)", "The sums of two neighbouring products of @a and @b">;

// These see the narrow lanes under wide lane `i` of both vectors as one row, the low vector's first.
// For a pair, result `2 * i + k` is lane `i` of vector `k`.
class Rows<code body, string text> : Lanes<body, text> {
  let names = (with "|i, n| a(place(i, n))":$row, "R::BITS / T::BITS":$PARTS,
                    "|i, n| (n / PARTS * COUNT + i) * PARTS + n % PARTS":$place);
}

def "V=vdmpy(W,R)" : Rows<"|i| row(i, 1) * b(0) + row(i, 2) * b(1)",
                          "Of @a, the low vector's odd ones and the high one's even ones, weighted by @b and summed">;
def "W=vmpa(W,R)" : Rows<"|i| row(i / 2, i % 2) * b(i % 2 * 2) + row(i / 2, 2 + i % 2) * b(i % 2 * 2 + 1)",
                         "The sums over both vectors of @a times @b">;
def "W=vmpa(W,W)" : Lanes<"|i| a(i) * b(i) + a(N + i) * b(N + i)", "The sums over both vectors of @a times @b">;

def "W=vdmpy(W,R)" : Rows<"|i| sum(0..2, |n| row(i / 2, i % 2 + n) * b(i / 2 * 2 + n))",
                          "A sliding window of two of @a, weighted by @b and summed">;
def "vtmpy(..)" : Rows<"|i| sum(0..2, |n| row(i / 2, i % 2 + n) * b(i / 2 * 2 + n)) + row(i / 2, i % 2 + 2)",
                       "A sliding window of three of @a, weighted by two of @b and by 1, and summed">;
def "W=vrmpy(W,R,I)" : Rows<"|i| sum(0..4, |n| row(i / 2, i % 2 * 2 + C + n) * b(n))",
                            "A sliding window of four of @a from offset @c, weighted by @b and summed">;
def "vdsad(..)" : Rows<"|i| sum(0..2, |n| abs(row(i / 2, i % 2 + n) - b(n)))",
                       "The summed distances between a sliding window of two of @a and @b">;
def "vrsad(..)" : Rows<"|i| sum(0..4, |n| abs(row(i / 2, i % 2 * 2 + C + n) - b(n)))",
                       "The summed distances between a sliding window of four of @a from offset @c and @b">;

// A tile of eight pixels, in two lines of four, lies under two lines of three weights. The phase and
// the result's vector place the weights. Each word of them has their top two bits in its top byte.
class SixTaps<string line, string tap, string direction> : Rows<[{
    |i| sum(0..8, |n| {
      let (vector, tap) = (line_of(n) + 1 - i % 2 - C % 2, tap_of(n));
      if vector >= 0 && vector < 2 && tap >= 0 && tap < 3 {
        let weights = lane::<u32>(B, vector * COUNT + i / 2);
        row(i / 2, n) * (lane::<u8>(weights, tap) | weights >> (24 + 2 * tap) << 8) as i10
      } else {
        0
      }
    })
  }], "Phase @c of a " # direction # " filter over @a, with six 10-bit weights in each two words of @B"> {
  let names = !con(Rows<"", "">.names, (with line:$line_of, tap:$tap_of));
}

foreach name = ["Ww_v6mpy_WubWbI_", "Ww_v6mpyacc_WwWubWbI_"] in {
  def name # "h" : SixTaps<"|n| n % 2", "|n| 3 - n / 2 - C / 2", "horizontal">;
  def name # "v" : SixTaps<"|n| n / 2 % 2", "|n| n / 4 * 2 + n % 2 + C / 2 - 1", "vertical">;
}
