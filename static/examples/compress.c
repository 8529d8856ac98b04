long keep_positive(int *restrict out, const int *x, long n) {
  long kept = 0;
  for (long i = 0; i < n; i++)
    if (x[i] > 0)
      out[kept++] = x[i];
  return kept;
}
