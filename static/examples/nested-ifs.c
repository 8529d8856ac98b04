void nested_ifs(int *restrict a, const int *restrict b,
    const int *restrict c, long n) {
  for (long i = 0; i < n; i++) {
    if (c[i] > 0) {
      int x = b[i];
      if (x > 1)
        x = x * 3;
      else
        x = x + 7;
      a[i] = x;
    }
  }
}
