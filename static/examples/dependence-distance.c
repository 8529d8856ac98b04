void echo(int *a, long n) {
  for (long i = 0; i < n; i++)
    a[i + 4] = a[i] / 2;
}
