void look_up(int *restrict a, const int *restrict table,
             const int *restrict key, long n) {
  for (long i = 0; i < n; i++)
    a[i] = table[key[i] & 15];
}
