void differences(int *restrict d, const int *restrict a,
                 long n) {
  int previous = 0;
  for (long i = 0; i < n; i++) {
    int x = a[i];
    d[i] = x - previous;
    previous = x;
  }
}
