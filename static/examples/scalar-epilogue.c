void add_one(int *restrict a, const int *restrict b,
             long n) {
  for (long i = 0; i < n; i++)
    a[i] = b[i] + 1;
}
