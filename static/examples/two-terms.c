float total(const float *price, const float *tax, long n) {
  float sum = 0;
  for (long i = 0; i < n; i++) {
    sum += price[i];
    sum += tax[i];
  }
  return sum;
}
