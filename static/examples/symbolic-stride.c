void pick(int *restrict a, const int *restrict b,
          long stride, long n) {
  for (long i = 0; i < n; i++)
    a[i] = b[i * stride];
}
