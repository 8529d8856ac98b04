// Elements that several lanes may update at once.

#ifndef __clang__
#define __builtin_elementwise_max(a, b) ((a) > (b) ? (a) : (b))
#endif

typedef unsigned long size;

// guarded
void count_bytes(unsigned *counts, const unsigned char *text, size n) {
  for (size i = 0; i < n; i++)
    counts[text[i]]++;
}

// declined: an update may change a later index
void count_in_place(int *counts, const int *value, int n) {
  for (int i = 0; i < n; i++)
    counts[value[i]]++;
}

// vectorized
void add_weights(float *restrict bins, const int *bin, const float *weight, int n) {
  for (int i = 0; i < n; i++)
    bins[bin[i] & 15] += weight[i] * 2 + 1;
}

// declined: the update is not one operation
void decay(int *restrict heat, const unsigned char *key, size n) {
  for (size i = 0; i < n; i++)
    heat[key[i]] = heat[key[i]] / 2 + 9;
}

// vectorized
void tally_valid(int *restrict votes, const int *choice, const int *weight, int n) {
  for (int i = 0; i < n; i++)
    if (choice[i] >= 0 && choice[i] < 8)
      votes[choice[i]] += weight[i];
}

// declined: each iteration needs the count so far
void ranks(int *restrict rank, int *restrict counts, const unsigned char *key, size n) {
  for (size i = 0; i < n; i++)
    rank[i] = counts[key[i]]++;
}

// vectorized
void set_bits(unsigned *restrict set, const unsigned char *member, size n) {
  for (size i = 0; i < n; i++)
    set[member[i] >> 5] |= 1u << (member[i] & 31);
}

// declined: the old word decides what is stored
void toggle_if_empty(unsigned *restrict set, const unsigned char *member, size n) {
  for (size i = 0; i < n; i++)
    if (set[member[i] >> 5] == 0)
      set[member[i] >> 5] = 1u << (member[i] & 31);
}

// vectorized
void group_maxima(int *restrict most, const unsigned char *group, const int *x, size n) {
  for (size i = 0; i < n; i++)
    most[group[i]] = __builtin_elementwise_max(most[group[i]], x[i]);
}

// declined: it reads one group and writes another
void pass_maxima_on(int *restrict most, const unsigned char *group, const int *x, size n) {
  for (size i = 0; i < n; i++)
    most[group[i] + 1] = __builtin_elementwise_max(most[group[i]], x[i]);
}
