unsigned squares(unsigned *restrict square,
                 const unsigned *restrict x, long n) {
  unsigned hash = 1;
  for (long i = 0; i < n; i++) {
    square[i] = x[i] * x[i] / 7;
    hash = hash >> 1 ^ x[i];
  }
  return hash;
}
