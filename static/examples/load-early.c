void slopes(int *restrict level, int *restrict slope, long n) {
  for (long i = 0; i < n; i++) {
    level[i] = slope[i] * 3;
    slope[i] = level[i + 1] - 1;
  }
}
