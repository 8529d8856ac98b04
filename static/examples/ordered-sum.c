float dot(const float *a, const float *b, long n) {
  float total = 0;
  for (long i = 0; i < n; i++)
    total += a[i] * b[i];
  return total;
}
