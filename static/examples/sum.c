int sum(const int *a, long n) {
  int total = 0;
  for (long i = 0; i < n; i++)
    total += a[i];
  return total;
}
