void average(int *restrict mean, const int *restrict total,
             const int *restrict count, long n) {
  for (long i = 0; i < n; i++)
    if (count[i] > 0)
      mean[i] = total[i] / count[i];
}
