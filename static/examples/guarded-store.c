void keep_positive(int *restrict a, const int *restrict b,
                   long n) {
  for (long i = 0; i < n; i++)
    if (b[i] > 0)
      a[i] = b[i];
}
