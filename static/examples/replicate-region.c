void clip(int *restrict a, int limit, long n) {
  for (long i = 0; i < n; i++)
    if (a[i] > limit)
      a[i] = limit;
}
