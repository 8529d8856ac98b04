void magnitude(float *restrict a, const float *restrict b,
               long n) {
  for (long i = 0; i < n; i++)
    a[i] = __builtin_floorf(__builtin_fabsf(b[i]));
}
