/* Calls llama.cpp's HVX kernels, and prints for each its name and its worst error as a share of what is allowed. */

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "hvx-utils.h"

#include "hvx-quant.h"
#include "matmul-ops.h"

/* The tables of other formats, which a source file of theirs defines. */
static const uint8_t expand_x32_e8m0[128], kvalues_iq4nl_lut[128], kvalues_mxfp4_lut[128];
#include "hvx-mm-kernels-tiled.h"

/* LENGTH leaves a tail. The kernels read a whole vector past it. */
enum { LENGTH = 1001, ROOM = 1152, BLOCKS = 31, DEPTH = 256, ROWS = 32 };
#define ALIGNED __attribute__((aligned(128)))
#define BYTES(pointer) ((uint8_t *)(pointer))

static float in[ROOM] ALIGNED, out[ROOM] ALIGNED;
static double worst;

static uint32_t noise(void) {
  static uint32_t state = 1;
  state = state * 1664525 + 1013904223;
  return state >> 8;
}

static void draw(double low, double high) {
  for (int n = 0; n < ROOM; n++) {
    in[n] = low + (high - low) * noise() / (1 << 24);
    out[n] = NAN;
  }
}

static void compare(double found, double expected, double allowed) {
  double share = found == expected ? 0 : fabs(found - expected) / allowed;
  worst = isnan(share) ? INFINITY : fmax(worst, share);
}

static void report(const char *name) {
  printf("%s %g\n", name, worst);
  worst = 0;
}

/* `skew` elements of each buffer were left out. Nothing past the end may be written. */
static void compare_each(const char *name, double (*function)(double), int skew, double relative, double absolute) {
  for (int n = skew; n < skew + LENGTH; n++)
    compare(out[n], function(in[n]), relative * fabs(function(in[n])) + absolute);
  compare(isnan(out[skew + LENGTH]) != 0, 1, 0);
  report(name);
}

static double sigmoid(double x) { return 1 / (1 + exp(-x)); }
static double inverse(double x) { return 1 / x; }
static double same(double x) { return x; }

static void each_element(void) {
  draw(-80, 80);
  hvx_exp_f32(BYTES(out), BYTES(in), LENGTH, false);
  /* At 80, the last place of `x * ln 2` is already 1e-5. */
  compare_each("exp", exp, 0, 3e-5, 0);
  draw(0.01, 1000);
  hvx_log_f32_aa(BYTES(out), BYTES(in), LENGTH);
  compare_each("log", log, 0, 1e-5, 1e-5);
  draw(0.01, 1000);
  hvx_sqrt_f32(BYTES(out + 3), BYTES(in + 3), LENGTH);
  compare_each("sqrt", sqrt, 3, 1e-5, 0);
  draw(0.01, 1000);
  hvx_inverse_f32(BYTES(out), BYTES(in), LENGTH);
  compare_each("inverse", inverse, 0, 1e-5, 0);
  draw(-10, 10);
  hvx_sigmoid_f32_uu(BYTES(out + 1), BYTES(in + 1), LENGTH);
  compare_each("sigmoid", sigmoid, 1, 0, 1e-5);
  draw(-5, 5);
  hvx_tanh_f32_aa(BYTES(out), BYTES(in), LENGTH);
  compare_each("tanh", tanh, 0, 0, 2e-5);
  draw(-5, 5);
  hvx_copy_uu(BYTES(out + 5), BYTES(in + 5), LENGTH, sizeof(float));
  compare_each("copy", same, 5, 0, 0);

  static _Float16 halves[ROOM] ALIGNED;
  hvx_copy_f16_f32_uu(BYTES(halves + 1), BYTES(in + 1), LENGTH);
  for (int n = 1; n <= LENGTH; n++)
    compare(halves[n], in[n], fabs(in[n]) / 2000 + 1e-7);
  report("to-f16");
}

static void reductions(void) {
  draw(-1, 3);
  double sum = 0, squares = 0, most = -INFINITY;
  for (int n = 0; n < LENGTH; n++) {
    sum += in[n];
    squares += (double)in[n] * in[n];
    most = fmax(most, in[n]);
  }
  compare(hvx_reduce_sum_f32(BYTES(in), LENGTH), sum, 1e-5 * sum);
  report("sum");
  compare(hvx_reduce_max_f32(BYTES(in), LENGTH), most, 0);
  report("max");

  double mean = sum / LENGTH, power = squares / LENGTH;
  hvx_fast_rms_norm_f32(BYTES(in), BYTES(out), LENGTH, 1e-6f);
  for (int n = 0; n < LENGTH; n++)
    compare(out[n], in[n] / sqrt(power + 1e-6), 1e-5);
  report("rms-norm");
  hvx_fast_norm_f32(BYTES(in), BYTES(out), LENGTH, 1e-6f);
  for (int n = 0; n < LENGTH; n++)
    compare(out[n], (in[n] - mean) / sqrt(power - mean * mean + 1e-6), 1e-5);
  report("norm");
}

static double half(const void *bits) {
  _Float16 value;
  memcpy(&value, bits, sizeof value);
  return value;
}

/* The kernel scales in half precision, which may move a quotient by a third of a step. */
static void q8_0(void) {
  static block_q8_0 blocks[BLOCKS + 4] ALIGNED;
  draw(-4, 4);
  hvx_quantize_row_q8_0_f32(blocks, in, BLOCKS * QK8_0);
  for (int block = 0; block < BLOCKS; block++) {
    double step = 0;
    for (int n = 0; n < QK8_0; n++)
      step = fmax(step, fabs(in[block * QK8_0 + n]) / 127);
    compare(half(&blocks[block].d), step, step / 400);
    for (int n = 0; n < QK8_0; n++)
      compare(blocks[block].qs[n], in[block * QK8_0 + n] / step, 0.5 + 1 / 3.);
  }
  report("quantise-q8_0");

  hvx_dequantize_row_q8_0_f32(out, blocks, BLOCKS * QK8_0);
  for (int n = 0; n < BLOCKS * QK8_0; n++)
    compare(out[n], half(&blocks[n / QK8_0].d) * blocks[n / QK8_0].qs[n % QK8_0], 2e-6);
  report("dequantise-q8_0");
}

/* A tile of weights has a line of bytes for each two columns, and then each row's scale.
   A tile of activations has a vector for each four of them, and then one of their scale. */
static void q4_0_dot_product(void) {
  static uint8_t weights[DEPTH / 32][640] ALIGNED;
  static int8_t activations[DEPTH / 32][1152] ALIGNED;
  draw(-2, 2);
  quantize_row_f32_q8_0_tiled(in, BYTES(activations), DEPTH);
  double expected[ROWS] = {0};
  for (int tile = 0; tile < DEPTH / 32; tile++) {
    double step = half(&activations[tile][1024]);
    for (int row = 0; row < ROWS; row++) {
      _Float16 scale = (1 + noise() % 100) / 100.f;
      memcpy(&weights[tile][512 + 2 * row], &scale, sizeof scale);
      for (int k = 0; k < 32; k++) {
        int weight = noise() >> 20, activation = activations[tile][k / 4 * 128 + k % 4];
        weights[tile][k / 2 * 32 + row] |= weight << (k % 2 * 4);
        expected[row] += (weight - 8) * (double)scale * activation * step;
        compare(activation * step, in[32 * tile + k], step);
      }
    }
  }
  report("quantise-tiles");
  tiled_vec_dot_q4_0_32x1(DEPTH, out, weights, activations, ROWS, NULL);
  for (int row = 0; row < ROWS; row++)
    compare(out[row], expected[row], 2e-4);
  report("dot-q4_0");
}

int main(void) {
  each_element();
  reductions();
  q8_0();
  q4_0_dot_product();
}
