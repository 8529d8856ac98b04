// Loops of the kinds that vectorizer benchmarks are made of.

void triad(double *a, const double *b, const double *c, double k, int n) {
  for (int i = 0; i < n; i++)
    a[i] = b[i] + k * c[i];
}

void every_other(int *a, const int *b, int n) {
  for (int i = 0; i < n; i += 2)
    a[i] = b[i] + 1;
}

void backwards(int *a, const int *b, int n) {
  for (int i = n - 1; i >= 0; i--)
    a[i + 1] = a[i] + b[i];
}

void read_ahead(int *a, int n) {
  for (int i = 0; i < n; i++)
    a[i] = a[i + 1] ^ a[i + 2];
}

void run_time_offset(int *a, const int *b, int offset, int n) {
  for (int i = 0; i < n; i++)
    a[i] = a[i + offset] + b[i];
}

void three_ways(int *restrict a, int *restrict b, const int *restrict c, int n) {
  for (int i = 0; i < n; i++) {
    if (c[i] < 0)
      a[i] -= c[i];
    else if (c[i] == 0)
      b[i] = a[i];
    else
      b[i] += c[i];
  }
}

void skip_some(float *restrict a, const float *restrict b, int n) {
  for (int i = 0; i < n; i++) {
    if (b[i] < 0)
      continue;
    a[i] += b[i];
    if (a[i] > 8)
      continue;
    a[i] *= 2;
  }
}

void permute(int *restrict a, const int *restrict b, const unsigned char *restrict order, int n) {
  for (int i = 0; i < n; i++)
    a[order[i]] = b[i];
}

void second_counter(int *restrict a, const int *restrict b, int n) {
  int j = 0;
  for (int i = 0; i < n; i++) {
    a[j++] = b[i];
    a[j++] = -b[i];
  }
}

int range_of(const int *a, int n) {
  int low = a[0], high = a[0];
  for (int i = 1; i < n; i++) {
    if (a[i] < low)
      low = a[i];
    if (a[i] > high)
      high = a[i];
  }
  return high ^ low;
}

int last_negative(const float *a, int n) {
  int last = -1;
  for (int i = 0; i < n; i++)
    if (a[i] < 0)
      last = i;
  return last;
}

void both_bounds(int *restrict a, const int *restrict b, int m, int n) {
  for (int i = 0; i < n && i < m; i++)
    a[i] = b[i] & 255;
}

void matrix_times_vector(unsigned *restrict y, const unsigned *restrict m, const unsigned *restrict x, int n) {
  for (int row = 0; row < 4; row++) {
    unsigned sum = 0;
    for (int column = 0; column < n; column++)
      sum += m[row * n + column] * x[column];
    y[row] = sum;
  }
}
