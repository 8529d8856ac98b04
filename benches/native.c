// Times one call of a kernel. native.py defines PROTOTYPE and CALL.
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { N = 4096, ARRAYS = 4, ROUNDS = 40, CALLS = 100 };

// Room for two elements in each iteration. The odd size keeps the arrays from sharing cache sets.
static _Alignas(64) int ints[ARRAYS][2 * N + 80];
static _Alignas(64) float floats[ARRAYS][2 * N + 80];

struct point;
PROTOTYPE;

static double nanoseconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec * 1e9 + now.tv_nsec;
}

int main(void) {
  for (int array = 0; array < ARRAYS; array++)
    for (int i = 0; i < 2 * N; i++) {
      ints[array][i] = rand() % 17 - 8;
      // One row of the Mandelbrot set's usual picture.
      floats[array][i] = -2 + 3.0f * i / N;
    }

  unsigned long digest = CALL;
  for (int array = 0; array < ARRAYS; array++)
    for (int i = 0; i < 2 * N; i++)
      digest = digest * 31 + ints[array][i] + (long)floats[array][i];

  double best = 1e18;
  for (int round = 0; round < ROUNDS; round++) {
    double start = nanoseconds();
    for (int call = 0; call < CALLS; call++)
      (void)CALL;
    double each = (nanoseconds() - start) / CALLS;
    best = each < best ? each : best;
  }
  printf("%f %lu\n", best, digest);
}
