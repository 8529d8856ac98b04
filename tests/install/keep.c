// A loop, and the same as a student masks it by hand.
#include "lanes.h"

void keep(int *restrict a, const int *restrict b, int n) {
  for (int i = 0; i < n; i++)
    if (b[i] > 0)
      a[i] = b[i];
}

void keep_by_hand(int *restrict a, const int *restrict b, int n) {
  for (int i = 0; i < n; i += LANES) {
    vint x = vload(vfirst(n - i), b + i);
    vstore(vgt(x, 0), a + i, x);
  }
}
