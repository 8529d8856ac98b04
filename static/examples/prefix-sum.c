void totals(int *restrict out, const int *x, long n) {
  int sum = 0;
  for (long i = 0; i < n; i++) {
    sum += x[i];
    out[i] = sum;
  }
}
