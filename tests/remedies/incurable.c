// No remedy gets one of these vectorized and keeps its meaning. Above each stands what its message says.

// says: `k` carries a value from one iteration to the next, and `x[i] > k` depends on it
int compact(int *restrict out, const int *x, int n) {
  int k = 0;
  for (int i = 0; i < n; i++) if (x[i] > k) out[k++] = x[i];
  return k;
}

// says: can start it afresh
void running_product(int *restrict out, const int *x, int n) {
  int product = 1;
  for (int i = 0; i < n; i++) out[i] = product = x[i] ? product * x[i] : 1;
}

// says: All lanes need that before any uses the value
void late_step(int *restrict out, const int *x, const int *step, int n) {
  int sum = 0;
  for (int i = 0; i < n; i++) {
    out[i] = sum;
    if (x[i]) sum += step[i];
  }
}

// says: the loop really is sequential
void biquad(float *restrict y, const float *x, int n, float a1, float a2) {
  float y1 = 0, y2 = 0;
  for (int i = 0; i < n; i++) {
    float v = x[i] - a1 * y1 - a2 * y2;
    y2 = y1;
    y[i] = y1 = v;
  }
}

// says: The loop follows a chain of links: the next value of `p`
struct Node { struct Node *next; int value; };
int total(struct Node *p) {
  int sum = 0;
  for (; p; p = p->next) sum += p->value;
  return sum;
}

// says: The loop updates `h[p[i]]` as a histogram does
void histogram(int *h, const int *p, int n) {
  for (int i = 0; i < n; i++) h[p[i]] = h[p[i]] / 2 + 9;
}

// says: The loop updates `s->bins[s->keys[i]]` as a histogram does
struct Counts { float *bins; const int *keys; };
void member_histogram(struct Counts *s, int n) {
  for (int i = 0; i < n; i++) s->bins[s->keys[i]] = s->bins[s->keys[i]] * 0.5f + 1;
}

// says: The store to `s->bins[s->keys[i]]` and the load from `s->keys[i]` may touch the same memory
struct Tally { int *bins; const int *keys; };
void keys_may_be_bins(struct Tally *s, int n) {
  for (int i = 0; i < n; i++) s->bins[s->keys[i]]++;
}

// says: The store to `a[i]` and the load from `a[from[i]]` may touch the same memory
void shuffle(float *a, const int *from, int n) {
  for (int i = 0; i < n; i++) a[i] = a[from[i]];
}

// says: The loop can leave early, at the test `a[i] == key`
int find(const int *a, int n, int key) {
  int i;
  for (i = 0; i < n; i++) if (a[i] == key) return i;
  return -1;
}

// says: The loop can leave early, at the test `a[i] < 0`
int stop_at_negative(const int *a, int n, int *was_found) {
  int i, found = 0;
  for (i = 0; i < n; i++) if (a[i] < 0) { found = 1; break; }
  *was_found = found;
  return i;
}

// says: `ok` 
int either(const int *a, const int *b, int n) {
  _Bool ok = 1;
  for (int i = 0; i < n; i++) ok = ok && a[i] < 3 || b[i] > 9;
  return ok;
}

// says: The call to `next` may have effects
int next(int);
void call(int *a, int n) {
  for (int i = 0; i < n; i++) a[i] = next(a[i]);
}

// says: The store to `p->bytes[at[i]]` may overwrite
struct Buffer { unsigned char *bytes; int size; };
#define LEFT (p->size - i)
void hidden_counter(struct Buffer *p, const int *at) {
  int i = 0;
  for (; i < LEFT; i++) p->bytes[at[i]] = 1;
}

// says: `best` carries a value from one iteration to the next
int least_positive(const int *a, int n) {
  int best = 0;
  for (int i = 1; i < n; i++) if (a[i] <= a[best] && a[i] > 0) best = i;
  return best;
}
