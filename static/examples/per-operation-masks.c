void per_operation_masks(int *restrict a, const int *restrict b, long n) {
  for (long i = 0; i < n; i++) {
    int x = b[i];
    if (x > 0)
      a[i] = (x + 3) * x;
  }
}
