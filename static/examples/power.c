void power(unsigned *restrict result, const unsigned *restrict base,
           const int *restrict exponent, long n) {
  for (long i = 0; i < n; i++) {
    unsigned product = 1;
    for (int k = 0; k < exponent[i]; k++)
      product *= base[i];
    result[i] = product;
  }
}
