void scale(int *a, const int *factor, long n) {
  for (long i = 0; i < n; i++)
    a[i] *= *factor;
}
