__attribute__((const, noinline)) int hash(int x) {
  return (x ^ (x >> 7)) & 1023;
}

void hash_all(int *restrict a, const int *restrict b, long n) {
  for (long i = 0; i < n; i++)
    a[i] = hash(b[i]) + 1;
}
