int table[64];

void pick_from_table(int *restrict a) {
  for (long i = 0; i < 64; i++) {
    int x = a[i];
    if (x < 0)
      x = table[i];
    a[i] = x + 1;
  }
}
