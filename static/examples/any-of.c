int has_negative(const int *a, long n) {
  int found = 0;
  for (long i = 0; i < n; i++)
    if (a[i] < 0)
      found = 1;
  return found;
}
