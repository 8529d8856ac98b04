void add_all(int *restrict y, const int *restrict x, long n) {
  for (long i = 0; i < n; i += 3) {
    y[i] += x[i];
    y[i + 1] += x[i + 1];
    y[i + 2] += x[i + 2];
  }
}
