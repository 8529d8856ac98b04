void pad_with_zeros(int *restrict a, const int *restrict b,
                    long length, long n) {
  for (long i = 0; i < n; i++) {
    int x = 0;
    if (i < length)
      x = b[i];
    a[i] = x;
  }
}
