long nearest(const int *distance, long n) {
  long best = 0;
  for (long i = 1; i < n; i++)
    if (distance[i] < distance[best])
      best = i;
  return best;
}
