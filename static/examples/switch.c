void apply(int *restrict a, const int *restrict op,
           const int *restrict b, long n) {
  for (long i = 0; i < n; i++) {
    switch (op[i]) {
    case 0:
      a[i] = b[i] + 1;
      break;
    case 1:
    case 2:
      a[i] = b[i] << 2;
      break;
    default:
      a[i] = 0;
    }
  }
}
