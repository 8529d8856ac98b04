void copy_from(int *restrict a, const int *restrict b,
               unsigned start, unsigned n) {
  for (unsigned i = 0; i < n; i++)
    a[i] = b[start + i];
}
