void hand_on(int *restrict out, int *restrict level,
             const int *restrict x, long n) {
  for (long i = 0; i < n; i++) {
    if (x[i] > 0)
      out[i] = level[i];
    if (x[i] < 5)
      level[i + 1] = x[i];
  }
}
