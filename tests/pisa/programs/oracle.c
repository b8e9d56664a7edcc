/* Answers questions about rounding, by MPFR or by the CPU's own rounding modes.
 *
 *   oracle mpfr|cpu OPERATION PRECISION EXPONENT_BITS MODE
 *
 * Reads three 64-bit words for each question, and writes one. Floats of every format travel as
 * doubles. MODE is rz, re, ru, rd or rna. */

#include <fenv.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <tgmath.h>

#include <mpfr.h>

typedef union { double real; int64_t signed_; uint64_t unsigned_; } word;

#define OPERATIONS(X) \
  X(add) X(sub) X(mul) X(div) X(fma) X(sqrt) X(rcp) X(rsqrt) X(sin) X(cos) X(tanh) X(exp2) \
  X(log2) X(frc) X(narrow) X(signed) X(unsigned) X(whole)
#define ENUMERATOR(name) op_##name,
#define TEXT(name) #name,
static enum { OPERATIONS(ENUMERATOR) } operation;
static enum { rz, re, ru, rd, rna } mode;
static int precision, exponent_bits;

static int find(const char *name, const char *const *names) {
  for (int index = 0; names[index]; index++)
    if (!strcmp(name, names[index])) return index;
  fprintf(stderr, "oracle: `%s` is unknown\n", name);
  exit(2);
}

static mpfr_t a, b, c, result, finer, midpoint;

static int compute(mpfr_t r, const word *in, mpfr_rnd_t round) {
  switch (operation) {
  case op_add: return mpfr_add(r, a, b, round);
  case op_sub: return mpfr_sub(r, a, b, round);
  case op_mul: return mpfr_mul(r, a, b, round);
  case op_div: return mpfr_div(r, a, b, round);
  case op_fma: return mpfr_fma(r, a, b, c, round);
  case op_sqrt: return mpfr_sqrt(r, a, round);
  case op_rcp: return mpfr_ui_div(r, 1, a, round);
  /* MPFR makes +infinity of -0, and IEEE 754 does not. */
  case op_rsqrt: return mpfr_zero_p(a) ? mpfr_ui_div(r, 1, a, round) : mpfr_rec_sqrt(r, a, round);
  case op_sin: return mpfr_sin(r, a, round);
  case op_cos: return mpfr_cos(r, a, round);
  case op_tanh: return mpfr_tanh(r, a, round);
  case op_exp2: return mpfr_exp2(r, a, round);
  case op_log2: return mpfr_log2(r, a, round);
  case op_frc: return mpfr_floor(b, a), mpfr_sub(r, a, b, round);
  case op_signed: return mpfr_set_sj(r, in->signed_, round);
  case op_unsigned: return mpfr_set_uj(r, in->unsigned_, round);
  default: return mpfr_set(r, a, round);
  }
}

/* The result in the format, with its overflow and its subnormals. */
static double in_format(const word *in, mpfr_rnd_t round) {
  mpfr_exp_t least = mpfr_get_emin(), greatest = mpfr_get_emax(), top = 1 << (exponent_bits - 1);
  int error = compute(result, in, round);
  mpfr_set_emin(4 - top - precision);
  mpfr_set_emax(top);
  mpfr_subnormalize(result, mpfr_check_range(result, error, round), round);
  mpfr_set_emin(least);
  mpfr_set_emax(greatest);
  return mpfr_get_d(result, MPFR_RNDN);
}

static double by_mpfr(const word *in) {
  static const mpfr_rnd_t rounds[] = {MPFR_RNDZ, MPFR_RNDN, MPFR_RNDU, MPFR_RNDD, MPFR_RNDN};
  mpfr_set_d(a, in[0].real, MPFR_RNDN);
  mpfr_set_d(b, in[1].real, MPFR_RNDN);
  mpfr_set_d(c, in[2].real, MPFR_RNDN);
  if (operation == op_whole) {
    mode == rna ? mpfr_round(finer, a) : mpfr_rint(finer, a, rounds[mode]);
    return mpfr_get_d(finer, MPFR_RNDN);
  }
  /* MPFR has no ties-away. It differs from ties-to-even only on an exact midpoint. */
  if (mode == rna && compute(finer, in, MPFR_RNDN) == 0 && mpfr_regular_p(finer)) {
    double outer = in_format(in, MPFR_RNDA);
    mpfr_set_d(midpoint, in_format(in, MPFR_RNDZ), MPFR_RNDN);
    mpfr_add_d(midpoint, midpoint, outer, MPFR_RNDN);
    mpfr_div_2ui(midpoint, midpoint, 1, MPFR_RNDN);
    if (mpfr_equal_p(finer, midpoint)) return outer;
  }
  return in_format(in, rounds[mode]);
}

#define ON_CPU(type) \
  static double on_cpu_##type(const word *in) { \
    volatile type a = in[0].real, b = in[1].real, c = in[2].real; \
    switch (operation) { \
    case op_add: return a + b; \
    case op_sub: return a - b; \
    case op_mul: return a * b; \
    case op_div: return a / b; \
    case op_fma: return fma(a, b, c); \
    case op_sqrt: return sqrt(a); \
    case op_rcp: return 1 / a; \
    case op_signed: return a = in->signed_; \
    case op_unsigned: return a = in->unsigned_; \
    case op_whole: return nearbyint(a); \
    case op_narrow: return a; \
    default: exit(2); \
    } \
  }
ON_CPU(float)
ON_CPU(double)

int main(int count, char **arguments) {
  if (count != 6) return 2;
  int on_cpu = find(arguments[1], (const char *[]){"mpfr", "cpu", 0});
  operation = find(arguments[2], (const char *[]){OPERATIONS(TEXT) 0});
  precision = atoi(arguments[3]);
  exponent_bits = atoi(arguments[4]);
  mode = find(arguments[5], (const char *[]){"rz", "re", "ru", "rd", "rna", 0});

  mpfr_inits2(64, a, b, c, finer, midpoint, (mpfr_ptr)0);
  mpfr_init2(result, precision);
  if (on_cpu) {
    if (mode == rna) return 2;
    fesetround((int[]){FE_TOWARDZERO, FE_TONEAREST, FE_UPWARD, FE_DOWNWARD}[mode]);
  }
  for (word in[3]; fread(in, sizeof in, 1, stdin) == 1;) {
    double out = !on_cpu ? by_mpfr(in) : precision == 24 ? on_cpu_float(in) : on_cpu_double(in);
    fwrite(&out, sizeof out, 1, stdout);
  }
  return 0;
}
