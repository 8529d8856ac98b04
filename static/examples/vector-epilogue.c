int sum_bytes(const unsigned char *a, long n) {
  int sum = 0;
  for (long i = 0; i < n; i++)
    sum += a[i];
  return sum;
}
