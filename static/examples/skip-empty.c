void skip_empty(int *restrict a, const int *restrict b,
                const int *restrict c, long n) {
  for (long i = 0; i < n; i++) {
    if (c[i] > 0) {
      int x = b[i];
      a[i] = ((x * 3 + 5) * x - 7) * x + 11;
    }
  }
}
