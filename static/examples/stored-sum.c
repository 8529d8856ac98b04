void sum_into(int *total, const int *a, long n) {
  int sum = 0;
  for (long i = 0; i < n; i++) {
    sum += a[i];
    *total = sum;
  }
}
