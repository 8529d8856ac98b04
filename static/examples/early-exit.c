int table[64];

long find(int key) {
  for (long i = 0; i < 64; i++)
    if (table[i] == key)
      return i;
  return -1;
}
