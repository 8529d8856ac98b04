// Loops that have to be reshaped first.

// vectorized
void stage_then_refill(int *restrict seen, int *restrict queue, const int *restrict fresh, int n) {
  for (int i = 0; i < n; i++) {
    seen[i] = queue[i] * 3;
    queue[i + 1] = fresh[i] - 7;
  }
}

// declined: the two statements feed each other
void refill_from_seen(int *restrict seen, int *restrict queue, const int *restrict fresh, int n) {
  for (int i = 0; i < n; i++) {
    seen[i] = queue[i] * 3;
    queue[i + 1] = seen[i] / 5 - fresh[i];
  }
}

// guarded
void stage_without_restrict(float *seen, float *queue, const float *fresh, int n) {
  for (int i = 0; i < n; i++) {
    seen[i] = queue[i] * 3;
    queue[i + 1] = fresh[i] - 7;
  }
}

// declined: no test can help, since the statements feed each other through one array
void stage_in_one_array(float *queue, const float *fresh, int n) {
  for (int i = 0; i < n; i++) {
    float seen = queue[i] * 3;
    queue[i + 1] = fresh[i] - seen;
  }
}

// vectorized
void relay_arms(int *restrict low, int *restrict high, const int *restrict pick, int n) {
  for (int i = 0; i < n; i++) {
    if (pick[i] > 0)
      low[i] = high[i] + 4;
    else
      high[i + 1] = pick[i] * 9;
  }
}

// declined: each arm feeds the other
void relay_both_ways(int *restrict low, int *restrict high, const int *restrict pick, int n) {
  for (int i = 0; i < n; i++) {
    if (pick[i] > 0)
      low[i + 1] = high[i] + 4;
    else
      high[i + 1] = low[i] * 9;
  }
}

// vectorized
void swap_guards(int *restrict out, int *restrict level, const int *restrict x, int n) {
  for (int i = 0; i < n; i++) {
    if (x[i] & 1)
      out[i] = level[i] ^ 5;
    if (x[i] & 2)
      level[i + 1] = x[i];
  }
}

// not by reorder: the second guard reads what the first statement stores
void guard_reads_its_own(int *restrict out, int *restrict level, const int *restrict x, int n) {
  for (int i = 0; i < n; i++) {
    if (x[i] & 1)
      out[i] = level[i] ^ 5;
    if (out[i] & 2)
      level[i + 1] = x[i];
  }
}

// vectorized
void damp_and_look_ahead(float *restrict level, float *restrict slope, const float *restrict gain, int n) {
  for (int i = 0; i < n; i++) {
    level[i] = gain[i] * slope[i];
    slope[i] = level[i + 1] - level[i];
  }
}

// declined: the slope feeds the next level
void look_ahead_then_overwrite(int *restrict level, int *restrict slope, int n) {
  for (int i = 0; i < n; i++) {
    level[i] = slope[i] * 5;
    slope[i + 1] = level[i + 1] ^ level[i];
  }
}

// vectorized
void root_then_smooth(float *restrict ratio, float *restrict smooth, const float *restrict x, int n) {
  float state = 0;
  for (int i = 0; i < n; i++) {
    ratio[i] = ((x[i] + 1) / (x[i] + 3) + 2) / (x[i] + 5) / (x[i] + 7) / (x[i] + 9);
    state = ratio[i] - state;
    smooth[i] = state;
  }
}

// declined: both statements are on the cycle
void smooth_feeds_ratio(float *restrict ratio, float *restrict smooth, const float *restrict x, int n) {
  for (int i = 0; i < n; i++) {
    ratio[i] = (x[i] + 1) / (smooth[i] + 3);
    smooth[i + 1] = ratio[i] * 0.5f;
  }
}

// guarded
unsigned hash_and_scale(unsigned *out, const unsigned *x, unsigned by, int n) {
  unsigned hash = 1;
  for (int i = 0; i < n; i++) {
    hash = hash >> 1 ^ x[i];
    out[i] = (x[i] * by >> 3) * (x[i] + by) * (x[i] ^ by) / 7;
  }
  return hash;
}

// declined: the hash needs the result, and the result the hash
unsigned hash_and_mix(unsigned *restrict out, const unsigned *x, int n) {
  unsigned hash = 1;
  for (int i = 0; i < n; i++) {
    out[i] = (x[i] * hash >> 3) / 7;
    hash = hash >> 1 ^ out[i];
  }
  return hash;
}

// vectorized
void add_the_first(int *restrict a, const int *restrict b, int n) {
  for (int i = 0; i < n; i++)
    a[i] = a[0] + b[i];
}

// declined: every iteration changes the first element
void add_to_the_first(int *restrict a, const int *restrict b, int n) {
  for (int i = 0; i < n; i++) {
    a[i] = a[0] + b[i];
    a[0] ^= a[i] >> 1;
  }
}

// guarded
void mirror_onto_itself(short *a, int n) {
  for (int i = 0; i < n; i++)
    a[i] = a[n - 1 - i] + 1;
}

// guarded: each element also needs the one before it
void mirror_and_carry(short *a, int n) {
  for (int i = 0; i < n; i++)
    a[i + 1] = a[n - 1 - i] * a[i];
}

float ring[64];

// vectorized
void scale_by_the_middle(const float *restrict by) {
  for (int i = 0; i < 64; i++)
    ring[i] = ring[20] * by[i];
}

// declined: the element that all read is written again and again
void scale_and_renew_the_middle(const float *restrict by) {
  for (int i = 0; i < 64; i++) {
    ring[i] = ring[20] * by[i];
    ring[20] = ring[i] + 1;
  }
}

// vectorized
void cyclic_difference(float *restrict out, const float *restrict x, int n) {
  int previous = n - 1;
  for (int i = 0; i < n; i++) {
    out[i] = x[i] - x[previous];
    previous = i;
  }
}

// declined: the element before has just been changed
void cyclic_in_place(int *x, int n) {
  int previous = n - 1;
  for (int i = 0; i < n; i++) {
    x[i] = x[i] * x[previous] + 1;
    previous = i;
  }
}

// vectorized
void down_the_columns(float grid[restrict][24], const float step[restrict][24], int rows) {
  for (int column = 0; column < 24; column++)
    for (int row = 1; row < rows; row++)
      grid[row][column] = grid[row - 1][column] * 0.5f + step[row][column];
}

// not by interchange: a column needs the old values of the next one
void down_the_diagonals(float grid[restrict][24], const float step[restrict][24], int rows) {
  for (int column = 0; column < 23; column++)
    for (int row = 1; row < rows; row++)
      grid[row][column] = grid[row - 1][column + 1] * 0.5f + step[row][column];
}

// guarded
void copy_by_columns(int to[][24], const int from[][24], int rows, int width) {
  for (int column = 0; column < (width & 15); column++)
    for (int row = 0; row < rows; row++)
      to[row][column] = from[row][column] + row - column;
}

// declined: each element needs the one above it and the one to its left
void sum_by_columns(int to[][24], int rows) {
  for (int column = 1; column < 24; column++)
    for (int row = 1; row < rows; row++)
      to[row][column] = to[row - 1][column] / 3 ^ to[row][column - 1];
}

// guarded
void five_at_a_time(int *y, const int *x, int by, int n) {
  for (int i = 0; i < n; i += 5) {
    y[i] = y[i] + by * x[i];
    y[i + 1] = y[i + 1] + by * x[i + 1];
    y[i + 2] = y[i + 2] + by * x[i + 2];
    y[i + 3] = y[i + 3] + by * x[i + 3];
    y[i + 4] = y[i + 4] + by * x[i + 4];
  }
}

// not by reroll: all three are loaded before any is stored
void three_from_old_values(int *restrict y, int n) {
  for (int i = 1; i < n; i += 3) {
    int a = y[i - 1], b = y[i], c = y[i + 1];
    y[i] = a * 3;
    y[i + 1] = b * 3;
    y[i + 2] = c * 3;
  }
}

// guarded
void five_taps(float *out, const float *x, const float *restrict weight, int n) {
  for (int i = 0; i < n; i++) {
    float sum = 0;
    for (int tap = 0; tap < 5; tap++)
      sum += weight[tap] * x[i + tap];
    out[i] = sum;
  }
}

// not by unroll-inner: a sum is stored where a later one reads
void five_taps_in_place(float *x, const float *restrict weight, int n) {
  for (int i = 0; i < n; i++) {
    float sum = 0;
    for (int tap = 0; tap < 5; tap++)
      sum += weight[tap] * x[i + tap];
    x[i + 5] = sum;
  }
}

// guarded
void fill_to_limit(unsigned char *bytes, const int *limit, unsigned char by) {
  for (int i = 0; i < (*limit & 127); i++)
    bytes[i] += by;
}

// declined: the loop changes its own limit
void fill_and_shrink(unsigned char *bytes, int *limit) {
  for (int i = 0; i < (*limit & 127); i++)
    *limit -= bytes[i]++ & 1;
}
