// Minima and maxima of floats, flags that stay set, and sums with several terms.

typedef unsigned long size;

// vectorized
float peak(const float *x, int n) {
  float most = -1;
  for (int i = 0; i < n; i++)
    if (x[i] > most)
      most = x[i];
  return most;
}

// declined: it compares one value and keeps another
float peak_with_margin(const float *x, int n) {
  float most = 0;
  for (int i = 0; i < n; i++)
    if (x[i] > most)
      most = x[i] + 1;
  return most;
}

// vectorized
double least_or_nan(const double *x, double least, size n) {
  for (size i = 0; i < n; i++)
    least = least < x[i] ? least : x[i];
  return least;
}

// declined: each iteration stores the minimum, which a NaN starts afresh
float least_so_far(float *x, float least, size n) {
  for (size i = 0; i < n; i++) {
    least = least < x[i] ? least : x[i];
    x[i] = least;
  }
  return least;
}

// vectorized
int loudest(const float *x, int n) {
  float most = 0;
  int place = -1;
  for (int i = 0; i < n; i++)
    if (__builtin_fabsf(x[i]) > most) {
      most = __builtin_fabsf(x[i]);
      place = i;
    }
  return place;
}

// declined: it compares the size, and keeps the sign
int loudest_signed(const float *x, int n) {
  float most = 0;
  int place = -1;
  for (int i = 0; i < n; i++)
    if (__builtin_fabsf(x[i]) > most) {
      most = x[i];
      place = i;
    }
  return place;
}

// vectorized
size last_lowest(const float *x, float *lowest, size n) {
  float least = 1e30f;
  size place = 0;
  for (size i = 0; i < n; i++)
    if (x[i] <= least) {
      least = x[i];
      place = i;
    }
  *lowest = least;
  return place;
}

// declined: the least so far also steers a count
size count_records(const float *x, size n) {
  float least = 1e30f;
  size records = 0;
  for (size i = 0; i < n; i++)
    if (x[i] <= least) {
      least = x[i] * 0.5f;
      records++;
    }
  return records;
}

// vectorized
int nearest(const float *distance, int n) {
  int best = 0;
  for (int i = 1; i < n; i++)
    if (distance[i] < distance[best])
      best = i;
  return best;
}

// declined: the best place is not the one that was compared
int before_nearest(const float *distance, int n) {
  int best = 0;
  for (int i = 1; i < n; i++)
    if (distance[i] < distance[best])
      best = i - 1;
  return best;
}

// vectorized
size last_highest(const int *score, size n) {
  size best = 0;
  for (size i = 0; i < n; i++)
    if (score[i] >= score[best])
      best = i;
  return best;
}

// declined: the two sides come from different arrays
size beats_rival(const int *score, const int *rival, size n) {
  size best = 0;
  for (size i = 0; i < n; i++)
    if (score[i] > rival[best])
      best = i;
  return best;
}

// vectorized
int all_in_range(const int x[static 64], int low, int high) {
  int ok = 1;
  for (int i = 0; i < 64; i++)
    ok = ok && x[i] >= low && x[i] <= high;
  return ok;
}

// declined: the scalar loop stops reading at the first miss
int all_positive(const int *x, int n) {
  int ok = 1;
  for (int i = 0; i < n; i++)
    ok = ok && x[i] > 0;
  return ok;
}

// vectorized
_Bool copy_and_spot(int *restrict out, const int *x, int key, size n) {
  _Bool found = 0;
  for (size i = 0; i < n; i++) {
    out[i] = x[i];
    found = found || x[i] == key || x[i] < -key;
  }
  return found;
}

// declined: once it has found the key, the scalar loop no longer divides
_Bool copy_and_divide(int *restrict out, const int *x, int key, size n) {
  _Bool found = 0;
  for (size i = 0; i < n; i++) {
    out[i] = x[i];
    found = found || key % (x[i] | 1) == 5;
  }
  return found;
}

// vectorized
float balance(const float *income, const float *cost, int n) {
  float sum = 0;
  for (int i = 0; i < n; i++) {
    sum += income[i];
    if (cost[i] > 1)
      sum -= cost[i];
  }
  return sum;
}

// declined: it mixes a sum and a product
float compound(const float *income, const float *rate, int n) {
  float sum = 0;
  for (int i = 0; i < n; i++) {
    sum += income[i];
    sum *= rate[i];
  }
  return sum;
}
