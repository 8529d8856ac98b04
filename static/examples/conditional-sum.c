int sum_selected(const int *a, const int *chosen, long n) {
  int total = 0;
  for (long i = 0; i < n; i++)
    if (chosen[i])
      total += a[i];
  return total;
}
