void delay(int *restrict a, const int *restrict b,
           long gap, long n) {
  for (long i = 0; i < n; i++) {
    int x = 0;
    if (i >= gap)
      x = b[i - gap];
    a[i] = x;
  }
}
