void divide(unsigned *restrict a, const unsigned *restrict b,
            long n) {
  for (long i = 0; i < n; i++)
    if (b[i] != 0)
      a[i] = a[i] / b[i];
}
