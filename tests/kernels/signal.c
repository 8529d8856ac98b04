// Loops over samples.

void mix(short *out, const short *a, const short *b, int n) {
  for (int i = 0; i < n; i++) {
    int sum = a[i] + b[i];
    out[i] = sum > 32767 ? 32767 : sum < -32768 ? -32768 : sum;
  }
}

long energy(const short *x, int n) {
  long sum = 0;
  for (int i = 0; i < n; i++)
    sum += x[i] * x[i];
  return sum;
}

void four_taps(float *restrict y, const float *restrict x, const float *restrict h, int n) {
  for (int i = 0; i < n; i++)
    y[i] = h[0] * x[i] + h[1] * x[i + 1] + h[2] * x[i + 2] + h[3] * x[i + 3];
}

void complex_product(float *restrict z, const float *restrict a, const float *restrict b, int n) {
  for (int i = 0; i < n; i++) {
    z[2 * i] = a[2 * i] * b[2 * i] - a[2 * i + 1] * b[2 * i + 1];
    z[2 * i + 1] = a[2 * i] * b[2 * i + 1] + a[2 * i + 1] * b[2 * i];
  }
}

void split_channels(float *left, float *right, const short *stereo, int n) {
  for (int i = 0; i < n; i++) {
    left[i] = stereo[2 * i] / 32768.0f;
    right[i] = stereo[2 * i + 1] / 32768.0f;
  }
}

int zero_crossings(const short *x, int n) {
  int count = 0;
  short previous = 0;
  for (int i = 0; i < n; i++) {
    if ((x[i] < 0) != (previous < 0))
      count++;
    previous = x[i];
  }
  return count;
}

void fade_in(float *x, int n) {
  for (int i = 0; i < n; i++)
    x[i] *= (float)i / n;
}

double correlation(const double *a, const double *b, int n) {
#pragma clang fp reassociate(on)
  double sum = 0;
  for (int i = 0; i < n; i++)
    sum += a[i] * b[i];
  return sum;
}

void low_pass(float *y, const float *x, int n) {
  float state = 0;
  for (int i = 0; i < n; i++)
    y[i] = state += (x[i] - state) / 4;
}
