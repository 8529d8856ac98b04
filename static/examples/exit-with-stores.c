int table[64];

long double_until(int *restrict out, int key) {
  for (long i = 0; i < 64; i++) {
    if (table[i] == key)
      return i;
    out[i] = 2 * table[i];
  }
  return -1;
}
