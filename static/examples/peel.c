void differences(int *restrict out, const int *restrict x, long n) {
  long previous = n - 1;
  for (long i = 0; i < n; i++) {
    out[i] = x[i] - x[previous];
    previous = i;
  }
}
