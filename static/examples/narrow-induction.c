void count_bytes(unsigned char *a, long n) {
  for (long i = 0; i < n; i++)
    a[i] = (unsigned char)i;
}
