void smooth(int *restrict out, const int *restrict x, long n) {
  for (long i = 0; i < n; i++) {
    int sum = 0;
    for (long tap = 0; tap < 3; tap++)
      sum += x[i + tap];
    out[i] = sum;
  }
}
