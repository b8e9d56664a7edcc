// What the meanings share. A vector is `[u8; 16]`.

def : Functions<[{
  const BYTE_MASKS: [u32; 16] = [
    0x00000000, 0x000000ff, 0x0000ff00, 0x0000ffff, 0x00ff0000, 0x00ff00ff, 0x00ffff00, 0x00ffffff,
    0xff000000, 0xff0000ff, 0xff00ff00, 0xff00ffff, 0xffff0000, 0xffff00ff, 0xffffff00, 0xffffffff];

  // The bytes of `on` whose bits in `p` are set, and the other bytes of `off`.
  fn merged(on: [u8; 16], off: [u8; 16], p: u16) -> [u8; 16] {
    let chosen = byte_masks(p);
    lanes::<u32>(|i| lane::<u32>(on, i) & lane::<u32>(chosen, i) | lane::<u32>(off, i) & !lane::<u32>(chosen, i))
  }
  fn byte_masks(p: u16) -> [u8; 16] {
    if p == 0xffff { lanes::<u32>(|i| u32::MAX) } else { lanes::<u32>(|i| BYTE_MASKS[lane::<u4>(p, i)]) }
  }

  // Where a lane is whole or not at all, the bit of its lowest byte decides.
  #[inline] fn is_on<T>(p: int, i: int) -> bool { p >> T::BITS / 8 * i & 1 != 0 }

  // `v`, with zero in the lanes that are off.
  #[inline] fn zeroed<T>(v: [u8; 16], p: int) -> [u8; 16] {
    let ones = (1 << T::BITS / 8) - 1;
    if p == 0xffff { v } else { merged(v, lanes::<u32, 4>(|i| 0), ((p & 0xffff / ones) * ones) as u16) }
  }

  fn splat<T>(x: T) -> [u8; 16] { lanes::<T>(|i| x) }

  // `x >> n`, rounded to the nearest if `rounds` is 1.
  #[inline] fn shifted_right(x: int, n: int, rounds: int) -> int { x + (rounds << n >> 1) >> n }

  // `x` times two to the power `n`, as far as a `T` can tell.
  #[inline] fn shifted<T>(x: int, n: int, rounds: int) -> int {
    if n >= 0 { x << min(n, T::BITS) } else { shifted_right(x, min(-n, T::BITS + 1), rounds) }
  }

  // `(x + y) >> 1` and `(x - y) >> 1`, with no step that is wider than they are.
  #[inline] fn half_sum(x: int, y: int) -> int { (x & y) + ((x ^ y) >> 1) }
  #[inline] fn half_difference(x: int, y: int) -> int { ((x ^ y) >> 1) - (!x & y) }

  // The high half of twice `x`, saturated.
  #[inline] fn doubled_high<T>(x: int, rounds: int) -> T { sat::<T>(shifted_right(x, T::BITS - 1, rounds)) }
}]>;

// A float of 32 bits that is subnormal counts as zero. One of 16 bits does not, unless FPSCR.FZ16 is set.
def : Functions<[{
  #[inline] fn flushed<T>(x: T) -> T {
    let bits = to_bits(x);
    if T::BITS == 32 { from_bits::<T>(if bits & 0x7f800000 == 0 { bits & 1 << T::BITS - 1 } else { bits }) } else { x }
  }

  fn float_sums<T>(a: [u8; 16], b: [u8; 16]) -> [u8; 16] {
    lanes::<T>(|i| if T::BITS == 32 { flushing_add(lane::<T>(a, i), lane::<T>(b, i)) }
                   else { lane::<T>(a, i) + lane::<T>(b, i) })
  }
  fn float_products<T>(a: [u8; 16], b: [u8; 16]) -> [u8; 16] {
    lanes::<T>(|i| if T::BITS == 32 { flushing_mul(lane::<T>(a, i), lane::<T>(b, i)) }
                   else { lane::<T>(a, i) * lane::<T>(b, i) })
  }
  // `a * b + c`, rounded once.
  fn fused<T>(a: [u8; 16], b: [u8; 16], c: [u8; 16]) -> [u8; 16] {
    lanes::<T>(|i| if T::BITS == 32 { flushing_fma(lane::<T>(a, i), lane::<T>(b, i), lane::<T>(c, i)) }
                   else { fma(lane::<T>(a, i), lane::<T>(b, i), lane::<T>(c, i)) })
  }
  fn negated<T>(a: [u8; 16]) -> [u8; 16] { lanes::<T>(|i| -lane::<T>(a, i)) }
  fn magnitudes<T>(a: [u8; 16]) -> [u8; 16] { lanes::<T>(|i| abs(lane::<T>(a, i))) }

  #[inline] fn is_signalling<T>(x: T) -> bool { is_nan(x) && to_bits(abs(x)) < to_bits(T::NAN) }

  // Complex numbers `C`, times i to the power `quarters`.
  #[inline] fn turned<C>(v: [u8; 16], quarters: int) -> [u8; 16] {
    let (real_sign, imaginary_sign) = (1 << C::BITS / 2 - 1, 1 << C::BITS - 1);
    lanes::<C>(|i| {
      let (x, swapped) = (lane::<C>(v, i), (lane::<C>(v, i) << C::BITS / 2 | lane::<C>(v, i) >> C::BITS / 2) as C);
      match quarters { 0 => x, 1 => swapped ^ real_sign, 2 => x ^ real_sign ^ imaginary_sign, _ => swapped ^ imaginary_sign }
    })
  }
  // The real or the imaginary part of each, in both its lanes.
  #[inline] fn parts<C>(v: [u8; 16], part: int) -> [u8; 16] {
    lanes::<C>(|i| {
      let x = lane::<C>(v, i) >> C::BITS / 2 * part & (1 << C::BITS / 2) - 1;
      x << C::BITS / 2 | x
    })
  }
}]>;
