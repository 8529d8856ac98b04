void ramp(int *a, int start, int step, long n) {
  int x = start;
  for (long i = 0; i < n; i++) {
    a[i] = x;
    x += step;
  }
}
