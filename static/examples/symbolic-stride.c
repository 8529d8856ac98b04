void spread(int *restrict a, const int *restrict b,
            long stride, long n) {
  for (long i = 0; i < n; i++)
    a[i * stride] += b[i];
}
