// Calls the function of maxnum-signalling-nan.ll. Right on AArch64: prints 1 9.
#include <stdio.h>
float max(float *a, long n);
int main(void) {
  float signalling[] = {9, 5, 1, 1, __builtin_nansf(""), 1, 1, 1};
  float quiet[] = {9, 5, 1, 1, __builtin_nanf(""), 1, 1, 1};
  printf("%g %g\n", max(signalling, 8), max(quiet, 8));
}
