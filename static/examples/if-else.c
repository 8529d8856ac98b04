void collatz_step(int *restrict a, const int *restrict b,
                  long n) {
  for (long i = 0; i < n; i++) {
    int x = b[i];
    if (x & 1)
      x = 3 * x + 1;
    else
      x = x >> 1;
    a[i] = x;
  }
}
