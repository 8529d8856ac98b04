// Values that each iteration takes from the one before, and that the loop also uses.

typedef unsigned long size;

// guarded
int prefix_sums(int *out, const int *x, int n) {
  int sum = 0;
  for (int i = 0; i < n; i++) {
    sum += x[i];
    out[i] = sum;
  }
  return sum;
}

// declined: the sum decides its next term
int damped_sums(int *restrict out, const int *x, int n) {
  int sum = 0;
  for (int i = 0; i < n; i++) {
    sum += x[i] - (sum >> 3);
    out[i] = sum;
  }
  return sum;
}

// guarded
size offsets(size *starts, const size *lengths, size n) {
  size start = 0;
  for (size i = 0; i < n; i++) {
    starts[i] = start;
    start += lengths[i];
  }
  return start;
}

// declined: the step is loaded from where the sum has just been stored
unsigned offsets_of_offsets(unsigned *x, const unsigned char *restrict back, size n) {
  unsigned start = 1;
  for (size i = 0; i < n; i++) {
    x[i] = start;
    start += x[i - (back[i] & 1)];
  }
  return start;
}

// vectorized
void undo_deltas(unsigned char *row, size n) {
  unsigned char left = 0;
  for (size i = 0; i < n; i++) {
    left += row[i];
    row[i] = left;
  }
}

// declined: each byte takes half of the one before
void undo_averages(unsigned char *row, size n) {
  unsigned char left = 0;
  for (size i = 0; i < n; i++) {
    left = row[i] + left / 2;
    row[i] = left;
  }
}

// vectorized
void drawdowns(int *restrict loss, const int *price, int n) {
  int peak = 0;
  for (int i = 0; i < n; i++) {
    if (price[i] > peak)
      peak = price[i];
    loss[i] = peak - price[i];
  }
}

// declined: the peak both sinks and is replaced
void fading_drawdowns(int *restrict loss, const int *price, int n) {
  int peak = 0;
  for (int i = 0; i < n; i++) {
    peak = price[i] > peak ? price[i] : peak - 1;
    loss[i] = peak - price[i];
  }
}

// vectorized
void in_quotes(char *restrict inside, const char *text, size n) {
  char is_open = 0;
  for (size i = 0; i < n; i++) {
    is_open ^= text[i] == 3;
    inside[i] = is_open;
  }
}

// declined: which byte closes a quote depends on whether one is open
void in_brackets(char *restrict inside, const char *text, size n) {
  char is_open = 0;
  for (size i = 0; i < n; i++) {
    is_open ^= text[i] == 3 + is_open;
    inside[i] = is_open;
  }
}

// vectorized
void depths(int *restrict depth, const int *token, int n) {
  int level = 0;
  for (int i = 0; i < n; i++) {
    if (token[i] < 3)
      level++;
    else if (token[i] > 7)
      level--;
    depth[i] = level;
  }
}

// declined: the level decides its own step
void clamped_depths(int *restrict depth, const int *token, int n) {
  int level = 0;
  for (int i = 0; i < n; i++) {
    if (token[i] < 3)
      level++;
    else if (level > 0)
      level--;
    depth[i] = level;
  }
}

// vectorized
void distances(float *restrict total, const float *leg, int n) {
  float sum = 0;
  for (int i = 0; i < n; i++) {
    sum += leg[i];
    total[i] = sum;
  }
}

// declined: it multiplies and adds
void smooth(float *restrict out, const float *x, int n) {
  float level = 0;
  for (int i = 0; i < n; i++) {
    level = level * 0.75f + x[i];
    out[i] = level;
  }
}

// vectorized
void hold_last(float *restrict out, const int *is_fresh, const float *sample, int n) {
  float last = 0;
  for (int i = 0; i < n; i++) {
    if (is_fresh[i] > 3)
      last = sample[i];
    out[i] = last;
  }
}

// declined: a fresh sample is mixed with the held one
void hold_mean(float *restrict out, const int *is_fresh, const float *sample, int n) {
  float last = 0;
  for (int i = 0; i < n; i++) {
    if (is_fresh[i] > 3)
      last = (last + sample[i]) / 2;
    out[i] = last;
  }
}

// vectorized
void gaps(int *restrict gap, const int *x, int n) {
  int previous = -1;
  for (int i = 0; i < n; i++) {
    gap[i] = i - previous;
    if (x[i] > 3)
      previous = i;
  }
}

// declined: the held value decides whether it is replaced
void hold_until_change(int *restrict out, const int *x, int n) {
  int last = 0;
  for (int i = 0; i < n; i++) {
    if (x[i] - last > 2)
      last = x[i];
    out[i] = last;
  }
}

// vectorized
int longest_run(const int *x, int n) {
  int run = 0, longest = 0;
  for (int i = 0; i < n; i++) {
    run = x[i] > 2 ? run + 1 : 0;
    if (run > longest)
      longest = run;
  }
  return longest;
}

// declined: the sum decides when it starts afresh
int best_stretch(const int *x, int n) {
  int sum = 0, best = 0;
  for (int i = 0; i < n; i++) {
    sum = sum > 0 ? sum + x[i] : x[i];
    if (sum > best)
      best = sum;
  }
  return best;
}
