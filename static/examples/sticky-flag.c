int table[64];

int all_below(int limit) {
  int ok = 1;
  for (long i = 0; i < 64; i++)
    ok = ok && table[i] < limit;
  return ok;
}
