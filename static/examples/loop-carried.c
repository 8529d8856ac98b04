void decay(int *restrict a, const int *keep, long n) {
  for (long i = 1; i < n; i++)
    if (keep[i])
      a[i] = a[i - 1] / 2;
}
