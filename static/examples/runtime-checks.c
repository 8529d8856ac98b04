void add(int *a, const int *b, const int *c, long n) {
  for (long i = 0; i < n; i++)
    a[i] = b[i] + c[i];
}
