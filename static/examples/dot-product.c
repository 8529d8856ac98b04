int correlate(const short *a, const short *b, long n) {
  int sum = 0;
  for (long i = 0; i < n; i++)
    sum += a[i] * b[i];
  return sum;
}
