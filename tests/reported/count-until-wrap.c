// Calls the functions of counter-exits-by-wrapping.c beside scalar copies, for each start. Right: prints 0.
#include <stdio.h>
unsigned until_wrap(unsigned from, const unsigned *v), until_wrap8(unsigned char from, const unsigned *v);
int main(void) {
  static unsigned v[256];
  int wrong = 0;
  for (unsigned i = 0; i < 256; i++) v[i] = i * i + 1;
  for (int start = -250; start < 6; start++) {
    unsigned wide = 11, narrow = 11, i = 0, j = 0;
    for (unsigned u = start; u >= 6; u += 3) wide += v[i++];
    for (unsigned char u = start; u >= 3; u += 7) narrow += v[j++];
    wrong += (until_wrap(start, v) != wide) + (until_wrap8(start, v) != narrow);
  }
  printf("%d\n", wrong);
}
