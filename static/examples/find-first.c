long first_index_of(const int *a, int key) {
  long index = -1;
  for (long i = 99; i >= 0; i--)
    if (a[i] == key)
      index = i;
  return index;
}
