void square(short *a, long n) {
#pragma clang loop vectorize_width(8) interleave_count(2)
  for (long i = 0; i < n; i++)
    a[i] *= a[i];
}
