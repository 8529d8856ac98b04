void hold(int *restrict out, const int *x, long n) {
  int last = 0;
  for (long i = 0; i < n; i++) {
    if (x[i] > 0)
      last = x[i];
    out[i] = last;
  }
}
