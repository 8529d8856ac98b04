// Counters that step under a condition: compress and expand.

typedef unsigned long size;

// vectorized
int keep_positive(float *restrict out, const float *x, int n) {
  int kept = 0;
  for (int i = 0; i < n; i++)
    if (x[i] > 0)
      out[kept++] = x[i];
  return kept;
}

// declined: the condition depends on the counter
int keep_some(int *restrict out, const int *x, int n) {
  int kept = 0;
  for (int i = 0; i < n; i++)
    if (x[i] > kept)
      out[kept++] = x[i];
  return kept;
}

// guarded
size keep_below(int *out, const int *x, int limit, size n) {
  size kept = 0;
  for (size i = 0; i < n; i++)
    if (x[i] < limit)
      out[kept++] = x[i];
  return kept;
}

// declined: the condition reads what the counter points at
int drop_repeats(int *restrict out, const int *x, int n) {
  int last = 0;
  for (int i = 0; i < n; i++)
    if (x[i] != out[last])
      out[++last] = x[i];
  return last;
}

// vectorized
size remove_odd(int *x, size n) {
  size kept = 0;
  for (size i = 0; i < n; i++)
    if (x[i] % 2 == 0)
      x[kept++] = x[i];
  return kept;
}

// declined: the store may run ahead of the load
size remove_odd_ahead(int *x, size n) {
  size kept = 1;
  for (size i = 0; i < n; i++)
    if (x[i] % 2 == 0)
      x[kept++] = x[i] + 1;
  return kept;
}

// vectorized
char *strip_controls(char *restrict out, const char *text, size n) {
  for (size i = 0; i < n; i++)
    if (text[i] > 4)
      *out++ = text[i];
  return out;
}

// declined: the condition reads the last byte that was kept
char *drop_successors(char *restrict out, const char *text, size n) {
  for (size i = 0; i < n; i++)
    if (text[i] != *out + 1)
      *++out = text[i];
  return out;
}

// vectorized
int to_sparse(int *restrict places, double *restrict values, const double *x, int n) {
  int count = 0;
  for (int i = 0; i < n; i++)
    if (x[i] > 1) {
      places[count] = i;
      values[count] = x[i];
      count++;
    }
  return count;
}

// declined: each place is counted from the one that was stored before it
int to_running_sparse(int *restrict places, const double *x, int n) {
  int count = 1;
  for (int i = 0; i < n; i++)
    if (x[i] > 1) {
      places[count] = places[count - 1] * 3 + i;
      count++;
    }
  return count;
}

// vectorized
int split(int *restrict low, int *restrict high, const int *x, int pivot, int n) {
  int lows = 0, highs = 0;
  for (int i = 0; i < n; i++) {
    if (x[i] < pivot)
      low[lows++] = x[i];
    else
      high[highs++] = x[i];
  }
  return lows;
}

// declined: the counters decide where an element goes
int deal(int *restrict low, int *restrict high, const int *x, int n) {
  int lows = 0, highs = 0;
  for (int i = 0; i < n; i++) {
    if (x[i] + lows < highs)
      low[lows++] = x[i];
    else
      high[highs++] = x[i];
  }
  return lows;
}

// vectorized
int join_rows(int *restrict rows, const int *age, const int *score, int n) {
  int count = 0;
  for (int i = 0; i < n; i++)
    if (age[i] > 2 && score[i] < 9)
      rows[count++] = i;
  return count;
}

// guarded: without restrict, a row might overwrite an age
int join_rows_anywhere(int *rows, const int *age, const int *score, int n) {
  int count = 0;
  for (int i = 0; i < n; i++)
    if (age[i] > 2 && score[i] < 9)
      rows[count++] = i;
  return count;
}

// vectorized
int fill_nulls(float *restrict out, const int *is_there, const float *values, int n) {
  int next = 0;
  for (int i = 0; i < n; i++)
    if (is_there[i] > 3)
      out[i] = values[next++];
  return next;
}

// declined: the value that is next decides whether it is taken
int merge_in(int *restrict out, const int *x, const int *values, int n) {
  int next = 0;
  for (int i = 0; i < n; i++)
    if (values[next] < x[i])
      out[i] = values[next++];
  return next;
}

// guarded
void decode_nulls(long *out, const long *is_there, const long *values, size n) {
  for (size i = 0; i < n; i++)
    out[i] = is_there[i] & 1 ? *values++ : -1;
}

// declined: the load reads what an earlier iteration stored
int spread_in_place(int *x, const int *restrict is_there, int n) {
  int next = 0;
  for (int i = 0; i < n; i++)
    if (is_there[i] > 3)
      x[i] = x[next++] + 1;
  return next;
}

// vectorized
size escape(short *restrict out, const short *text, size n) {
  size length = 0;
  for (size i = 0; i < n; i++) {
    if (text[i] < 4)
      out[length++] = '\\';
    out[length++] = text[i];
  }
  return length;
}

// declined: the second store is overwritten by a later iteration's first
size keep_with_mark(int *restrict out, const int *x, size n) {
  size kept = 0;
  for (size i = 0; i < n; i++)
    if (x[i] > 3) {
      out[kept] = x[i];
      out[kept + 1] = -1;
      kept++;
    }
  return kept;
}

// vectorized
size keep_branchless(int *restrict out, const int *x, size n) {
  size kept = 0;
  for (size i = 0; i < n; i++) {
    out[kept] = x[i];
    kept += x[i] > 3;
  }
  return kept;
}

// declined: the step reads what has just been stored
size keep_rising(int *restrict out, const int *x, size n) {
  size kept = 0;
  for (size i = 0; i < n; i++) {
    out[kept + 1] = x[i];
    kept += x[i] > out[kept];
  }
  return kept;
}
