void column_sums(int *restrict sum, const int *restrict m,
                 long rows, long columns) {
#pragma clang loop vectorize(enable)
  for (long j = 0; j < columns; j++) {
    int total = 0;
    for (long i = 0; i < rows; i++)
      total += m[i * columns + j];
    sum[j] = total;
  }
}
