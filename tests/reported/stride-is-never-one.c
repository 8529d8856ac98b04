// Right: each vector loop runs, so none of them bets on a stride of 1.
void after_test(int *a, long n, long stride) {
  if (stride > 1)
    for (long i = 0; i < n; i++) a[i * stride] += 1;
}
void one_of_two(int *a, long n, int wide) {
  long stride;
  if (wide) stride = 4;
  else stride = 2;
  for (long i = 0; i < n; i++) a[i * stride] += 1;
}
// Right: the distance is at most 4, so no more lanes than that are taken.
void near(int *a, long n, unsigned k) {
  for (long i = 8; i < n; i++) a[i] = a[i - (long)(k & 3) - 1] + 1;
}
