// Loops whose IR is spelled differently by clang 22 and clang 23.

__asm__("# a line of assembly\n# and another");

static const float weights[4] = {0.1f, 1.0f / 3, 1e-42f, -__builtin_inff()};

void weigh(float *restrict y, const int *restrict x, int n) {
  for (int i = 0; i < n; i++)
    y[i] = weights[i & 3] * x[i] + 0.7f;
}

void mark_gaps(double *restrict y, const unsigned *restrict x, int n) {
  for (int i = 0; i < n; i++)
    y[i] = x[i] & 1 ? x[i] / 3.0 : __builtin_nan("0x15");
}

void bits_of_halves(unsigned short *restrict y, const short *restrict x, int n) {
  for (int i = 0; i < n; i++)
    y[i] = __builtin_bit_cast(unsigned short, x[i] > 0 ? (_Float16)0.1 : (_Float16)-7.3);
}

struct pair {
  short low, high;
};

void copy_pairs(struct pair *restrict to, const struct pair *restrict from, int n) {
  for (int i = 0; i < n; i++)
    if (from[i].low > 0)
      to[i] = from[i];
}

void clamp_as_asked(float *x, int n) {
#pragma clang loop vectorize(enable) vectorize_predicate(disable) interleave_count(2)
  for (int i = 0; i < n; i++)
    x[i] = __builtin_fminf(x[i], 0.3f);
}

float sum_in_any_order(const float *x, int n) {
  float sum = 0;
#pragma omp simd reduction(+ : sum)
  for (int i = 0; i < n; i++)
    sum += x[i] * 0.1f;
  return sum;
}
