unsigned checksum(const unsigned *a, long n) {
  unsigned bits = 0;
  for (long i = 0; i < n; i++)
    bits ^= a[i];
  return bits;
}
