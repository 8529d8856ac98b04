// Functions with so many loops that each is vectorized in an excerpt. Their loops hand values on to each other.

#define FOUR(stage) stage(1) stage(2) stage(3) stage(4)

int stages(int *a, int *restrict b, int n) {
  int total = 0;
#define STAGE(k)                           \
  for (int i = 0; i < n; i++)              \
    total += a[i] > k ? a[i] : -k;         \
  for (int i = 0; i < n; i++)              \
    if (a[i] & k)                          \
      b[i] ^= total;                       \
  for (int i = 0; i < n - 1; i++) {        \
    int next = b[i + 1];                   \
    b[i] = a[i] & k;                       \
    a[i] = b[i] ^ next;                    \
  }                                        \
  int at##k = 0;                           \
  while (at##k < n && b[at##k] != k)       \
    at##k++;                               \
  for (int i = at##k; i < n; i++)          \
    a[i] &= 0xfff;                         \
  total = (total & 0xff) + at##k;
  FOUR(STAGE)
  return total;
}

void rounds(unsigned *restrict out, const unsigned *in, int n) {
  for (int round = 0; round < (n & 3); round++) {
    unsigned *to = out;
#define PART(k)                            \
  for (int i = 0; i < n / 16; i++)         \
    *to++ += in[i] * k + round;            \
  if (in[k] % 5 == 0)                      \
    continue;
    FOUR(PART) FOUR(PART) FOUR(PART) FOUR(PART) PART(5)
  }
}
