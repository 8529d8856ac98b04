void equal_negations(int *restrict x, const int *restrict u,
                     const int *restrict v, const int *restrict c, long n) {
  for (long i = 0; i < n; i++) {
    int a = u[i], b = v[i];
    if (c[i] & 1) {
      a = -a;
      b = -b;
    }
    if (c[i] > 0)
      x[i] = a + b;
  }
}
