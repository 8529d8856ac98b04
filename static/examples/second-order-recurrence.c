void smooth(int *restrict y, const int *restrict x, long n) {
  int older = 0, old = 0;
  for (long i = 0; i < n; i++) {
    int now = x[i];
    y[i] = older + 2 * old + now;
    older = old;
    old = now;
  }
}
