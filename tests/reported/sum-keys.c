// Calls the function of no-data-layout.ll. Right: prints 16.
#include <stdio.h>
struct pair { int key; long value; };
int keys(struct pair *pairs, long n);
int main(void) {
  struct pair pairs[16];
  for (int i = 0; i < 16; i++) pairs[i] = (struct pair){1, 1000};
  printf("%d\n", keys(pairs, 16));
}
