void test_bits(int *restrict a, const unsigned *restrict bit,
               unsigned word, long n) {
  for (long i = 0; i < n; i++)
    if (bit[i] < 32)
      if ((word >> bit[i]) > 9)
        a[i] = 1;
}
