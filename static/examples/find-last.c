int last_index_of(const int *a, int key, int n) {
  int index = -1;
  for (int i = 0; i < n; i++)
    if (a[i] == key)
      index = i;
  return index;
}
