// Right: prints 100 to 115. With a folded tail, the last value is in the last lane that is on, which may be the last lane.
#include <stdio.h>

__attribute__((noinline)) int copy(int *restrict a, const int *restrict b, int n) {
  int x = 0;
  for (int i = 0; i < n; i++) a[i] = x = b[i];
  return x;
}

int main(void) {
  int a[16], b[16];
  for (int i = 0; i < 16; i++) b[i] = 100 + i;
  for (int n = 1; n <= 16; n++) printf("%d ", copy(a, b, n));
  puts("");
}
