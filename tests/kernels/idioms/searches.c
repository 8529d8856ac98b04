// Searches through memory of unknown size. Only a target with first-faulting loads can take them.

typedef unsigned long size;

// first-faulting
size word_length(const signed char *text) {
  size i = 0;
  while (text[i] > -3)
    i++;
  return i;
}

// declined: no load stops short when it goes backwards
const int *last_before(const int *end) {
  while (*end != 7)
    end--;
  return end;
}

// first-faulting
long find_key(const int *x, int key, long n) {
  for (long i = 0; i < n; i++)
    if (x[i] == key)
      return i;
  return -1;
}

// declined: no load that skips elements stops short
long find_even_key(const int *x, int key, long n) {
  for (long i = 0; i < n; i++)
    if (x[2 * i] == key)
      return i;
  return -1;
}

// first-faulting
const char *next_delimiter(const char *text) {
  while (*text != 7 && *text != -2)
    text++;
  return text;
}

// declined: a byte decides how far the search moves
const char *skip_escapes(const char *text) {
  while (*text != 7 && *text != -2)
    text += 1 + (*text == 3);
  return text;
}

// first-faulting
size common_prefix(const float *a, const float *b, size n) {
  for (size i = 0; i < n; i++)
    if (a[i] > b[i] + 8)
      return i;
  return n;
}

// declined: the second array may end where the first search does, and then not even its first lane can be read
size either_ends(const int *a, const int *b, size n) {
  for (size i = 0; i < n; i++) {
    if (a[i] == 7)
      return i;
    if (b[i] == 7)
      return i + 1;
  }
  return n;
}

// first-faulting
int copy_until_negative(int *restrict out, const int *x, int n) {
  int i = 0;
  for (; i < n; i++) {
    if (x[i] < -2)
      break;
    out[i] = x[i];
  }
  return i;
}

// declined: a store may be what ends the search
int smear_until_negative(int *x, int n) {
  int i = 0;
  for (; i < n; i++) {
    if (x[i] < -2)
      break;
    x[i + 1] ^= x[i] >> 1;
  }
  return i;
}
