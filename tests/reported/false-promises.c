// Right: `vplan check` breaks the promise of each function but the last, whose loop needs none.
void may_overlap(float *a, const float *b, int n) {
#pragma omp simd
  for (int i = 0; i < n; i++) a[i] = b[i] + 1;
}
void any_distance(int *a, long n, long k) {
#pragma clang loop vectorize(assume_safety)
  for (long i = 0; i < n; i++) a[i] = a[i + k] + 1;
}
void rows_by_index(int *restrict a, const int *restrict row, int n, int m) {
#pragma clang loop vectorize(enable) vectorize_width(4)
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++) a[row[i] * 8 + j] += i;
}
void kept(float *restrict a, const float *restrict b, int n) {
#pragma omp simd
  for (int i = 0; i < n; i++) a[i] = b[i] + 1;
}
