void applymask(int *restrict a, const int *restrict b,
               const int *restrict c, long n) {
  for (long i = 0; i < n; i++) {
    int x = b[i];
    if (x > 0)
      a[i] = x * c[i];
  }
}
