// Loops that leave early, and store, count or reduce on the way.

typedef unsigned long size;

// vectorized
int copy_until_small(int *restrict out, const int x[static 64]) {
  int i = 0;
  for (; i < 64; i++) {
    if (x[i] < -6)
      break;
    out[i] = x[i];
  }
  return i;
}

// declined: the array may end at the element that stops the loop
int copy_every_other(int *restrict out, const int *x, int n) {
  int i = 0;
  for (; i < n; i++) {
    if (x[2 * i] < 0)
      break;
    out[i] = x[2 * i];
  }
  return i;
}

// guarded
int scale_through_marker(float *out, const float *gain, const int x[static 64], int marker) {
  for (int i = 0; i < 64; i++) {
    out[i] *= gain[i];
    if (x[i] == marker)
      return i;
  }
  return -1;
}

// declined: a store may decide the exit of a later iteration
int follow_marks(int x[static 64]) {
  for (int i = 0; i < 64; i++) {
    if (x[i] == 7)
      return i;
    x[x[i] & 63] = 7;
  }
  return -1;
}

// vectorized
long sum_until_marker(const int *weight, const int x[static 64], int marker) {
  long sum = 0;
  for (int i = 0; i < 64; i++) {
    if (x[i] == marker)
      break;
    sum += weight[i];
  }
  return sum;
}

// declined: the weights may end at the marker, and they decide the exit too
long sum_until_light(const int *weight, const int x[static 64], int marker) {
  long sum = 0;
  for (int i = 0; i < 64; i++) {
    if (x[i] == marker || weight[2 * i] < -5)
      break;
    sum += weight[2 * i];
  }
  return sum;
}

// vectorized
int fill_budget(int *restrict total, const int cost[static 64], int budget) {
  int spent = 0;
  for (int i = 0; i < 64; i++) {
    spent += cost[i] & 3;
    if (spent > budget)
      return i;
    total[i] = spent;
  }
  return 64;
}

// declined: what has been spent decides the next cost
int fill_rising_budget(int *restrict total, const int cost[static 64], int budget) {
  int spent = 0;
  for (int i = 0; i < 64; i++) {
    spent += (cost[i] ^ spent) & 3;
    if (spent > budget)
      return i;
    total[i] = spent;
  }
  return 64;
}

// vectorized
int keep_until_marker(int *restrict out, const int x[static 64], int marker) {
  int kept = 0;
  for (int i = 0; i < 64; i++) {
    if (x[i] == marker)
      break;
    if (x[i] > 3)
      out[kept++] = x[i];
  }
  return kept;
}

// declined: the exit reads what an earlier iteration has kept
int keep_until_repeat(int *restrict out, const int x[static 64]) {
  int kept = 0;
  for (int i = 0; i < 64; i++) {
    if (x[i] == out[0] + 9)
      break;
    if (x[i] > 3)
      out[kept++] = x[i];
  }
  return kept;
}

// vectorized
int divide_until_zero(int *restrict out, const int x[static 64], int total) {
  for (int i = 0; i < 64; i++) {
    if (x[i] == 0)
      return i;
    out[i] = total / x[i];
  }
  return 64;
}

// declined: the test of the exit could divide by zero in a later lane
int store_until_fraction(int *restrict out, const int x[static 64], int total) {
  for (int i = 0; i < 64; i++) {
    if (total % x[i] == 5)
      return i;
    out[i] = x[i];
  }
  return 64;
}
