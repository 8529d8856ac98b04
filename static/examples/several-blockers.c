void report(int value);

int scramble(const int *a, volatile int *port, long n) {
  int state = 1;
  for (long i = 0; i < n; i++) {
    state = (state >> 1) ^ a[i];
    *port = state;
    report(a[i]);
  }
  return state;
}
