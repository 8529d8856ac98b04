// Each function has a remedy that gets it vectorized. The program prints the same with it as without.
#include <math.h>
#include <stdio.h>

#define KERNEL __attribute__((noinline))
enum { SIZE = 37 };

struct Lookup { float *out; const float *table; const int *index; };
KERNEL void members(struct Lookup *s, int n) {
  for (int i = 0; i < n; i++)
    s->out[i] = s->table[s->index[i]];
}

KERNEL void gather(float *out, const float *table, const int *index, int n) {
  for (int i = 0; i < n; i++) out[i] = table[index[i]];
}

KERNEL void gather_arrays(float out[], const float table[], const int index[], int n) {
  int i = 0;
  do { out[i] = table[index[i]] + 1; } while (++i < n);
}

KERNEL int has_odd(const int *a, int n) {
  int odd = 0;
  for (int i = 0; i < n; i++) {
    if (a[i] & 1) {
      odd = 1;
      break;
    }
  }
  return odd;
}

KERNEL int refuses(const int *a, int n, int found) {
  if (n > 0)
    for (int i = 0; i < n; i++) if (a[i] & found) return -1;
  return found;
}

KERNEL int has_bit(const int *a, int n) {
  int seen = 0;
  for (int i = 0; i < n; i++) seen = seen || a[i] & 4;
  return seen;
}

KERNEL int all_have_bit(const int *a, int n) {
  int ok = 1;
  for (int i = 0; i < n; i++) ok = ok && a[i] + 2;
  return ok;
}

KERNEL int least_at(const int *a, int n) {
  int best = 0;
  for (int i = 1; i < n; i++) if (a[i] < a[best]) best = i;
  return best;
}

KERNEL int greatest_at(const float *a, int n) {
  int best = 0;
  for (int i = 1; i < n; i++) {
    if (a[i] > a[best]) {
      best = i;
    }
  }
  return best;
}

struct Image { unsigned char *px; int w, h; };
KERNEL void brighten(struct Image *im, int w) {
  for (int y = 0; y < im->h; y++)
    for (int x = 0; x < im->w; x++)
      im->px[y * im->w + x] += w;
}

int count;
unsigned char *buffer;
KERNEL void scramble(void) {
#pragma clang loop interleave_count(2)
  for (int i = 0; i < count; i++) buffer[i] ^= 3;
}

KERNEL void fill(int *a, const int *n) { for (int i = 0; i < *n; i++) a[i] += 2 * *n; }

KERNEL float greatest(const float *x, int n) {
  float m = x[0];
  for (int i = 1; i < n; i++) if (x[i] > m) m = x[i];
  return m;
}

KERNEL void ramp(float *out, int n, float step) {
  float v = 0;
  for (int i = 0; i < n; i++) {
    out[i] = v;
    v += step;
  }
}

KERNEL void roots(float *v, int n) {
  for (int i = 0; i < n; i++) v[i] = sqrtf(v[i]);
}

static int index_of[SIZE], numbers[SIZE];
static float table[SIZE], out[SIZE];
static unsigned char bytes[SIZE];

static void show(void) {
#pragma clang loop vectorize(disable)
  for (int i = 0; i < SIZE; i++) printf("%d %g %d\n", numbers[i], out[i], bytes[i]);
}

int main(void) {
#pragma clang loop vectorize(disable)
  for (int i = 0; i < SIZE; i++) {
    index_of[i] = (i * 7 + 5) % 31;
    numbers[i] = 2 * ((i * 11 + 3) % 13) - 2;
    table[i] = (i * 5 + 2) % 17;
  }
  members(&(struct Lookup){out, table, index_of}, SIZE), show();
  gather(out, table + 1, index_of, SIZE), show();
  gather_arrays(out, table, index_of, SIZE), show();
  printf("%d %d\n", has_odd(numbers, SIZE), has_odd(index_of, SIZE));
  printf("%d %d\n", refuses(numbers, SIZE, 1), refuses(numbers, SIZE, 8));
  printf("%d %d\n", has_bit(numbers, SIZE), has_bit(numbers + 1, 1));
  printf("%d %d\n", all_have_bit(numbers, SIZE), all_have_bit(index_of, SIZE));
  printf("%d %d\n", least_at(numbers, SIZE), greatest_at(table, SIZE));
  brighten(&(struct Image){bytes, 12, 3}, 5), show();
  count = 30, buffer = bytes, scramble(), show();
  fill(numbers, &count), show();
  printf("%g\n", greatest(table, SIZE));
  ramp(out, SIZE, 0.25f), show();
  roots(out, SIZE), show();
}
