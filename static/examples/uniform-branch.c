void uniform_branch(int *restrict a, const int *restrict b,
                    const int *restrict c, int mode, long n) {
  for (long i = 0; i < n; i++) {
    int x = b[i];
    if (mode > 0)
      x = x * x + c[i];
    if (x > 0)
      a[i] = x;
  }
}
