void copy_some(int *restrict a, const int *restrict b,
               long m, long n) {
  for (long i = 0; i < n; i++) {
    a[i] = 0;
    if (i == m)
      break;
    a[i] = b[i];
  }
}
