void mirror(int *a, long n) {
  for (long i = 0; i < n; i++)
    a[i] = a[n - 1 - i] + 1;
}
