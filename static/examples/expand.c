void fill_gaps(int *restrict out, const int *present, const int *values, long n) {
  long next = 0;
  for (long i = 0; i < n; i++)
    if (present[i] > 0)
      out[i] = values[next++];
}
