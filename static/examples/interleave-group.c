struct point {
  int x, y;
};

void norms(int *restrict a, const struct point *restrict p,
           long n) {
  for (long i = 0; i < n; i++)
    a[i] = p[i].x * p[i].x + p[i].y * p[i].y;
}
