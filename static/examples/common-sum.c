void common_sum(int *restrict x, int *restrict y, const int *restrict u,
                const int *restrict v, long n) {
  for (long i = 0; i < n; i++) {
    int a = u[i], b = v[i];
    if (a > 0)
      x[i] = a + b;
    if (b > 0)
      y[i] = a + b;
  }
}
