int maximum(const int *a, long n) {
  int best = 0;
  for (long i = 0; i < n; i++)
    if (a[i] > best)
      best = a[i];
  return best;
}
