// Sums of products of narrow integers, which become partial reductions.

// vectorized
int correlate(const short *a, const short *b, int n) {
  unsigned sum = 0;
  for (int i = 0; i < n; i++)
    sum += a[i] * b[i];
  return sum;
}

// declined: the sum is clamped after each term
int correlate_clamped(const short *a, const short *b, int n) {
  int sum = 0;
  for (int i = 0; i < n; i++) {
    sum += a[i] * b[i] >> 8;
    sum = sum > 30000 ? 30000 : sum < -30000 ? -30000 : sum;
  }
  return sum;
}

// vectorized
int weigh_bytes(const unsigned char *pixel, const signed char *weight, int n) {
  int sum = 0;
  for (int i = 0; i < n; i++)
    sum += pixel[i] * weight[i];
  return sum;
}

// declined: the sum is a factor too
unsigned hash_bytes(const unsigned char *pixel, const unsigned char *weight, int n) {
  unsigned sum = 1;
  for (int i = 0; i < n; i++)
    sum += pixel[i] * (unsigned char)(weight[i] ^ sum);
  return sum;
}

// vectorized
unsigned bright_energy(const unsigned char *pixel, int n) {
  unsigned sum = 0;
  for (int i = 0; i < n; i++)
    if (pixel[i] > 3)
      sum += pixel[i] * pixel[i];
  return sum;
}

// declined: the sum decides which terms count
unsigned energy_to_limit(const unsigned char *pixel, int n) {
  unsigned sum = 0;
  for (int i = 0; i < n; i++)
    if (pixel[i] > sum / 64)
      sum += pixel[i] * pixel[i];
  return sum;
}
